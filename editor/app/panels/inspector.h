/* Shows the fields that the selected entities share, or else one definition. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_inspector;
