#include "nav/bake/tile_data.h"

/* Far beyond any level, and small enough that Detour's products of coordinates stay finite. */
#define FARTHEST 1e8f
#define MAX_ITEMS (1 << 26)
#define TILE_SIDES 8
#define OWN_TILE 0xff

static void *take(char **bytes, int32_t count, size_t size) {
  void *items = *bytes;
  *bytes += count * size;
  return items;
}

CwTileData cw_tile_data_open(void *bytes) {
  char *next = bytes;
  CwTileData data = {.header = take(&next, 1, sizeof(CwTileHeader))};
  const CwTileHeader *header = data.header;
  data.vertices = take(&next, header->vertex_count, sizeof *data.vertices);
  data.polygons = take(&next, header->polygon_count, sizeof *data.polygons);
  data.portals = take(&next, header->portal_count, sizeof *data.portals);
  data.details = take(&next, header->detail_count, sizeof *data.details);
  data.detail_vertices = take(&next, header->detail_vertex_count, sizeof *data.detail_vertices);
  data.detail_triangles = take(&next, header->detail_triangle_count, sizeof *data.detail_triangles);
  data.nodes = take(&next, header->node_count, sizeof *data.nodes);
  data.links = take(&next, header->link_count, sizeof *data.links);
  return data;
}

static bool are_sane(const float *numbers, int64_t count) {
  for (int64_t i = 0; i < count; i++)
    if (!(fabsf(numbers[i]) <= FARTHEST))
      return false;
  return true;
}

static bool check_counts(const CwTileHeader *header, size_t size, GError **error) {
  const struct {
    int32_t count;
    size_t size;
  } sections[] = {
      {header->vertex_count, 3 * sizeof(float)},
      {header->polygon_count, sizeof(CwTilePolygon)},
      {header->portal_count, sizeof(CwTilePortal)},
      {header->detail_count, sizeof(CwTileDetail)},
      {header->detail_vertex_count, 3 * sizeof(float)},
      {header->detail_triangle_count, 4},
      {header->node_count, sizeof(CwTileNode)},
      {header->link_count, sizeof(CwTileLink)},
  };
  uint64_t total = sizeof *header;
  for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
    if (sections[i].count < 0 || sections[i].count > MAX_ITEMS)
      return cw_fail(error, CW_ERROR_INVALID, _("its header has the impossible count %d"),
                     sections[i].count);
    total += sections[i].count * sections[i].size;
  }
  if (total != size)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("its header describes %.0f bytes, but it has %zu; it is damaged, or made for "
                     "a Detour with 64-bit references"),
                   (double)total, size);
  if (header->portal_count < 1 || header->ground_count < 1 ||
      header->detail_count != header->ground_count ||
      header->ground_count + header->link_count != header->polygon_count)
    return cw_fail(error, CW_ERROR_INVALID, _("the counts in its header contradict each other"));
  return true;
}

static bool check_header(const CwTileHeader *header, size_t size, GError **error) {
  if (size < sizeof *header || header->magic != CW_TILE_MAGIC)
    return cw_fail(error, CW_ERROR_INVALID, _("it doesn't begin like a Detour tile"));
  if (header->version != CW_TILE_VERSION)
    return cw_fail(error, CW_ERROR_VERSION,
                   _("it has Detour's tile version %d; this program reads %d"), header->version,
                   CW_TILE_VERSION);
  const float sizes[] = {header->height, header->radius, header->climb, header->quantization};
  if (!are_sane(sizes, G_N_ELEMENTS(sizes)) || !are_sane(header->low, 3) ||
      !are_sane(header->high, 3) || fabs((double)header->x) > FARTHEST ||
      fabs((double)header->z) > FARTHEST)
    return cw_fail(error, CW_ERROR_INVALID, _("its place or size is not a usable number"));
  return check_counts(header, size, error);
}

static bool polygon_is_sound(const CwTileData *data, int index) {
  const CwTilePolygon *polygon = &data->polygons[index];
  int corners = polygon->corner_count, type = polygon->area_and_type >> 6;
  bool is_ground = index < data->header->ground_count;
  if (is_ground ? type != 0 || corners < 3 || corners > CW_POLYGON_CORNERS
                : type != 1 || corners != 2)
    return false;
  for (int i = 0; i < corners; i++) {
    unsigned neighbour = polygon->neighbours[i];
    bool known = neighbour & CW_SEAM ? (neighbour & ~CW_SEAM) < TILE_SIDES
                                     : (int)neighbour <= data->header->ground_count;
    if (polygon->vertices[i] >= data->header->vertex_count || !known || (!is_ground && neighbour))
      return false;
  }
  return true;
}

/* Detour finds the nearest point of a polygon along the detail edges that are flagged as its
 * boundary, and follows a null pointer if there are none. */
static bool detail_is_sound(const CwTileData *data, int index) {
  const CwTileDetail *detail = &data->details[index];
  if ((int64_t)detail->first_vertex + detail->vertex_count > data->header->detail_vertex_count ||
      (int64_t)detail->first_triangle + detail->triangle_count >
          data->header->detail_triangle_count)
    return false;
  int vertex_count = data->polygons[index].corner_count + detail->vertex_count;
  bool has_boundary = false;
  for (int i = 0; i < detail->triangle_count; i++) {
    const uint8_t *triangle = data->detail_triangles[detail->first_triangle + i];
    if (triangle[0] >= vertex_count || triangle[1] >= vertex_count || triangle[2] >= vertex_count)
      return false;
    has_boundary |= (triangle[3] & 0x15) != 0;
  }
  return has_boundary;
}

static bool node_is_sound(const CwTileData *data, int index) {
  int32_t item = data->nodes[index].item;
  return item >= 0 ? item < data->header->ground_count : item >= index - data->header->node_count;
}

static bool link_is_sound(const CwTileData *data, int index) {
  const CwTileLink *link = &data->links[index];
  return link->polygon == data->header->ground_count + index &&
         (link->side < TILE_SIDES || link->side == OWN_TILE) && are_sane(link->ends[0], 3) &&
         are_sane(link->ends[1], 3) && are_sane(&link->radius, 1);
}

static bool vertex_is_sound(const CwTileData *data, int index) {
  return are_sane(data->vertices[index], 3);
}
static bool detail_vertex_is_sound(const CwTileData *data, int index) {
  return are_sane(data->detail_vertices[index], 3);
}

bool cw_tile_data_check(void *bytes, size_t size, GError **error) {
  if (!check_header(bytes, size, error))
    return false;
  CwTileData data = cw_tile_data_open(bytes);
  const struct {
    int count;
    bool (*is_sound)(const CwTileData *data, int index);
    const char *complaint;
  } sections[] = {
      {data.header->vertex_count, vertex_is_sound, N_("vertex %d is not a usable point")},
      {data.header->detail_vertex_count, detail_vertex_is_sound,
       N_("detail vertex %d is not a usable point")},
      {data.header->polygon_count, polygon_is_sound,
       N_("polygon %d has corners or neighbours that don't exist")},
      {data.header->detail_count, detail_is_sound, N_("the detail mesh of polygon %d is damaged")},
      {data.header->node_count, node_is_sound,
       N_("node %d of its bounding tree points outside the tile")},
      {data.header->link_count, link_is_sound, N_("off-mesh link %d is damaged")},
  };
  for (size_t section = 0; section < G_N_ELEMENTS(sections); section++)
    for (int i = 0; i < sections[section].count; i++)
      if (!sections[section].is_sound(&data, i))
        return cw_fail(error, CW_ERROR_INVALID, _(sections[section].complaint), i);
  return true;
}
