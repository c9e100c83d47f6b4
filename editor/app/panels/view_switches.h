/* The corner of the viewport: views, overlays, the working height and the cut-away. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_view_switches;
