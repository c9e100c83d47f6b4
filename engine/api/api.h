/* What the files behind causeway/causeway.h share. */
#pragma once

#include "formats/package.h"
#include "nav/query/path.h"
#include "sim/sim.h"

#include <causeway/causeway.h>

struct CausewayMap {
  CwPackage *package;
  char *file, *stamp;
  GHashTable *entries, *meshes; /* those that were asked for, by name */
  CwPath *found;
  CausewayPath path;
  CausewayHit hit;
};

/* These keep a message for causeway_error(), and return NULL. The first frees the error. */
void *cw_api_fail(GError *error);
void *cw_api_refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Leaves the function with a result, which may be empty, unless its arguments are sound. */
#define CW_API_REQUIRE(condition, result)                                                          \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      cw_api_refuse(_("%s() needs %s"), __func__, #condition);                                     \
      return result;                                                                               \
    }                                                                                              \
  } while (0)

static inline CausewayPoint cw_api_point(CwVec3 point) {
  return (CausewayPoint){point.x, point.y, point.z};
}
static inline CwVec3 cw_api_vector(CausewayPoint point) {
  return cw_vec3(point.x, point.y, point.z);
}
/* False for NaN too. */
static inline bool cw_is_in_world(CausewayPoint point) {
  return cw_length(cw_api_vector(point)) <= 2 * CW_MAX_COORDINATE;
}
static inline const char *cw_api_text(const char *text) {
  return text ? text : "";
}
static inline const char *cw_api_link_kind(CwLinkKind kind) {
  return kind == CW_LINK_NONE ? "" : cw_link_kind_name(kind);
}
/* An item of an array, or NULL past its end. */
static inline const void *cw_api_item(const GArray *array, size_t index) {
  return array && index < array->len
             ? array->data + index * g_array_get_element_size((GArray *)array)
             : NULL;
}
static inline CausewayPath cw_api_path(const CwPath *path) {
  return (CausewayPath){sizeof(CausewayPath), (CausewayPathStatus)path->status, path->length,
                        path->points->len,    (const void *)path->points->data, path->cost};
}

/* game.c: CW_NOBODY, with an error, at the limit. */
CwActorId cw_api_add_player(CwSim *sim);

/* mesh.c. The first takes a reference. */
CausewayMesh *cw_api_mesh_new(const CwMesh *source);
void cw_api_mesh_free(void *data);
