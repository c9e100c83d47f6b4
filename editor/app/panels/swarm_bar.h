/* The bar that floats over a swarm preview. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_swarm_bar;
