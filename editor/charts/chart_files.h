/* Charts and their figures as files. */
#pragma once

#include "base/base.h"
#include "charts/ink.h"

typedef void (*CwChartDraw)(CwInk ink, CwRect area, const void *data);

/* As a PNG file, on white and at twice the size. The error for another name offers .csv too. */
bool cw_ink_save(const char *path, CwRect area, CwChartDraw draw, const void *data, GError **error);
/* What is endless or unknown is blank. */
void cw_append_csv_row(GString *text, const char *name, const double *numbers, size_t count);
