/* What the level has one of: its sun and sky, its libraries and its own definitions. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_level_page;
