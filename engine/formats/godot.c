#include "formats/godot.h"

#include "base/layout.h"

#define CUBE 0.25
/* Godot may compress positions, so a vertex this near another cube claims that too. */
#define MARGIN 0.01
#define STEP 0.05

/* It reads the signs that a node's name can't have as `_`, and looks past a number at the end. */
#define SEPARATOR "[-_.:@/\"%]"
#define COMMAND                                                                                    \
  "(noimp|(conv)?col(only)?|occ(only)?|navmesh|vehicle|wheel|rigid|alpha|vcol|loop(_mode)?|cycle)"

char *cw_godot_plain_name(const char *name) {
  static GRegex *commands;
  if (g_once_init_enter(&commands))
    g_once_init_leave(&commands, g_regex_new("\\$(?=" COMMAND ")|" SEPARATOR "(?=" COMMAND
                                             "([0-9\\s]|" SEPARATOR ")*$)",
                                             G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
  return g_regex_replace_literal(commands, name, -1, 0, " ", 0, NULL);
}

char *cw_godot_clip_name(const char *name, bool loops) {
  g_autofree char *plain = cw_godot_plain_name(name);
  bool asks =
      g_regex_match_simple("^(loop|cycle)|(loop|cycle)$", plain, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  return g_strdup_printf(asks ? "(%s)%s" : "%s%s", plain, loops ? "-loop" : "");
}

static uint64_t cube_of(CwVec3 point, int corner) {
  uint64_t key = 0;
  const double along[] = {point.x, point.y, point.z};
  for (int axis = 0; axis < 3; axis++)
    key = cw_hash_double(
        key, floor((along[axis] + (corner >> axis & 1 ? MARGIN : -MARGIN)) / CUBE) + 0.0);
  return key;
}

static bool claim(GHashTable *taken, CwVec3 point) {
  for (int corner = 0; corner < 8; corner++)
    if (g_hash_table_contains(taken, &(uint64_t){cube_of(point, corner)}))
      return false;
  for (int corner = 0; corner < 8; corner++)
    g_hash_table_add(taken, g_memdup2(&(uint64_t){cube_of(point, corner)}, sizeof(uint64_t)));
  return true;
}

void cw_godot_separate_vertices(CwMesh *navmesh, CwVec3 origin) {
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
  for (guint i = 0; i < navmesh->vertices->len; i++) {
    float *position = g_array_index(navmesh->vertices, CwVertex, i).position;
    double shift = 0;
    while (!claim(taken, cw_add(origin, cw_vec3(position[0], position[1] + shift, position[2]))))
      shift = shift > 0 ? -shift : STEP - shift;
    position[1] += (float)shift;
  }
}
