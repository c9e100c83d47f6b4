/* The level's generated world: its preset, seed and sea, its tools, its fields and its rules. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_world_page;
