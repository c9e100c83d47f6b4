/* Dropping a swarm in the edit view, and dragging its target. */
#include "tools/navigation_tools.h"
#include "tools/toolbox.h"

static const CwField options[] = {
    {"npc", CW_FIELD_REFERENCE, N_("NPC type"), N_("What is dropped"), "knight", .refers_to = "npc",
     .required = true},
    {"count", CW_FIELD_INTEGER, N_("Count"), N_("How many one click drops"), "20", 1, CW_MAX_NPCS},
    {"spawners", CW_FIELD_BOOL, N_("Spawners too"), N_("The level's own spawners join in"),
     "false"},
    {NULL},
};

static void lead(const CwToolCall *call) {
  CwSwarmView *view = call->session->swarm_view;
  CwVec3 point;
  if (view->preview.sim && cw_tool_ground(call, &point))
    cw_swarm_preview_move_target(view, point);
}

static void drop(const CwToolCall *call, CwSwarmView *view) {
  CwVec3 point;
  if (!cw_tool_ground(call, &point))
    return;
  g_autoptr(CwValue) spawner = cw_tool_marker(call, &cw_spawner_type, point);
  cw_value_set(spawner, "op", NULL);
  cw_swarm_preview_drop(view, spawner, cw_value_get_bool(call->options, CW_KEY_SPAWNERS));
}

static void release(const CwToolCall *call) {
  CwSwarmView *view = call->session->swarm_view;
  if (call->dragged && view->preview.sim)
    return;
  int npc = cw_swarm_view_npc_under(view, call->pressed);
  cw_swarm_view_pick(view, npc);
  if (npc || call->session->playtest->run)
    return;
  if (!view->preview.sim || call->pointer->modifiers & CW_SHIFT)
    drop(call, view);
  else
    lead(call);
}

const CwTool cw_swarm_tool = {
    {"swarm", N_("Swarm"), N_("Drop NPCs and lead them round the level, without playing"), options},
    CW_TOOLS_GAMEPLAY,
    "<Shift>w",
    N_("Click to drop a swarm, then drag its target · Shift+click drops more · click an NPC to "
       "read it"),
    CW_RAY_GROUND,
    .ignores_cells = true,
    .drag = lead,
    .release = release,
};
