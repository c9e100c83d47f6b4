/* Every command is one line in a table, from which come its GAction (win.NAME), its menu item, its
 * shortcut, its place in the palette and when it is enabled. Each tool is one too: win.tool-NAME.
 */
#pragma once

#include "app/widgets/window.h"

typedef enum {
  CW_NEEDS_LEVEL,
  CW_NEEDS_NOTHING,
  CW_NEEDS_SELECTION,
  CW_NEEDS_ENTITIES,
  CW_NEEDS_UNDO,
  CW_NEEDS_REDO,
  CW_NEEDS_PLAY,
  CW_NEEDS_SWARM,
} CwNeed;

typedef enum {
  CW_STARTS_SECTION = 1 << 0, /* in its menu */
  CW_NOT_IN_MENU = 1 << 1,
  CW_IN_VIEWPORT = 1 << 2, /* its key acts only while the viewport has the focus */
} CwActionFlags;

typedef struct CwAction CwAction;

/* A table of these ends with a NULL name. Each has one of the four ways to act. */
struct CwAction {
  const char *name, *label;
  const char *keys; /* as gtk_shortcut_trigger_parse_string() reads them; may be NULL */
  CwNeed need;
  unsigned flags;

  void (*on_window)(CwWindow *window);
  void (*on_workbench)(CwWorkbench *workbench);
  void (*with_argument)(CwWorkbench *workbench, int argument);
  const char *preference; /* a switch that it flips */

  int argument;
  bool (*is_on)(CwWorkbench *workbench, int argument); /* makes it a switch; may be NULL */
  const char *help;                                    /* for its tooltip; may be NULL */
};

typedef struct {
  const char *title;
  const CwAction *actions;
  bool acts_in_play; /* its shortcuts do, and no others */
} CwActionTable;

/* All the tables, ending with a NULL title. They are listed in shell/menu.c. */
const CwActionTable *cw_action_tables(void);

/* Loops `action` over them all, with its table in `table`. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CW_EACH_ACTION(action)                                                                     \
  for (const CwActionTable *table = cw_action_tables(); table->title; table++)                     \
    for (const CwAction *action = table->actions; (action)->name; (action)++)
// NOLINTEND(bugprone-macro-parentheses)

/* NULL if there is none. */
const CwAction *cw_action_find(const char *name);

/* The user's choice, or else the default; "" for none. */
const char *cw_action_keys(const CwAction *action);
/* The first of them, and that in words; or "". */
char *cw_action_first_keys(const CwAction *action);
char *cw_action_keys_label(const CwAction *action);
/* Its label without the ellipsis, and its keys. */
char *cw_action_tooltip(const CwAction *action);
/* See panel.h. */
void cw_action_dress_button(GtkButton *button);
/* A flat icon button that activates it, and shows its state if it has one. */
GtkWidget *cw_action_button(const char *name, const char *icon);

/* Works out which are enabled and which are on. */
void cw_actions_update(CwWindow *window);
