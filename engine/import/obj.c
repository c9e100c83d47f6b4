/* Wavefront OBJ. Assimp reads it too, but drops a vertex such as `v 1 .5 0` without a word. */
#include "base/size_limits.h"
#include "import/mtl.h"
#include "import/polygon.h"
#include "import/readers.h"
#include "import/statements.h"

#include <float.h>

#define MOST_CORNERS 4096
#define REMEMBERED_VERTICES 3

typedef struct {
  float position[3];
  uint8_t color[4];
  uint32_t recent[REMEMBERED_VERTICES]; /* the mesh's vertices made from it lately, plus one */
} Point;

typedef struct {
  CwStatements file;
  CwMesh *mesh;
  GArray *points;        /* Point */
  GArray *uvs, *normals; /* CwVec3 */
  GPtrArray *libraries;  /* these three point into the file's text */
  const char *node, *material;
  bool surface_begun, has_colors;
  /* The face being read. */
  CwVec3 corners[MOST_CORNERS];
  CwVertex vertices[MOST_CORNERS];
  uint32_t indices[MOST_CORNERS];
} Reader;

static bool read_point(Reader *reader, GError **error) {
  double numbers[6];
  int count = cw_statements_numbers(&reader->file, numbers, 3, 6, error);
  if (count < 0)
    return false;
  Point point = {.color = {255, 255, 255, 255}};
  bool in_bytes = count == 6 && MAX(numbers[3], MAX(numbers[4], numbers[5])) > 1.5;
  for (int i = 0; i < 3; i++) {
    if (fabs(numbers[i]) > CW_MAX_COORDINATE)
      return cw_statements_fail(&reader->file, error, CW_ERROR_LIMIT,
                                _("a vertex can be at most %.0f from the origin"),
                                CW_MAX_COORDINATE);
    point.position[i] = (float)numbers[i];
    if (count == 6)
      point.color[i] = cw_reader_byte(numbers[3 + i] / (in_bytes ? 255 : 1));
  }
  reader->has_colors |= count == 6;
  g_array_append_val(reader->points, point);
  return true;
}

static bool read_uv(Reader *reader, GError **error) {
  double numbers[2] = {0};
  if (cw_statements_numbers(&reader->file, numbers, 1, 2, error) < 0)
    return false;
  CwVec3 uv = {CLAMP(numbers[0], -FLT_MAX, FLT_MAX), CLAMP(1 - numbers[1], -FLT_MAX, FLT_MAX), 0};
  g_array_append_val(reader->uvs, uv);
  return true;
}

static bool read_normal(Reader *reader, GError **error) {
  double numbers[3];
  /* Exporters write "nan" for the normals of faces with no area; the face's own will do. */
  bool read = cw_statements_numbers(&reader->file, numbers, 3, 3, NULL) == 3;
  CwVec3 normal =
      read ? cw_normalize(cw_vec3(numbers[0], numbers[1], numbers[2])) : cw_vec3(0, 0, 0);
  if (!read)
    cw_reader_warn(reader->mesh, _("%s: some normals can't be read, and are worked out again"),
                   reader->file.path);
  g_array_append_val(reader->normals, normal);
  return true;
}

/* Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`, leaving 0 for what is absent. */
static bool parse_corner(const char *word, long numbers[3]) {
  for (int part = 0; part < 3; part++) {
    char *end = NULL;
    numbers[part] = strtol(word, &end, 10);
    if (*end != '/')
      return *end == 0 && (part > 0 || end != word);
    word = end + 1;
  }
  return false;
}

/* Numbers count from 1, or backward from the latest. */
static bool resolve(const Reader *reader, long number, const GArray *list, const char *keyword,
                    uint32_t *index, GError **error) {
  long count = list->len;
  if (number == 0 || number > count || number < -count)
    return cw_statements_fail(
        &reader->file, error, CW_ERROR_INVALID,
        _("the face refers to \"%s\" line number %ld, but %ld come before it, counted from 1"),
        keyword, number, count);
  *index = (uint32_t)(number > 0 ? number - 1 : count + number);
  return true;
}

static void set_normal(CwVertex *vertex, CwVec3 normal) {
  memcpy(vertex->normal, (float[]){(float)normal.x, (float)normal.y, (float)normal.z},
         sizeof vertex->normal);
}

static bool read_corner(Reader *reader, const char *word, size_t corner, GError **error) {
  long numbers[3] = {0};
  if (!parse_corner(word, numbers))
    return cw_statements_fail(&reader->file, error, CW_ERROR_INVALID,
                              _("\"%s\" is not a corner, such as 3, 3/1 or 3/1/2"), word);
  uint32_t uv = 0, normal = 0;
  /* Some exporters refer to texture coordinates and normals that they were told to leave out. */
  bool has_uv = numbers[1] && reader->uvs->len, has_normal = numbers[2] && reader->normals->len;
  if (!resolve(reader, numbers[0], reader->points, "v", &reader->indices[corner], error) ||
      (has_uv && !resolve(reader, numbers[1], reader->uvs, "vt", &uv, error)) ||
      (has_normal && !resolve(reader, numbers[2], reader->normals, "vn", &normal, error)))
    return false;

  const Point *point = &g_array_index(reader->points, Point, reader->indices[corner]);
  CwVertex *vertex = &reader->vertices[corner];
  *vertex = (CwVertex){0};
  memcpy(vertex->position, point->position, sizeof vertex->position);
  memcpy(vertex->color, point->color, sizeof vertex->color);
  if (has_uv) {
    vertex->uv[0] = (float)g_array_index(reader->uvs, CwVec3, uv).x;
    vertex->uv[1] = (float)g_array_index(reader->uvs, CwVec3, uv).y;
  }
  if (has_normal)
    set_normal(vertex, g_array_index(reader->normals, CwVec3, normal));
  reader->corners[corner] = cw_vec3(point->position[0], point->position[1], point->position[2]);
  return true;
}

static bool looks_the_same(const CwVertex *a, const CwVertex *b) {
  return a->normal[0] == b->normal[0] && a->normal[1] == b->normal[1] &&
         a->normal[2] == b->normal[2] && a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1];
}

static uint32_t share_vertex(CwMesh *mesh, Point *point, const CwVertex *vertex) {
  for (int i = 0; i < REMEMBERED_VERTICES && point->recent[i]; i++)
    if (looks_the_same(&g_array_index(mesh->vertices, CwVertex, point->recent[i] - 1), vertex))
      return point->recent[i] - 1;
  memmove(point->recent + 1, point->recent, sizeof point->recent - sizeof *point->recent);
  point->recent[0] = cw_mesh_add_vertex(mesh, vertex) + 1;
  return point->recent[0] - 1;
}

static void add_face(Reader *reader, size_t count) {
  if (!reader->surface_begun) {
    g_autofree char *node = cw_statements_name(reader->node);
    g_autofree char *material = cw_statements_name(reader->material);
    CwSurface *surface = cw_mesh_begin_surface(reader->mesh, node, material);
    if (!reader->has_colors)
      surface->look.color = cw_color(CW_PLAIN_SURFACE);
    reader->surface_begun = true;
  }
  CwVec3 normal = cw_polygon_normal(reader->corners, count);
  for (size_t i = 0; i < count; i++) {
    CwVertex *vertex = &reader->vertices[i];
    if (vertex->normal[0] == 0 && vertex->normal[1] == 0 && vertex->normal[2] == 0)
      set_normal(vertex, normal);
    Point *point = &g_array_index(reader->points, Point, reader->indices[i]);
    reader->indices[i] = share_vertex(reader->mesh, point, vertex);
  }
  cw_polygon_add(reader->mesh, reader->corners, reader->indices, count);
}

static bool read_face(Reader *reader, GError **error) {
  size_t count = 0;
  for (const char *word; (word = cw_statements_word(&reader->file)); count++) {
    if (count == MOST_CORNERS)
      return cw_statements_fail(&reader->file, error, CW_ERROR_LIMIT,
                                _("a face can have at most %d corners"), MOST_CORNERS);
    if (!read_corner(reader, word, count, error))
      return false;
  }
  if (count < 3)
    return cw_statements_fail(&reader->file, error, CW_ERROR_INVALID,
                              _("a face needs three corners, but this one has %zu"), count);
  if (reader->mesh->triangles->len + count - 2 > CW_MAX_TRIANGLES)
    return cw_statements_fail(&reader->file, error, CW_ERROR_LIMIT,
                              _("a mesh can have at most %d triangles"), CW_MAX_TRIANGLES);
  add_face(reader, count);
  return true;
}

static bool read_node(Reader *reader, GError **error) {
  reader->node = cw_statements_rest(&reader->file);
  reader->surface_begun = false;
  return true;
}

static bool read_material(Reader *reader, GError **error) {
  reader->material = cw_statements_rest(&reader->file);
  reader->surface_begun = false;
  return true;
}

static bool read_library(Reader *reader, GError **error) {
  g_ptr_array_add(reader->libraries, (char *)cw_statements_rest(&reader->file));
  return true;
}

static bool pass_over(Reader *reader, GError **error) {
  return true;
}

static const struct {
  const char *keyword;
  bool (*read)(Reader *reader, GError **error);
} statements[] = {
    {"v", read_point},         {"f", read_face},         {"vt", read_uv},
    {"vn", read_normal},       {"o", read_node},         {"g", read_node},
    {"usemtl", read_material}, {"mtllib", read_library}, {"s", pass_over},
};

static bool read_statement(Reader *reader, const char *keyword, GError **error) {
  for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
    if (g_ascii_strcasecmp(keyword, statements[i].keyword) == 0)
      return statements[i].read(reader, error);
  if (!g_ascii_isalpha(*keyword))
    return cw_statements_fail(&reader->file, error, CW_ERROR_INVALID,
                              _("a line of an OBJ file begins with a keyword such as \"v\" or "
                                "\"f\", and this one doesn't"));
  g_autofree char *name = cw_statements_name(keyword);
  cw_reader_warn(reader->mesh, _("%s: lines that begin with \"%s\" are left out"),
                 reader->file.path, name);
  return true;
}

CwMesh *cw_obj_read(const char *path, GError **error) {
  g_autofree Reader *reader = g_new0(Reader, 1);
  if (!cw_statements_open(&reader->file, path, error))
    return NULL;
  g_autoptr(CwMesh) mesh = reader->mesh = cw_mesh_new();
  reader->points = g_array_new(FALSE, FALSE, sizeof(Point));
  reader->uvs = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  reader->normals = g_array_new(FALSE, FALSE, sizeof(CwVec3));
  reader->libraries = g_ptr_array_new();
  reader->node = reader->material = "";

  bool read = true;
  for (const char *keyword; read && (keyword = cw_statements_next(&reader->file));)
    read = read_statement(reader, keyword, error);
  if (read)
    cw_mtl_apply(mesh, path, reader->libraries);

  g_array_unref(reader->points);
  g_array_unref(reader->uvs);
  g_array_unref(reader->normals);
  g_ptr_array_unref(reader->libraries);
  cw_statements_close(&reader->file);
  return read ? g_steal_pointer(&mesh) : NULL;
}
