#include "nav/draw/legend.h"

#include "nav/diagnose/why.h"

const CwChoice cw_nav_views[] = {
    {"areas", N_("Navmesh")},
    {"islands", N_("Islands")},
    {"rejected", N_("Rejected ground")},
    {"cover", N_("Cover")},
    {"exposure", N_("Exposure")},
    {"voxels", N_("Voxels")},
    {"walkable", N_("Walkable voxels")},
    {"regions", N_("Regions")},
    {"contours", N_("Contours")},
    {"polygons", N_("Polygons")},
    {"detail", N_("Detail mesh")},
    {"tiles", N_("Tiles and bake times")},
    {NULL},
};

CwColor cw_heat_color(double fraction) {
  static const CwVec3 stops[] = {
      {0.2, 0.35, 0.95}, {0.2, 0.85, 0.8}, {1, 0.85, 0.15}, {0.9, 0.1, 0.1}};
  int stop = MIN((int)(fraction * 3), 2);
  CwVec3 color = cw_mix(stops[stop], stops[stop + 1], fraction * 3 - stop);
  return (CwColor){(float)color.x, (float)color.y, (float)color.z, (float)(0.45 + 0.45 * fraction)};
}

CwColor cw_bake_time_color(double milliseconds) {
  float heat = (float)CLAMP((log2(MAX(milliseconds, 1e-3)) + 2) / 6, 0, 1);
  return (CwColor){MIN(0.2F + 1.6F * heat, 1), MIN(1.7F - 1.5F * heat, 0.85F), 0.3F, 1};
}

static void add(GArray *legend, const char *label, CwColor color) {
  CwLegendEntry entry = {label, color};
  g_array_append_val(legend, entry);
}

GArray *cw_nav_view_legend(CwNavView view) {
  GArray *legend = g_array_new(FALSE, FALSE, sizeof(CwLegendEntry));
  switch (view) {
  case CW_NAV_VIEW_ISLANDS:
    add(legend, _("Closed door"), cw_color(CW_COLOR_CLOSED_DOOR));
    add(legend, _("Pruned"), cw_color(CW_COLOR_PRUNED));
    break;
  case CW_NAV_VIEW_REJECTED:
    for (int reason = CW_REASON_SLOPE; reason < CW_REASONS; reason++)
      add(legend, _(cw_reasons[reason].label), cw_color(cw_reasons[reason].color));
    break;
  case CW_NAV_VIEW_COVER:
    add(legend, _("Low: hides one who crouches"), cw_color(CW_COLOR_LOW_COVER));
    add(legend, _("High: hides one who stands"), cw_color(CW_COLOR_HIGH_COVER));
    add(legend, _("Arrow: the side to peek"), cw_color(CW_COLOR_PEEK));
    break;
  case CW_NAV_VIEW_EXPOSURE:
    add(legend, _("Hidden"), cw_heat_color(0));
    add(legend, _("Seen by a third"), cw_heat_color(1.0 / 3));
    add(legend, _("Seen by two thirds"), cw_heat_color(2.0 / 3));
    add(legend, _("Seen by all"), cw_heat_color(1));
    add(legend, _("Longest sight lines"), cw_color(CW_COLOR_SIGHT_LINE));
    break;
  case CW_NAV_VIEW_VOXELS:
    add(legend, _("Could be a floor"), cw_color(CW_COLOR_VOXEL_FLOOR));
    add(legend, _("Can't be stood on"), cw_color(CW_COLOR_VOXEL_OTHER));
    break;
  case CW_NAV_VIEW_WALKABLE:
    add(legend, _("Walkable"), cw_color(cw_reasons[CW_REASON_NONE].color));
    add(legend, _("Within the radius of an edge"), cw_color(CW_COLOR_ERODED));
    break;
  case CW_NAV_VIEW_CONTOURS:
    add(legend, _("Before simplifying"), cw_color(CW_COLOR_RAW_CONTOUR));
    break;
  case CW_NAV_VIEW_TILES:
    add(legend, _("0.25 ms or less"), cw_bake_time_color(0.25));
    add(legend, _("2 ms"), cw_bake_time_color(2));
    add(legend, _("16 ms or more"), cw_bake_time_color(16));
    break;
  default:
    break;
  }
  return legend;
}

const char *cw_nav_view_help(CwNavView view) {
  static const char *const helps[] = {
      [CW_NAV_VIEW_AREAS] = N_("Where the agent can walk, in the colours of the areas."),
      [CW_NAV_VIEW_ISLANDS] = N_("Ground of one colour is connected."),
      [CW_NAV_VIEW_REJECTED] = N_("Why ground is left out."),
      [CW_NAV_VIEW_COVER] = N_("Where those who shoot can shelter."),
      [CW_NAV_VIEW_EXPOSURE] = N_("Seen from the selected spawners, or else from everywhere."),
      [CW_NAV_VIEW_VOXELS] = N_("The tops of the level's voxels."),
      [CW_NAV_VIEW_WALKABLE] = N_("What is left after slopes, steps and ceilings."),
      [CW_NAV_VIEW_REGIONS] = N_("Each colour is a piece that is outlined alone."),
      [CW_NAV_VIEW_CONTOURS] = N_("Each region's outline, in its colour."),
      [CW_NAV_VIEW_POLYGONS] = N_("The convex pieces that paths go through."),
      [CW_NAV_VIEW_DETAIL] = N_("The triangles that give each polygon its heights."),
      [CW_NAV_VIEW_TILES] = N_("How long each tile took to bake."),
  };
  return _(helps[view]);
}
