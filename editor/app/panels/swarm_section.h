/* The swarm's part of the Play page. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_swarm_section;
