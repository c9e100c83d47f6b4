/* What bots make of the level: win rates, deaths, exploration, promises of play and sweeps. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_bots_page;
