/* The Play page: how a run begins, the network, what it costs, and the recording. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_play_page;
