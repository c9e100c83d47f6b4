/* Chooses the storey that is worked on, and adds, names and raises storeys. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_storey_switcher;
