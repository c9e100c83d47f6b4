#include "nav/diagnose/warnings.h"

#include "nav/bake/prop_shape.h"
#include "nav/diagnose/floor_loss.h"
#include "nav/query/graph.h"
#include "nav/query/links.h"

static void warn_of_placeholders(uint64_t id, const void *value, void *warnings) {
  const CwEntity *entity = value;
  for (const CwPart *part = entity->parts; part < entity->parts + entity->part_count; part++) {
    const char *failure = cw_part_baked_mesh(part) ? cw_asset_failure(part->model->asset) : NULL;
    g_autofree char *warning =
        failure ? g_strdup_printf(_("A placeholder was baked: %s"), failure) : NULL;
    if (warning && !g_ptr_array_find_with_equal_func(warnings, warning, g_str_equal, NULL))
      g_ptr_array_add(warnings, g_steal_pointer(&warning));
  }
}

static void warn_of_links(const CwNavmesh *navmesh, GPtrArray *warnings) {
  static const char *const formats[] = {
      [CW_LINK_START_OFF_MESH] = N_("Link %u is left out: its start is off the navmesh."),
      [CW_LINK_END_OFF_MESH] = N_("Link %u is left out: its far end is off the navmesh."),
      [CW_LINK_TOO_LONG] =
          N_("Link %u is left out: its far end is more than a tile away. Raise the agent's tile."),
      [CW_LINK_BLOCKED] = N_("Link %u is left out: it passes through a blocker."),
      [CW_LINK_SEVERAL_DOORS] = N_("Link %u is left out: it passes through more than one door."),
      [CW_LINK_UNUSED] = NULL,
  };
  for (guint i = 0; i < navmesh->links->len; i++) {
    const CwLink *link = &g_array_index(navmesh->links, CwLink, i);
    if (formats[link->state])
      g_ptr_array_add(warnings, g_strdup_printf(_(formats[link->state]), link->marker.entity->id));
  }
}

static void warn_of_lost_floor(const CwNavmesh *navmesh, GPtrArray *warnings) {
  g_autoptr(GArray) losses = cw_floor_losses(navmesh);
  for (guint i = 0; i < losses->len; i++)
    g_ptr_array_add(warnings, cw_floor_loss_describe(&g_array_index(losses, CwFloorLoss, i)));
}

void cw_navmesh_add_warnings(const CwNavmesh *navmesh, GPtrArray *warnings) {
  g_autoptr(GArray) complaints = cw_bake_warnings(navmesh->bake);
  for (guint i = 0; i < complaints->len; i++) {
    const CwBakeWarning *complaint = &g_array_index(complaints, CwBakeWarning, i);
    g_ptr_array_add(warnings, g_strdup_printf(_("Round x %.0f, z %.0f: %s"), complaint->at.x,
                                              complaint->at.z, complaint->message));
  }
  cw_tree_each(&navmesh->bake->level->entities, 0, UINT64_MAX, warn_of_placeholders, warnings);
  warn_of_links(navmesh, warnings);
  warn_of_lost_floor(navmesh, warnings);
  if (!cw_graph_next(navmesh, &(CwPolygon){0}))
    g_ptr_array_add(
        warnings,
        g_strdup_printf(_("Nothing is walkable for agent \"%s\". Floors must face up, with Y up "
                          "and lengths in metres; `why` tells more about any point."),
                        navmesh->agent.name));
}
