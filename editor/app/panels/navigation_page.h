/* The Navigation page: which agent is baked and how, what that costs and what came of it. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_navigation_page;
