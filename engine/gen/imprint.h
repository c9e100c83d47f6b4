/* An imprint is one part of a feature, made ready to shape cells. Once prepared it is immutable and
 * a counted reference. Each kind of shape is a CwPatternShape, listed in imprint.c. */
#pragma once

#include "gen/curve.h"
#include "gen/landscape.h"
#include "world/stack.h"

G_BEGIN_DECLS

typedef struct CwImprint CwImprint;

/* A landscape, and the imprints that may touch the cells in question, in the order of their stages.
 */
typedef struct {
  const CwLandscape *landscape;
  GPtrArray *imprints;  /* borrows them */
  const CwLevel *plain; /* the level whose own ground stands for the landscape's; or NULL */
} CwSurveyor;

/* One cell, on the lap where the imprint is. */
typedef struct {
  const CwSurveyor *surveyor;
  const CwSoil *soil;
  CwCell cell;
  CwVec3 centre;
} CwImprintCell;

/* An imprint is prepared on the ground that the earlier stages leave. */
typedef enum {
  CW_STAGE_LAND,
  CW_STAGE_RIVERS,
  CW_STAGE_ROADS,
  CW_STAGE_SOLIDS,
  CW_STAGE_PLANTS,
  CW_STAGES,
} CwStage;

/* In the order of cw_feature_blends. */
typedef enum {
  CW_FEATURE_BLEND_RAISE,
  CW_FEATURE_BLEND_ADD,
  CW_FEATURE_BLEND_CARVE,
  CW_FEATURE_BLEND_REPLACE,
} CwFeatureBlend;

/* All but `reach` may be NULL. */
typedef struct {
  const char *name;
  CwStage stage;
  /* How far from its centre or curve it changes anything. */
  double (*reach)(const CwImprint *imprint);
  void (*prepare)(CwImprint *imprint, const CwSurveyor *ground);
  void (*shape_soil)(const CwImprint *imprint, CwVec3 point, CwSoil *soil);
  /* Adds to or cuts the column, once the ground is in it. */
  void (*build)(const CwImprint *imprint, const CwImprintCell *spot, CwStack *stack);
} CwPatternShape;

extern const CwPatternShape cw_hill_shape, cw_spire_shape, cw_mesa_shape, cw_river_shape,
    cw_road_shape, cw_arch_shape, cw_mushroom_shape, cw_cave_shape, cw_wall_shape, cw_house_shape,
    cw_grove_shape;

struct CwImprint {
  const CwPatternShape *shape;
  CwValue *values;
  CwId owner; /* in a level with no generated world */
  CwGrid grid;
  CwVec3 at; /* on the ground, once prepared */
  CwVec3 right, back;
  double radius, length, width, height, depth, roughness; /* scaled */
  CwFeatureBlend blend;
  uint32_t seed;
  GQuark material, side, roof; /* may be 0 */
  CwCurve *curve;              /* may be NULL */
  CwCellRange cells;           /* all that it changes */
  uint64_t stamp;              /* of its values and the ground under it */
  CwValue *plants;             /* a list of props, or NULL */
};

/* From one of cw_feature_parts(); it still has to be prepared. */
CwImprint *cw_imprint_new(const CwValue *part, const CwGrid *grid);
CwImprint *cw_imprint_copy(const CwImprint *imprint);
CwImprint *cw_imprint_ref(const CwImprint *imprint);
void cw_imprint_unref(CwImprint *imprint);
/* Sets it on the ground. Its curve takes the ground's heights. */
void cw_imprint_prepare(CwImprint *imprint, const CwSurveyor *ground);
void cw_imprint_add_influences(const CwImprint *imprint, GArray *influences);

/* Replaces each of the roads, which the array owns, with one that keeps to its grade and
 * meets the others at their height. */
void cw_roads_settle(GPtrArray *imprints);

void cw_surveyor_clear(CwSurveyor *surveyor);
/* False if the imprint doesn't touch the cell. */
bool cw_surveyor_spot(const CwSurveyor *surveyor, const CwImprint *imprint, CwCell cell,
                      CwImprintCell *spot);
/* The index of the span that features shape in a level with no generated world, or -1. */
int cw_plain_ground(const CwLevel *level, CwColumn column);
CwSoil cw_surveyor_soil(const CwSurveyor *surveyor, CwCell cell);
CwSoil cw_surveyor_soil_at(const CwSurveyor *surveyor, CwVec3 point);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwSurveyor, cw_surveyor_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwImprint, cw_imprint_unref)

/* The rest is for shapes to use. */

/* Across, in x, and towards its back, in z, from its centre. */
CwVec3 cw_imprint_local(const CwImprint *imprint, CwVec3 point);
/* Smooth noise that turns and moves with it, scaled by its roughness. */
double cw_imprint_noise(const CwImprint *imprint, CwVec3 point, double wavelength);
/* 0 at its centre and 1 at its ragged edge, which is within its radius. */
double cw_imprint_outward(const CwImprint *imprint, CwVec3 point);
/* Half its width, but enough for the cells along its curve to join up. */
double cw_imprint_half_width(const CwImprint *imprint);

typedef struct {
  double bottom, top;
} CwLayer;

/* A span of the imprint's materials, or else the ground's, with heights from a function of each
 * corner. Where the top is under the bottom it thins to nothing. */
typedef CwLayer (*CwLayerAt)(const CwImprint *imprint, const CwImprintCell *spot, CwVec3 corner);
CwSpan cw_imprint_mould(const CwImprint *imprint, const CwImprintCell *spot, CwLayerAt layer_at);
/* Fills or carves, as its blend says. */
void cw_imprint_lay(const CwImprint *imprint, const CwSpan *span, CwStack *stack);
/* Carves, and gives the floor that this leaves a material, unless that is 0. */
void cw_hollow_out(CwStack *stack, const CwSpan *hole, GQuark floor);

G_END_DECLS
