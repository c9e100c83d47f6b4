/* A clip's waveform, and a sound's gain against distance. */
#pragma once

#include "charts/ink.h"
#include "present/profile.h"

void cw_chart_wave(CwInk ink, CwRect area, const CwWave *wave);

/* The band is the profile's range of gains. `marked` is a distance. */
void cw_chart_falloff(CwInk ink, CwRect area, const CwProfile *profile, double marked);
/* The distance that a pixel of that chart stands for. */
double cw_chart_falloff_distance(CwRect area, const CwProfile *profile, double x);
