#include "nav/bake/tile.h"

#include "nav/bake/detail_mesh.h"
#include "nav/bake/detour_tile.h"
#include "nav/bake/seams.h"

#include <stdatomic.h>

static atomic_uint_fast64_t last_serial;

static bool measure_floors(const CwVoxels *voxels, CwPolygons *polygons, GError **error) {
  int32_t lowest = CW_OPEN_SKY, highest = CW_NO_FLOOR;
  uint32_t layers = 0;
  for (uint32_t i = 1; i < voxels->floor_count; i++) {
    lowest = MIN(lowest, voxels->floors[i].y);
    highest = MAX(highest, voxels->floors[i].y);
  }
  for (int column = 0; column < voxels->side * voxels->side; column++)
    layers = MAX(layers, voxels->first_floor[column + 1] - voxels->first_floor[column]);
  if (layers > CW_RECAST_MAX_LAYERS)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("It has %u floors above one another; Recast allows %d. Remove some, or make "
                     "them obstacles."),
                   layers, CW_RECAST_MAX_LAYERS);
  if (highest - lowest > CW_RECAST_MAX_HEIGHT)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("Its floors lie %d voxels apart in height; Recast allows %d. Raise the "
                     "agent's voxel_height."),
                   highest - lowest, CW_RECAST_MAX_HEIGHT);
  if (voxels->floor_count >= 1 << 24)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("It has more floor than Recast can number. Make the agent's tile smaller."));
  /* The spare voxels keep a flat tile's bounds from being flat too. */
  polygons->base = lowest - 1;
  polygons->top = highest + 1;
  return true;
}

static bool run_recast(CwVoxels *voxels, const CwRecastRun *run, CwPolygons *polygons) {
  cw_polygons_clear(polygons);
  g_string_truncate(run->log, 0);
  if (run->contours)
    g_array_set_size(run->contours, 0);
  return cw_recast_build(voxels, run, polygons);
}

/* Recast reports a tangled outline only in its log, and leaves a hole. Monotone regions never
 * overlap and have no holes, and an outline that stays close to its voxels can't cross itself, so
 * each retry takes away one cause. */
static bool build_polygons(CwVoxels *voxels, GArray *contours, CwTile *tile, GError **error) {
  const CwAgent *agent = &voxels->bake->agent;
  g_autoptr(GString) log = g_string_new(NULL);
  CwRecastRun run = {agent->partition, agent->edge_error, contours, log};
  /* Recast's layer partition merges regions of different areas. */
  if (run.partition == CW_PARTITION_LAYERS && cw_voxels_have_several_labels(voxels))
    run.partition = CW_PARTITION_WATERSHED;
  bool built = run_recast(voxels, &run, &tile->polygons);
  for (int retry = 0; retry < 2 && (!built || log->len > 0); retry++) {
    run.partition = CW_PARTITION_MONOTONE;
    run.edge_error = retry == 0 ? run.edge_error : MIN(run.edge_error, 0.5);
    built = run_recast(voxels, &run, &tile->polygons);
  }
  if (!built)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("Recast gave up (%s). Make the agent's tile smaller or its voxel larger."),
                   log->str);
  if (log->len > 0)
    tile->warning = g_strdup_printf(_("The navmesh may be rough here; Recast says \"%s\". Try a "
                                      "smaller tile or a smaller edge_error."),
                                    log->str);
  return true;
}

static void mark_small_regions(CwVoxels *voxels) {
  for (const CwFloor *floor = voxels->floors + 1; floor < voxels->floors + voxels->floor_count;
       floor++)
    if (floor->label && !floor->region)
      voxels->solids[floor->solid].verdict = CW_VERDICT_SMALL_REGION;
}

static bool finish_tile(const CwVoxels *voxels, CwTile *tile, GError **error) {
  CwPolygons *polygons = &tile->polygons;
  if (polygons->polygon_count == 0)
    return true;
  cw_seams_fit(voxels, polygons);
  cw_detail_mesh_build(voxels, polygons);
  tile->labels = g_new(CwLabel, polygons->polygon_count);
  for (int i = 0; i < polygons->polygon_count; i++)
    tile->labels[i] = voxels->labels[polygons->labels[i]];
  tile->data =
      cw_detour_tile_new(tile->at, &tile->polygons, tile->labels, &voxels->bake->agent, NULL, 0);
  return tile->data ||
         cw_fail(error, CW_ERROR_LIMIT,
                 _("It has more vertices than Detour can number. Make the agent's tile smaller."));
}

static bool bake_voxels(CwVoxels *voxels, GArray *contours, CwTile *tile, GError **error) {
  cw_voxels_find_floors(voxels);
  if (!cw_voxels_label(voxels, error))
    return false;
  cw_voxels_erode(voxels);
  return voxels->floor_count == 1 ||
         (measure_floors(voxels, &tile->polygons, error) &&
          build_polygons(voxels, contours, tile, error) && finish_tile(voxels, tile, error));
}

bool cw_tile_bake(const CwBake *bake, CwCell at, CwTile **tile, CwTileStages *stages,
                  GError **error) {
  gint64 start = g_get_monotonic_time();
  g_autoptr(CwVoxels) voxels = cw_voxels_new(bake, at);
  cw_voxels_add_terrain(voxels);
  cw_voxels_add_props(voxels);
  *tile = NULL;
  if (voxels->solid_count == 1 && !stages)
    return true;

  CwTile *baked = g_new0(CwTile, 1);
  baked->at = at;
  baked->serial = atomic_fetch_add(&last_serial, 1) + 1;
  bool done = bake_voxels(voxels, stages ? stages->contours : NULL, baked, error);
  baked->lost = g_steal_pointer(&voxels->lost);
  baked->milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
  if (stages) {
    mark_small_regions(voxels);
    stages->voxels = g_steal_pointer(&voxels);
  }
  if (done) {
    *tile = baked;
    return true;
  }
  CwVec3 centre = cw_box_centre(cw_bake_tile_bounds(bake, at));
  g_prefix_error(error, _("The navmesh tile round x %.0f, z %.0f can't be baked. "), centre.x,
                 centre.z);
  cw_tile_free(baked);
  return false;
}

void cw_tile_free(CwTile *tile) {
  if (!tile)
    return;
  cw_polygons_clear(&tile->polygons);
  g_clear_pointer(&tile->data, g_bytes_unref);
  g_free(tile->labels);
  g_free(tile->warning);
  g_clear_pointer(&tile->lost, g_array_unref);
  g_free(tile);
}

CwTileStages cw_tile_stages(const CwBake *bake, CwCell at) {
  CwTileStages stages = {.contours = g_array_new(FALSE, FALSE, sizeof(CwContourEdge))};
  CwTile *tile = NULL;
  /* It baked before, so it can't fail now. */
  cw_tile_bake(bake, at, &tile, &stages, NULL);
  cw_tile_free(tile);
  return stages;
}

void cw_tile_stages_clear(CwTileStages *stages) {
  g_clear_pointer(&stages->voxels, cw_voxels_free);
  g_clear_pointer(&stages->contours, g_array_unref);
}
