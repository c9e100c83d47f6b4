/* The steps that can be undone and redone. Choosing one goes there. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_history_page;
