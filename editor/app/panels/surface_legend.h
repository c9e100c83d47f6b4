/* What the colours of the surfaces' overlay mean. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_surface_legend;
