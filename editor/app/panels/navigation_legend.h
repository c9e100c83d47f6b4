/* Over the viewport: what the overlay's colours mean, and whether it is out of date. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_navigation_legend;
