/* Under the viewport: a line that counts the problems, and opens to list them. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_problems;
