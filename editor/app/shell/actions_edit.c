/* The commands that change the level or the selection. */
#include "app/dialogs/naming.h"
#include "app/shell/menu.h"
#include "edit/clip.h"
#include "import/import.h"
#include "tools/commands.h"
#include "tools/gizmo.h"

static void undo(CwWorkbench *workbench) {
  cw_document_undo(workbench->document);
}

static void redo(CwWorkbench *workbench) {
  cw_document_redo(workbench->document);
}

static void copy(CwWindow *window) {
  g_autoptr(CwLevel) clip = cw_command_copy(window->workbench);
  g_autofree char *text = cw_clip_format(clip);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), text);
}

static void cut(CwWindow *window) {
  copy(window);
  cw_command_delete(window->workbench);
}

static void on_clipboard(GObject *clipboard, GAsyncResult *result, void *data) {
  g_autoptr(CwSession) session = data;
  CwWorkbench *workbench = session->workbench;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  CwLevel *clip = text ? cw_clip_parse(text, &cw_import_loader, NULL) : NULL;
  if (clip)
    cw_choose_paste(workbench, clip);
  else
    cw_workbench_tell(workbench, _("The clipboard holds no piece of a level"));
}

static void paste(CwWindow *window) {
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(window)), NULL, on_clipboard,
                                g_object_ref(window->session));
}

static void resize_brush(CwWorkbench *workbench, int way) {
  g_autoptr(CwValue) options = cw_workbench_options(workbench, workbench->tool);
  double size = cw_value_get_number(options, CW_KEY_SIZE);
  cw_workbench_set_option(workbench, workbench->tool, "size",
                          cw_value_new_number(size + way * fmax(1, floor(size / 6))));
}

static void choose_gizmo(CwWorkbench *workbench, int mode) {
  cw_workbench_set_tool(workbench, &cw_select_tool);
  cw_workbench_set_option(workbench, &cw_select_tool, "gizmo",
                          cw_value_new_text(cw_gizmo_modes[mode].name));
}

const CwAction cw_edit_actions[] = {
    {"undo", N_("Undo"), "<Control>z", CW_NEEDS_UNDO, .on_workbench = undo},
    {"redo", N_("Redo"), "<Control><Shift>z|<Control>y", CW_NEEDS_REDO, .on_workbench = redo},
    {"cut", N_("Cut"), "<Control>x", CW_NEEDS_SELECTION, CW_STARTS_SECTION, .on_window = cut},
    {"copy", N_("Copy"), "<Control>c", CW_NEEDS_SELECTION, .on_window = copy},
    {"paste", N_("Paste"), "<Control>v", .on_window = paste},
    {"duplicate", N_("Duplicate"), "<Control>d", CW_NEEDS_SELECTION,
     .on_workbench = cw_command_duplicate},
    {"delete", N_("Delete"), "Delete|BackSpace", CW_NEEDS_SELECTION,
     .on_workbench = cw_command_delete},
    {"brush-larger", N_("Larger Brush"), "bracketright", .flags = CW_STARTS_SECTION,
     .with_argument = resize_brush, .argument = 1},
    {"brush-smaller", N_("Smaller Brush"), "bracketleft", .with_argument = resize_brush,
     .argument = -1},
    {"gizmo-move", N_("Move Gizmo"), "w", .flags = CW_STARTS_SECTION, .with_argument = choose_gizmo,
     .argument = CW_GIZMO_MOVE},
    {"gizmo-rotate", N_("Rotate Gizmo"), "e", .with_argument = choose_gizmo,
     .argument = CW_GIZMO_ROTATE},
    {"gizmo-scale", N_("Scale Gizmo"), "r", .with_argument = choose_gizmo,
     .argument = CW_GIZMO_SCALE},
    {NULL},
};

enum {
  LEFT,
  RIGHT,
  AWAY,
  NEARER,
  UP,
  DOWN,
  FINE = 8
};

static void nudge(CwWorkbench *workbench, int argument) {
  int way = argument % FINE;
  cw_command_nudge(workbench, (way == RIGHT) - (way == LEFT), (way == AWAY) - (way == NEARER),
                   (way == UP) - (way == DOWN), argument >= FINE);
}

#define NUDGE(name, label, keys, way)                                                              \
  {                                                                                                \
    name, label, keys, CW_NEEDS_SELECTION, CW_NOT_IN_MENU | CW_IN_VIEWPORT,                        \
        .with_argument = nudge, .argument = (way)                                                  \
  }

const CwAction cw_selection_actions[] = {
    {"select-all", N_("Select All"), "<Control>a", .flags = CW_IN_VIEWPORT,
     .on_workbench = cw_command_select_all},
    {"select-none", N_("Select None"), "<Control><Shift>a", CW_NEEDS_SELECTION,
     .on_workbench = cw_command_select_none},
    {"select-alike", N_("Select Same Type"), "<Shift>v", CW_NEEDS_ENTITIES,
     .on_workbench = cw_command_select_alike},
    {"drop", N_("Drop to Ground"), "End", CW_NEEDS_ENTITIES, CW_STARTS_SECTION,
     .on_workbench = cw_command_drop},
    {"turn", N_("Turn"), "t", CW_NEEDS_SELECTION, .on_workbench = cw_command_turn},
    {"mirror", N_("Mirror"), "<Shift>t", CW_NEEDS_SELECTION, .on_workbench = cw_command_mirror},
    {"group", N_("Group"), "<Control>g", CW_NEEDS_ENTITIES, CW_STARTS_SECTION,
     .on_workbench = cw_command_group},
    {"ungroup", N_("Ungroup"), "<Control><Shift>g", CW_NEEDS_ENTITIES,
     .on_workbench = cw_command_ungroup},
    {"make-prefab", N_("Save as Prefab…"), "<Control>p", CW_NEEDS_SELECTION,
     .on_window = cw_ask_prefab},
    {"unpack", N_("Unpack"), "<Control>u", CW_NEEDS_ENTITIES, .on_workbench = cw_command_unpack},
    NUDGE("nudge-left", N_("Nudge Left"), "Left", LEFT),
    NUDGE("nudge-right", N_("Nudge Right"), "Right", RIGHT),
    NUDGE("nudge-away", N_("Nudge Away"), "Up", AWAY),
    NUDGE("nudge-nearer", N_("Nudge Nearer"), "Down", NEARER),
    NUDGE("nudge-up", N_("Nudge Up"), "<Control>Up", UP),
    NUDGE("nudge-down", N_("Nudge Down"), "<Control>Down", DOWN),
    NUDGE("inch-left", N_("Nudge Left a Little"), "<Shift>Left", FINE + LEFT),
    NUDGE("inch-right", N_("Nudge Right a Little"), "<Shift>Right", FINE + RIGHT),
    NUDGE("inch-away", N_("Nudge Away a Little"), "<Shift>Up", FINE + AWAY),
    NUDGE("inch-nearer", N_("Nudge Nearer a Little"), "<Shift>Down", FINE + NEARER),
    {NULL},
};
