/* What the pointer is over, with no toolkit in it. */
#pragma once

#include "present/camera.h"
#include "world/ray.h"

typedef enum {
  CW_SHIFT = 1 << 0,
  CW_CONTROL = 1 << 1,
} CwModifiers;

typedef enum {
  CW_OVER_NOTHING, /* the sky, or outside the viewport */
  CW_OVER_PLANE,   /* the working plane */
  CW_OVER_TERRAIN,
  CW_OVER_CUT, /* the cap where the cut-away plane passes through a span */
  CW_OVER_ENTITY,
} CwOver;

typedef struct {
  double x, y; /* in pixels */
  unsigned modifiers;
  int clicks; /* 2 for a double click */
  CwRay ray;
  CwOver over;
  CwHit hit;  /* its point and its face's cell are set unless it is over nothing */
  CwId owner; /* the entity that it is over, or whose structure that terrain is; or 0 */
} CwPointer;

/* Over the working height: enough to see a storey's walls, and below its ceiling. */
#define CW_CUT_ABOVE_FLOOR 2.0

typedef struct {
  double working_height;
  double cut_height; /* INFINITY for no cut */
  bool on_plane; /* tools that don't pick objects stay on the working plane, whatever is in front */
} CwPlanes;

/* Works out `over` and `hit` from the ray. */
void cw_pointer_pick(CwPointer *pointer, const CwLevel *level, const CwPlanes *planes,
                     unsigned mask);
/* The pointer as it is over a level plane at that height. */
CwPointer cw_pointer_at_height(const CwPointer *pointer, const CwGrid *grid, double height);
/* Where the pointer is along a line, in lengths of `axis` from `origin`. */
double cw_pointer_along(const CwPointer *pointer, CwVec3 origin, CwVec3 axis);
/* The metres by which a point has been dragged up since `pressed`. This works from straight above
 * too. */
double cw_pointer_rise(const CwPointer *pointer, const CwPointer *pressed, const CwCamera *camera);

/* The span that it is over, or NULL. */
const CwSpan *cw_pointer_span(const CwPointer *pointer, const CwLevel *level);
bool cw_pointer_on_face(const CwPointer *pointer, CwFaceKind kind);
/* The centre of its cell, at the height of the face's centre, or of the point on a wall. */
CwVec3 cw_pointer_centre(const CwPointer *pointer, const CwLevel *level);
/* The cell in front of the wall that it is over; otherwise its own. */
CwCell cw_pointer_open_cell(const CwPointer *pointer, const CwGrid *grid);
/* The height of the floor at the foot of that wall; false if there is none. */
bool cw_pointer_wall_foot(const CwPointer *pointer, const CwLevel *level, double *height);

/* In the order of cw_snap_choices. */
typedef enum {
  CW_SNAP_OFF,
  CW_SNAP_CELLS,
  CW_SNAP_EDGES, /* corners and the middles of edges */
} CwSnap;

extern const CwChoice cw_snap_choices[];

/* Changes only x and z. */
CwVec3 cw_snap_point(const CwGrid *grid, CwSnap snap, CwVec3 point);
/* A step of 0 rounds to a thousandth. */
double cw_snap_number(double number, double step);
