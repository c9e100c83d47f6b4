/* The overlay's views, and what its colours, as 0xRRGGBBAA, mean in each. */
#pragma once

#include "base/color.h"
#include "schema/fields.h"

G_BEGIN_DECLS

typedef enum {
  CW_NAV_VIEW_AREAS, /* the navmesh as it is normally shown */
  CW_NAV_VIEW_ISLANDS,
  CW_NAV_VIEW_REJECTED,
  CW_NAV_VIEW_COVER,
  CW_NAV_VIEW_EXPOSURE,
  CW_NAV_VIEW_VOXELS,
  CW_NAV_VIEW_WALKABLE,
  CW_NAV_VIEW_REGIONS,
  CW_NAV_VIEW_CONTOURS,
  CW_NAV_VIEW_POLYGONS,
  CW_NAV_VIEW_DETAIL,
  CW_NAV_VIEW_TILES,
} CwNavView;

/* In the order of CwNavView. */
extern const CwChoice cw_nav_views[];

#define CW_COLOR_CLOSED_DOOR 0xe5484db0U
#define CW_COLOR_PRUNED 0x30343c70U
#define CW_COLOR_VOXEL_FLOOR 0xa9cbe0ffU
#define CW_COLOR_VOXEL_OTHER 0x7d838cffU
#define CW_COLOR_ERODED 0xffffff90U
#define CW_COLOR_RAW_CONTOUR 0xffffffa0U
#define CW_COLOR_LOW_COVER 0xffc53dffU
#define CW_COLOR_HIGH_COVER 0x8e4ec6ffU
#define CW_COLOR_PEEK 0xffffffffU
#define CW_COLOR_SIGHT_LINE 0xffffffffU

/* From a faint blue at 0 through yellow to red at 1. */
CwColor cw_heat_color(double fraction);
/* From green at a quarter of a millisecond to red at sixteen. */
CwColor cw_bake_time_color(double milliseconds);

typedef struct {
  const char *label; /* translated */
  CwColor color;
} CwLegendEntry;

/* An array of CwLegendEntry. */
GArray *cw_nav_view_legend(CwNavView view);
/* One translated sentence on what the view shows. */
const char *cw_nav_view_help(CwNavView view);

G_END_DECLS
