#include "nav/draw/overlay.h"

#include "base/layout.h"
#include "nav/draw/stages.h"
#include "nav/draw/tactics.h"
#include "nav/query/islands.h"
#include "schema/schemas.h"

#define FILL_ALPHA 0x58U
#define OUTLINE_COLOR 0x06304ee6U
#define INNER_EDGE_COLOR 0x06304e48U
/* In voxels from the focus: how far the views that draw every voxel reach. */
#define VOXEL_VIEW_REACH 160
#define LABELLED_TILES 5

typedef struct {
  uint64_t look; /* a hash of all that the drawing depends on */
  CwDebugDraw *drawing;
} Drawn;

struct CwNavOverlay {
  CwTree drawn;   /* a tile's key -> Drawn */
  CwCover *cover; /* as the cover view last had it; or NULL */
  GArray *viewers;
  CwDebugDraw *exposure;
  CwBake *exposed; /* what that is of */
};

typedef struct {
  const CwTile *tile;
  const CwTileSlot *slot; /* NULL if it has no polygons */
  bool near_focus;
  Drawn *drawn;
} Job;

typedef struct {
  CwNavmesh *navmesh;
  CwNavView view;
  CwCell focus;
  const CwCover *cover;
  const CwTree *before;
  CwTree after;
  GArray *jobs; /* the tiles that must be drawn anew */
} Pass;

static void free_drawn(void *drawn) {
  cw_debug_draw_unref(((Drawn *)drawn)->drawing);
  g_free(drawn);
}

CwNavOverlay *cw_nav_overlay_new(void) {
  return g_new0(CwNavOverlay, 1);
}

void cw_nav_overlay_free(CwNavOverlay *overlay) {
  cw_tree_clear(&overlay->drawn);
  cw_cover_free(overlay->cover);
  g_clear_pointer(&overlay->viewers, g_array_unref);
  g_clear_pointer(&overlay->exposure, cw_debug_draw_unref);
  g_clear_pointer(&overlay->exposed, cw_bake_unref);
  g_free(overlay);
}

GArray *cw_viewers_among(const GPtrArray *entities) {
  GArray *viewers = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  for (guint i = 0; entities && i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t j = 0; j < entity->part_count; j++)
      if (entity->parts[j].type == &cw_spawner_type)
        g_array_append_val(viewers, entity->parts[j].transform.origin);
  }
  return viewers;
}

void cw_nav_overlay_set_viewers(CwNavOverlay *overlay, GArray *viewers) {
  const GArray *old = overlay->viewers;
  if (old && old->len == viewers->len &&
      (old->len == 0 || memcmp(old->data, viewers->data, old->len * sizeof(CwVec3)) == 0))
    return;
  g_clear_pointer(&overlay->viewers, g_array_unref);
  g_clear_pointer(&overlay->exposed, cw_bake_unref);
  overlay->viewers = g_array_ref(viewers);
}

static uint32_t pack(CwColor color, uint32_t alpha) {
  return (uint32_t)lrintf(color.red * 255) << 24 | (uint32_t)lrintf(color.green * 255) << 16 |
         (uint32_t)lrintf(color.blue * 255) << 8 | alpha;
}

static uint32_t fill_color(const Pass *pass, CwPolygon polygon) {
  if (cw_polygon_state(polygon) != CW_POLYGON_OPEN)
    return cw_polygon_state(polygon) == CW_POLYGON_PRUNED ? CW_COLOR_PRUNED : CW_COLOR_CLOSED_DOOR;
  switch (pass->view) {
  case CW_NAV_VIEW_ISLANDS:
    return cw_distinct_color(pass->navmesh->islands[cw_polygon_number(polygon)], 0xa8);
  case CW_NAV_VIEW_POLYGONS:
    return cw_distinct_color(polygon.index + (uint32_t)polygon.slot->data.header->x * 5 +
                                 (uint32_t)polygon.slot->data.header->z * 3,
                             0x98);
  case CW_NAV_VIEW_TILES:
    return pack(cw_bake_time_color(polygon.slot->tile->milliseconds), FILL_ALPHA);
  default:
    return pack(pass->navmesh->areas.items[cw_tile_polygon_area(polygon.data)].color,
                pass->view == CW_NAV_VIEW_REJECTED || pass->view == CW_NAV_VIEW_COVER ? 0x30
                                                                                      : FILL_ALPHA);
  }
}

/* Between its samples the mesh may dip into the ground by the detail error. */
static CwVec3 detail_corner(const CwNavmesh *navmesh, CwPolygon polygon, int corner) {
  const CwTileData *data = &polygon.slot->data;
  int own = polygon.data->corner_count;
  const float *vertex =
      corner < own
          ? data->vertices[polygon.data->vertices[corner]]
          : data->detail_vertices[data->details[polygon.index].first_vertex + corner - own];
  return cw_add(navmesh->origin,
                cw_vec3(vertex[0], vertex[1] + navmesh->agent.voxel_height, vertex[2]));
}

static bool lies_on_wall(const CwNavmesh *navmesh, CwPolygon polygon, CwVec3 point) {
  double nearest = INFINITY;
  bool wall = false;
  for (int i = 0; i < polygon.data->corner_count; i++) {
    CwVec3 a = cw_polygon_corner(navmesh, polygon, i),
           b = cw_polygon_corner(navmesh, polygon, i + 1);
    double distance = cw_distance_across(point, cw_mix(a, b, cw_fraction_nearest(a, b, point)));
    wall = distance < nearest ? polygon.data->neighbours[i] == 0 : wall;
    nearest = MIN(nearest, distance);
  }
  return wall;
}

static void draw_polygon(const Pass *pass, CwPolygon polygon, CwDebugDraw *drawing) {
  const CwTileDetail *detail = &polygon.slot->data.details[polygon.index];
  CwPen fill = cw_pen(fill_color(pass, polygon), 1, CW_DEPTH_HIDDEN);
  CwPen outline = cw_pen(OUTLINE_COLOR, 2, CW_DEPTH_HIDDEN),
        inner = cw_pen(INNER_EDGE_COLOR, 1, CW_DEPTH_HIDDEN);
  for (int i = 0; i < detail->triangle_count; i++) {
    const uint8_t *triangle = polygon.slot->data.detail_triangles[detail->first_triangle + i];
    CwVec3 corners[3];
    for (int corner = 0; corner < 3; corner++)
      corners[corner] = detail_corner(pass->navmesh, polygon, triangle[corner]);
    cw_draw_triangle(drawing, fill, corners[0], corners[1], corners[2]);
    for (int edge = 0; edge < 3; edge++) {
      CwVec3 a = corners[edge], b = corners[(edge + 1) % 3];
      bool boundary = triangle[3] >> (2 * edge) & 1;
      if (boundary || pass->view == CW_NAV_VIEW_DETAIL)
        cw_draw_line(drawing,
                     boundary && lies_on_wall(pass->navmesh, polygon, cw_mix(a, b, 0.5)) ? outline
                                                                                         : inner,
                     a, b);
    }
  }
}

static void draw_tile_frame(const CwBake *bake, const Job *job, CwDebugDraw *drawing) {
  CwBox box = cw_bake_tile_bounds(bake, job->tile->at);
  box.low.y = job->tile->polygons.base * bake->agent.voxel_height;
  box.high.y = job->tile->polygons.top * bake->agent.voxel_height;
  cw_draw_box(drawing, cw_pen(0xffffffc0, 1, CW_DEPTH_FAINT), box, NULL);
  if (job->near_focus)
    cw_draw_label(drawing, cw_box_centre(box), _("%.1f ms"), job->tile->milliseconds);
}

/* NULL unless the view shows some on the tile. */
static const GArray *cover_on(const Pass *pass, const Job *job) {
  return pass->view == CW_NAV_VIEW_COVER && job->slot ? cw_cover_of_tile(pass->cover, job->tile->at)
                                                      : NULL;
}

static void draw_cover(const Pass *pass, const Job *job, CwDebugDraw *drawing) {
  const GArray *points = cover_on(pass, job);
  for (guint i = 0; points && i < points->len; i++) {
    const CwCoverPoint *point = &g_array_index(points, CwCoverPoint, i);
    if (job->slot->states[point->polygon] != CW_POLYGON_PRUNED)
      cw_draw_cover_point(drawing, point, pass->navmesh->agent.height);
  }
}

static bool draws_every_voxel(CwNavView view) {
  return view >= CW_NAV_VIEW_VOXELS && view <= CW_NAV_VIEW_CONTOURS;
}

bool cw_nav_view_follows_focus(CwNavView view) {
  return view == CW_NAV_VIEW_TILES || draws_every_voxel(view);
}

static void draw_tile(size_t index, void *data) {
  const Pass *pass = data;
  const Job *job = &g_array_index(pass->jobs, Job, index);
  CwDebugDraw *drawing = job->drawn->drawing = cw_debug_draw_new();
  bool stage = draws_every_voxel(pass->view) && job->near_focus;
  if (stage || pass->view == CW_NAV_VIEW_REJECTED)
    cw_draw_stage(drawing, pass->navmesh->bake, job->tile->at, pass->view);
  for (int i = 0; !stage && job->slot && i < job->slot->data.header->ground_count; i++)
    draw_polygon(pass, cw_graph_polygon(pass->navmesh, job->slot->ref + (uint32_t)i), drawing);
  draw_cover(pass, job, drawing);
  if (job->slot && pass->view == CW_NAV_VIEW_TILES)
    draw_tile_frame(pass->navmesh->bake, job, drawing);
}

static bool is_near_focus(const Pass *pass, CwCell at) {
  int reach = pass->view == CW_NAV_VIEW_TILES ? LABELLED_TILES
                                              : VOXEL_VIEW_REACH / pass->navmesh->agent.tile;
  return cw_nav_view_follows_focus(pass->view) && abs(at.x - pass->focus.x) <= reach &&
         abs(at.z - pass->focus.z) <= reach;
}

static void plan_tile(uint64_t key, const void *value, void *data) {
  Pass *pass = data;
  const CwTile *tile = value;
  Job job = {tile, cw_graph_slot_at(pass->navmesh, tile->at), is_near_focus(pass, tile->at),
             g_new0(Drawn, 1)};
  job.drawn->look =
      cw_hash_bits(cw_hash_bits(cw_hash_bits(1, tile->serial), pass->view), job.near_focus);
  for (int i = 0; job.slot && i < job.slot->data.header->ground_count; i++)
    job.drawn->look = cw_hash_bits(
        job.drawn->look,
        fill_color(pass, cw_graph_polygon(pass->navmesh, job.slot->ref + (uint32_t)i)));
  const GArray *cover = cover_on(pass, &job);
  for (guint i = 0; cover && i < cover->len; i++) {
    const CwCoverPoint *point = &g_array_index(cover, CwCoverPoint, i);
    job.drawn->look = cw_hash_bits(cw_hash_double(job.drawn->look, point->at.x + 3 * point->at.z),
                                   point->is_high + 2U * point->peek_left + 4U * point->peek_right);
  }
  const Drawn *before = cw_tree_get(pass->before, key);
  if (before && before->look == job.drawn->look)
    job.drawn->drawing = cw_debug_draw_ref(before->drawing);
  else
    g_array_append_val(pass->jobs, job);
  cw_tree_set(&pass->after, key, job.drawn);
}

static void collect_drawing(uint64_t key, const void *drawn, void *drawings) {
  g_ptr_array_add(drawings, cw_debug_draw_ref(((const Drawn *)drawn)->drawing));
}

static CwDebugDraw *draw_exposure(CwNavOverlay *overlay, const CwNavmesh *navmesh) {
  if (overlay->exposed != navmesh->bake) {
    g_autoptr(CwExposure) exposure = cw_exposure_new(navmesh, overlay->viewers);
    g_clear_pointer(&overlay->exposure, cw_debug_draw_unref);
    g_clear_pointer(&overlay->exposed, cw_bake_unref);
    overlay->exposure = cw_draw_exposure(exposure, navmesh->agent.voxel_height);
    overlay->exposed = cw_bake_ref(navmesh->bake);
  }
  return cw_debug_draw_ref(overlay->exposure);
}

GPtrArray *cw_nav_overlay_draw(CwNavOverlay *overlay, CwNavmesh *navmesh, CwNavView view,
                               CwVec3 focus) {
  GPtrArray *drawings = g_ptr_array_new_with_free_func((GDestroyNotify)cw_debug_draw_unref);
  if (!navmesh->bake)
    return drawings;
  if (view == CW_NAV_VIEW_EXPOSURE) {
    g_ptr_array_add(drawings, draw_exposure(overlay, navmesh));
    return drawings;
  }
  g_autoptr(CwCover) earlier = g_steal_pointer(&overlay->cover);
  if (view == CW_NAV_VIEW_COVER)
    overlay->cover = cw_cover_new(navmesh, navmesh->bake->level, earlier, 0);
  if (view == CW_NAV_VIEW_ISLANDS)
    cw_islands_count(navmesh);
  g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(Job));
  Pass pass = {navmesh,
               view,
               cw_bake_tile_at(navmesh->bake, focus),
               overlay->cover,
               &overlay->drawn,
               {.free_value = free_drawn},
               jobs};
  cw_tree_each(&navmesh->bake->tiles, 0, UINT64_MAX, plan_tile, &pass);
  cw_parallel_for(jobs->len, 0, draw_tile, &pass);
  cw_tree_clear(&overlay->drawn);
  overlay->drawn = pass.after;
  cw_tree_each(&overlay->drawn, 0, UINT64_MAX, collect_drawing, drawings);
  return drawings;
}
