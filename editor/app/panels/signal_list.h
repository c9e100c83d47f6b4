/* In a pause: the wires that have fired, latest first. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_signal_list;
