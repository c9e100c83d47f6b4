/* The card that a win or a loss ends with. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_ending_card;
