/* What the pointer is over, what the buttons do now, and the progress of jobs. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_status_line;
