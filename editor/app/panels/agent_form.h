/* All of the chosen agent's settings, with what they come to in whole voxels. */
#pragma once

#include "app/widgets/window.h"

/* The parts of the Navigation page: the agent's settings in sections, and the level's areas. */
GtkWidget *cw_agent_form_new(CwNavigator *navigator);
