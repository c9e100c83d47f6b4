/* What menus and keys do to the selection. Each is one undo step, and tells the user of a failure.
 */
#pragma once

#include "tools/toolbox.h"

/* A motion of entities and cells together. Cells take only whole cells and whole corners of it. */
typedef struct {
  CwVec3 about, by;
  double yaw, pitch, roll;
  CwVec3 scale;
  bool mirror; /* x changes sign first */
} CwMotion;

/* No motion yet, about the point where the selection's gizmo stands. */
CwMotion cw_motion_of(const CwSelection *selection, const CwLevel *level);
CwValue *cw_motion_operation(const CwMotion *motion, const CwSelection *selection,
                             const CwWorkbench *workbench);
/* Gives an operation the selection's cells, if it has any, as far up as the cut-away. */
void cw_operation_take_cells(CwValue *operation, const CwSelection *selection,
                             const CwWorkbench *workbench);
/* Selects what that operation, just applied, made of the selection. */
void cw_motion_reselect(const CwMotion *motion, const CwSelection *selection, const CwLevel *before,
                        CwDocument *document);

/* By cells as the screen shows them, or by quarter metres upward; `fine` is an eighth of that. */
void cw_command_nudge(CwWorkbench *workbench, int right, int away, int up, bool fine);
void cw_command_turn(CwWorkbench *workbench);
void cw_command_mirror(CwWorkbench *workbench);

void cw_command_select_all(CwWorkbench *workbench);
/* Adds what is in the selected rooms and doorways, for a command that would leave that behind. */
void cw_command_select_contents(CwWorkbench *workbench);
/* What a right click does first: takes what is under the pointer, unless that is selected. */
void cw_command_select_pointed(CwWorkbench *workbench);
void cw_command_select_none(CwWorkbench *workbench);
/* Everything of the same type as what is selected, and for props of the same model. */
void cw_command_select_alike(CwWorkbench *workbench);

/* NULL if nothing is selected. */
CwLevel *cw_command_copy(CwWorkbench *workbench);
void cw_command_duplicate(CwWorkbench *workbench);
void cw_command_delete(CwWorkbench *workbench);
void cw_command_drop(CwWorkbench *workbench);
void cw_command_group(CwWorkbench *workbench);
void cw_command_ungroup(CwWorkbench *workbench);
void cw_command_unpack(CwWorkbench *workbench);

/* Shows only the layer or group named; if that is so already, ends it. */
void cw_command_isolate(CwWorkbench *workbench, const char *kind, const char *name);

/* Renames a definition; whatever uses it follows. */
bool cw_command_rename(CwWorkbench *workbench, const char *kind, const char *name,
                       const char *new_name);

/* Takes up a spawner of an NPC type with that model, which it makes if there is none. */
void cw_command_make_npc(CwWorkbench *workbench, const char *model);

/* Frames the selection, or else the whole level. */
void cw_command_frame(CwWorkbench *workbench);
/* The same, but comes close enough to a generated world to see its cells. */
void cw_command_frame_first(CwWorkbench *workbench);

/* The operation that sets one field of a definition where it is kept: in its library, or the level.
 * Takes `value` over; NULL takes the field back to its default. */
CwValue *cw_definition_change(const CwLevel *level, const char *kind, const char *name,
                              const char *field, CwValue *value);
