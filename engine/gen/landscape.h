/* A world before its features: the `world` definition, its fields and its rules. Immutable and a
 * counted reference, so any thread may read one. */
#pragma once

#include "gen/field.h"
#include "world/catalog.h"

G_BEGIN_DECLS

#define CW_MAX_CRUMPLE 4.0

/* The fields that the generator reads. Any other is the user's own, for rules. */
typedef enum {
  CW_LAND_HEIGHT,
  CW_LAND_ROUGHNESS,
  CW_LAND_CRUMPLE,
  CW_LAND_MOISTURE,
  CW_LAND_CLIFFS,
  CW_LAND_COLUMNS,
  CW_LAND_HOLLOW,
  CW_LAND_FIELDS,
} CwLandField;

/* Their names, with what each does as its label. */
extern const CwChoice cw_land_fields[];

typedef struct {
  CwPlane plane;
  uint64_t seed;
  uint64_t stamp;    /* of all but what is painted */
  GPtrArray *fields; /* CwWorldField: by CwLandField, then the user's */
  GArray *rules;
  GQuark material, rock, sea; /* `sea` may be 0 */
  double sea_level, shore, terrace, cave_floor, floor;
  CwBox extent; /* from the floor to the highest that the ground can be */
  CwValue *made_from[3];
} CwLandscape;

/* The ground in one cell, as the landscape and then each feature leaves it. */
typedef struct {
  CwSite site;
  double base, height; /* before and after features */
  double water;        /* -INFINITY for none */
  double crumple;
  GQuark top, side; /* 0 leaves them to the rules */
  bool level;       /* the top is flat, whatever its neighbours do */
  bool cleared;     /* nothing grows or overhangs */
  bool paved;       /* by a road */
} CwSoil;

/* NULL if the catalog has no world. `previous`, which may be NULL, is shared if nothing differs. */
CwLandscape *cw_landscape_new(const CwCatalog *catalog, CwGrid grid, CwLandscape *previous);
/* The little that features ask of one in a level that has no world. It is no counted reference. */
CwLandscape cw_landscape_for_plain(CwGrid grid);
void cw_landscape_unref(CwLandscape *landscape);

/* NULL if there is none. */
const CwWorldField *cw_landscape_field(const CwLandscape *landscape, const char *name);
double cw_landscape_value(const CwLandscape *landscape, CwLandField field, const CwSite *site);
bool cw_landscape_holds(const CwLandscape *landscape, CwCell cell);
CwSoil cw_landscape_soil(const CwLandscape *landscape, CwCell cell);
/* Fills in the materials that are still 0. `gradient` is the rise in a metre. */
void cw_landscape_cover(const CwLandscape *landscape, CwSoil *soil, double gradient);

/* The level of the poles of a `world` definition, or 0. */
int cw_world_poles(const CwValue *world, const CwGrid *grid);
/* The region that it asks for or gets by default, cut down to what fits; `cut` says if it was. */
CwBox cw_world_region(const CwValue *world, const CwGrid *grid, bool *cut);

/* 0 up to 0, 1 from 1, and a smooth step between. */
static inline double cw_smooth_step(double fraction) {
  fraction = CLAMP(fraction, 0, 1);
  return fraction * fraction * (3 - 2 * fraction);
}
static inline double cw_interpolate(double from, double to, double fraction) {
  return from + (to - from) * fraction;
}
/* 0 for no name. */
GQuark cw_material_named(const CwValue *values, const char *field);

G_END_DECLS
