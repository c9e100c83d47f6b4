/* All the tools, and what they share. */
#pragma once

#include "session/session.h"

/* A session with the tool in hand that suits its level. */
CwSession *cw_session_open(CwDocument *document);

/* These also take up a tool that uses what was chosen, unless the one in hand does. */
void cw_choose_material(CwWorkbench *workbench, const char *material);
void cw_choose_thing(CwWorkbench *workbench, const CwValue *thing);
/* Takes the clip over. */
void cw_choose_paste(CwWorkbench *workbench, CwLevel *clip);

/* In the order of the rail. Ends with NULL. */
extern const CwTool *const cw_tools[];
/* NULL if there is none. */
const CwTool *cw_tool_find(const char *name);

/* The index of the choice that an option has. */
int cw_tool_choice(const CwToolCall *call, const char *option);
/* An operation with those of the tool's options that are fields of it too. */
CwValue *cw_tool_operation(const CwToolCall *call, const char *name);
/* These tell the user of a failure. The second begins a gesture if none is open; see
 * cw_document_revise(). */
bool cw_tool_apply(const CwToolCall *call, const CwValue *operation);
bool cw_tool_revise(const CwToolCall *call, const CwValue *operation, const CwBox *within);

/* What the Tile tool draws with the tileset in hand; "" if it has none. Interned. */
const char *cw_tile_tool_label(CwWorkbench *workbench);

/* Those that other code names. */
extern const CwTool cw_select_tool, cw_eyedropper_tool, cw_measure_tool, cw_paste_tool,
    cw_paint_tool, cw_sculpt_tool, cw_build_tool, cw_place_tool, cw_shooter_tool, cw_test_shot_tool,
    cw_path_tool, cw_why_tool, cw_probe_tool, cw_link_tool, cw_door_tool, cw_area_tool,
    cw_volume_tool, cw_field_tool, cw_patrol_tool, cw_tile_tool;
