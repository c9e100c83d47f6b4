/* A field is a value that varies over a world: a mean, noise, and amounts painted at platter
 * centres. All of it gives the same bits on any machine. Immutable, so any thread may read one. */
#pragma once

#include "base/value.h"
#include "world/level.h"
#include "world/platter.h"

G_BEGIN_DECLS

/* Where noise is read. On a closed world its axes are the wrap vectors, so that noise repeats. */
typedef struct {
  CwGrid grid;
  int poles;
  double lap;        /* the length of a wrap vector; 0 for an open world */
  CwVec3 u_of, v_of; /* a dot product with these gives a point's place along each axis */
} CwPlane;

/* A cell on the first lap. */
typedef struct {
  CwCell cell;
  CwVec3 centre;
  double u, v; /* in metres, along axes 60 degrees apart */
} CwSite;

CwPlane cw_plane(CwGrid grid, int poles);
CwSite cw_plane_site(const CwPlane *plane, CwCell cell);
/* Smooth, and from -1 to 1. */
double cw_plane_noise(const CwPlane *plane, const CwSite *site, uint64_t seed, double wavelength);

typedef struct {
  char *name;
  uint64_t seed;
  double mean, variation, wavelength, ridges;
  int detail;
  double least, most;                    /* it stays between these */
  CwTree painted[CW_PLATTER_LEVELS + 1]; /* the key of a centre cell -> double */
} CwWorldField;

/* `values` are those of a `field` definition, or NULL for a field that is 0 everywhere. */
CwWorldField *cw_world_field_new(const CwPlane *plane, const char *name, const CwValue *values,
                                 uint64_t seed);
void cw_world_field_free(CwWorldField *field);
double cw_world_field_at(const CwWorldField *field, const CwPlane *plane, const CwSite *site);
/* Appends a CwInfluence for each painted amount. */
void cw_world_field_add_influences(const CwWorldField *field, GArray *influences);

G_END_DECLS
