/* Charts of what bots did. */
#pragma once

#include "charts/ink.h"
#include "document/sweep.h"

/* A share of wins and its interval, on a scale from none to all. */
void cw_draw_wins(CwInk ink, CwRect area, CwEstimate wins);
/* Health against time, with a line for each run that counts. */
void cw_draw_health(CwInk ink, CwRect area, const GArray *trial);
void cw_draw_sweep(CwInk ink, CwRect area, const CwSweep *sweep);
/* As a PNG or a CSV file, by the name's extension. */
bool cw_sweep_save(const CwSweep *sweep, const char *path, GError **error);
