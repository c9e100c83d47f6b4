/* What the built-in models are made from: closed, flat-shaded pieces whose faces vary a little in
 * tone. Colours are 0xRRGGBB. */
#pragma once

#include "assets/mesh.h"

G_BEGIN_DECLS

typedef struct {
  CwMesh *mesh;
  CwTransform place; /* applies to the pieces that follow */
} CwShaper;

/* These tables end with a NULL name. */
typedef struct {
  const char *name;
  void (*build)(CwShaper *shaper);
} CwModelRecipe;

extern const CwModelRecipe cw_nature_models[], cw_built_models[], cw_marker_models[],
    cw_play_models[], cw_npc_models[], cw_logic_models[];

/* A point on a lathe's profile, with the colour of the band that leads to the next. */
typedef struct {
  double radius, height;
  uint32_t color;
} CwRing;

void cw_shape_place(CwShaper *shaper, CwVec3 at, double yaw, double pitch, double roll);
/* The pieces that follow shine by themselves. */
void cw_shape_glow(CwShaper *shaper);

/* Turns a profile about Y. It runs up the outside, and begins and ends with a radius of 0. */
void cw_shape_lathe(CwShaper *shaper, int sides, const CwRing *rings, size_t count);
#define CW_LATHE(shaper, sides, ...)                                                               \
  cw_shape_lathe(shaper, sides, (const CwRing[]){__VA_ARGS__},                                     \
                 sizeof((const CwRing[]){__VA_ARGS__}) / sizeof(CwRing))

/* Pushes a convex outline, counter-clockwise in X and Y, out to both sides in Z. */
void cw_shape_slab(CwShaper *shaper, double thickness, uint32_t color, const CwVec3 *outline,
                   size_t count);
#define CW_SLAB(shaper, thickness, color, ...)                                                     \
  cw_shape_slab(shaper, thickness, color, (const CwVec3[]){__VA_ARGS__},                           \
                sizeof((const CwVec3[]){__VA_ARGS__}) / sizeof(CwVec3))

void cw_shape_block(CwShaper *shaper, CwVec3 centre, CwVec3 size, uint32_t color);
/* A pole that tapers from one radius to the other; an end radius of 0 makes a spike. */
void cw_shape_pole(CwShaper *shaper, int sides, CwVec3 from, CwVec3 to, double radius,
                   double end_radius, uint32_t color);
/* A lumpy ellipsoid, coloured from `under` to `over` by how far each face looks up. */
void cw_shape_lump(CwShaper *shaper, CwVec3 centre, CwVec3 radii, double roughness, uint32_t under,
                   uint32_t over);

G_END_DECLS
