/* Draws cover points and exposure. */
#pragma once

#include "base/debug_draw.h"
#include "nav/diagnose/exposure.h"
#include "nav/query/cover.h"

G_BEGIN_DECLS

void cw_draw_cover_point(CwDebugDraw *drawing, const CwCoverPoint *point, double agent_height);
CwDebugDraw *cw_draw_exposure(const CwExposure *exposure, double lift);

G_END_DECLS
