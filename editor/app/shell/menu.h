/* All the commands of a window, as its actions, its shortcuts and its main menu. */
#pragma once

#include "app/widgets/actions.h"

extern const CwAction cw_file_actions[], cw_edit_actions[], cw_selection_actions[];
extern const CwAction cw_navigation_actions[], cw_play_actions[], cw_bot_actions[],
    cw_swarm_actions[], cw_effect_actions[];
extern const CwAction cw_view_actions[], cw_height_actions[], cw_bookmark_actions[],
    cw_help_actions[];
extern const CwAction cw_world_actions[];
extern const CwAction cw_team_actions[];

void cw_actions_install(CwWindow *window);
/* Makes the shortcuts and the main menu, with the keys as they are now. */
void cw_actions_bind(CwWindow *window);
