#include "nav/diagnose/reasons.h"

const CwReasonInfo cw_reasons[CW_REASONS] = {
    {"walkable", N_("Walkable"), 0x19b5feff},
    {"no_ground", N_("No ground"), 0x9aa0a6ff},
    {"inside_solid", N_("Inside a solid"), 0x9aa0a6ff},
    {"slope", N_("Too steep"), 0xf0362fff},
    {"step", N_("Step too high"), 0xff8c1aff},
    {"headroom", N_("Too little headroom"), 0xa03cf0ff},
    {"clearance", N_("Too near an edge"), 0xffe14dff},
    {"small_island", N_("Small or pruned island"), 0xff6ec7ff},
    {"blocked_area", N_("Blocked"), 0x30343cff},
};
