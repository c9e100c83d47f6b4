/* What differs from the version that the level is compared with, and what follows from it. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_comparison_card;
