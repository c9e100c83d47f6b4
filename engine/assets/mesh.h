/* Triangle meshes as plain data. They are counted references: built by one thread, then immutable
 * and readable by any. */
#pragma once

#include "assets/image.h"
#include "assets/skeleton.h"
#include "base/color.h"

G_BEGIN_DECLS

typedef struct {
  float position[3], normal[3];
  float uv[2];      /* (0, 0) is the image's top left */
  uint8_t color[4]; /* sRGB; multiplies the surface's */
} CwVertex;

/* What alpha means. A surface whose own colour has less than full alpha blends whatever this is. */
typedef enum {
  CW_ALPHA_MASK, /* the texture has a hole where its alpha is under a half */
  CW_ALPHA_OPAQUE,
  CW_ALPHA_BLEND,
} CwAlphaMode;

typedef enum {
  CW_WRAP_REPEAT,
  CW_WRAP_CLAMP,
  CW_WRAP_MIRROR,
} CwWrap;

/* How a texture is magnified. */
typedef enum {
  CW_FILTER_AUTOMATIC, /* small images are taken for pixel art */
  CW_FILTER_NEAREST,
  CW_FILTER_LINEAR,
} CwFilter;

/* OpenGL's number for each, which glTF uses too. */
extern const int cw_gl_wraps[3], cw_gl_filters[3];

typedef struct {
  CwWrap wrap_u, wrap_v;
  CwFilter filter;
} CwSampler;

typedef struct {
  CwColor color;
  CwImage *texture; /* may be NULL */
  CwSampler sampler;
  CwAlphaMode alpha_mode;
  bool double_sided;
  bool glows; /* it shows its colour whatever the light, as a flame does */
} CwSurfaceLook;

/* A run of triangles that look alike. */
typedef struct {
  char *node, *material; /* the names that the file gave, or "" */
  CwSurfaceLook look;    /* it owns the texture */
  int node_index;        /* in the mesh's skeleton, or -1 */
  GQuark area;           /* for navigation, where its model gives it one */
  uint32_t first_triangle, triangle_count;
} CwSurface;

bool cw_surface_look_equal(const CwSurfaceLook *a, const CwSurfaceLook *b);
void cw_surface_set_look(CwSurface *surface, const CwSurfaceLook *look);

/* Private: see mesh_index.c. */
typedef struct CwMeshIndex CwMeshIndex;
void cw_mesh_index_free(CwMeshIndex *index);

typedef struct {
  GArray *vertices;    /* CwVertex */
  GArray *triangles;   /* CwTriangle */
  GArray *surfaces;    /* CwSurface */
  GPtrArray *warnings; /* what a reader had to leave out or guess, as sentences */
  GPtrArray *sources;  /* the absolute paths of other files that were read for it */
  CwSkeleton skeleton;
  CwBox bounds;
  CwMeshIndex *index; /* private */
} CwMesh;

/* Counter-clockwise from outside. */
typedef struct {
  uint32_t vertices[3];
} CwTriangle;

CwMesh *cw_mesh_new(void);
CwMesh *cw_mesh_ref(const CwMesh *mesh);
void cw_mesh_unref(CwMesh *mesh);

/* Triangles go to the latest surface, which starts white. The pointer lasts until the next call. */
CwSurface *cw_mesh_begin_surface(CwMesh *mesh, const char *node, const char *material);
uint32_t cw_mesh_add_vertex(CwMesh *mesh, const CwVertex *vertex);
void cw_mesh_add_triangle(CwMesh *mesh, uint32_t a, uint32_t b, uint32_t c);
/* Adds a surface of another mesh, with copies of the vertices that it uses. */
void cw_mesh_copy_surface(CwMesh *mesh, const CwMesh *from, const CwSurface *surface);
/* A new mesh of the surfaces that are `kept`. It has the same skeleton. */
CwMesh *cw_mesh_select(const CwMesh *mesh, const bool *kept);
/* A flat-shaded convex polygon with vertices of its own. */
void cw_mesh_add_polygon(CwMesh *mesh, const CwVec3 *corners, int count, CwColor color);
void cw_mesh_add_box(CwMesh *mesh, CwBox box, CwColor color);
/* Closed and upright, with `base` at the centre of its underside. */
void cw_mesh_add_cylinder(CwMesh *mesh, CwVec3 base, double radius, double height, int sides,
                          CwColor color);

static inline void cw_mesh_triangle_corners(const CwMesh *mesh, uint32_t triangle,
                                            CwVec3 corners[3]) {
  const uint32_t *vertices = g_array_index(mesh->triangles, CwTriangle, triangle).vertices;
  for (int i = 0; i < 3; i++) {
    const float *position = g_array_index(mesh->vertices, CwVertex, vertices[i]).position;
    corners[i] = cw_vec3(position[0], position[1], position[2]);
  }
}
/* At a point of a triangle, unlit and opaque, from the nearest texel. */
CwColor cw_mesh_color_at(const CwMesh *mesh, uint32_t triangle, CwVec3 point);

/* For each surface, whether its node or one above that has a name that matches. `patterns` are
 * separated by commas, may have * and ?, and ignore case. */
bool *cw_mesh_match_nodes(const CwMesh *mesh, const char *patterns);

/* The nearest triangle, met from either side between `near` and *far, which it then replaces. */
bool cw_mesh_cast(const CwMesh *mesh, CwRay ray, double near, double *far, uint32_t *triangle);
/* Appends, as uint32_t in no set order, every triangle whose bounds touch the box, and maybe more.
 */
void cw_mesh_find_triangles(const CwMesh *mesh, CwBox box, GArray *triangles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwMesh, cw_mesh_unref)

G_END_DECLS
