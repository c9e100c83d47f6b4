/* Layers, groups and entities, with a search. Choosing a layer makes new entities go on it. */
#pragma once

#include "app/widgets/panel.h"

extern const CwPanelInfo cw_outliner;
