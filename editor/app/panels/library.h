/* The library: every definition that the level can use, as a grid of pictures. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_library;
