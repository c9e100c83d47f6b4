/* The bar that floats over the viewport during a play-test. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_play_bar;
