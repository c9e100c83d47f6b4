/* One or two weapons at a distance: their patterns on a target, and curves against distance. */
#pragma once

#include "charts/ink.h"
#include "sim/weapons/spread.h"

#define CW_CURVE_POINTS 80

/* Starts zeroed. Set the last five freely. */
typedef struct {
  CwSpread *spreads[2]; /* the second may be NULL */
  double horizon;
  CwSpreadResult curves[2][CW_CURVE_POINTS];
  const char *npc; /* the type that the next load aims at; NULL or "" for the default player */
  bool is_alt; /* the next load is of the second trigger, for the other weapon too if it has one */
  double distance;
  int index;
  bool heat; /* all the patterns at once */
} CwSheet;

/* `other` may be NULL. Fails for an unknown weapon, or as cw_spread_new() does. */
bool cw_sheet_load(CwSheet *sheet, const CwCatalog *catalog, const char *weapon, const char *other,
                   double pitch, GError **error);
void cw_sheet_clear(CwSheet *sheet);
static inline int cw_sheet_count(const CwSheet *sheet) {
  return (sheet->spreads[0] != NULL) + (sheet->spreads[1] != NULL);
}
/* The distance of a point of the curves. */
static inline double cw_sheet_distance(const CwSheet *sheet, int point) {
  return sheet->horizon * (point + 1) / CW_CURVE_POINTS;
}

void cw_sheet_draw(const CwSheet *sheet, CwInk ink, double width, double height);
/* Its parts: one weapon's target, and the curves of both. */
void cw_sheet_draw_target(const CwSheet *sheet, CwInk ink, int which, CwRect area);
void cw_sheet_draw_curves(const CwSheet *sheet, CwInk ink, CwRect area);
/* For a pixel of the whole sheet: the angles of a pellet of the first weapon that lands there. */
bool cw_sheet_angles_at(const CwSheet *sheet, double width, double height, double x, double y,
                        CwPellet *pellet);

/* By its extension: a PNG of the sheet, or a CSV of every pellet or, with `curves`, of those. */
bool cw_sheet_save(const CwSheet *sheet, const char *path, bool curves, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CwSheet, cw_sheet_clear)
