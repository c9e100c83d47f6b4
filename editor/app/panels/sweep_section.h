/* Sweeps one number of the level, charts the win rate against it, and seeks a value for a target.
 */
#pragma once

#include "app/widgets/window.h"

GtkWidget *cw_sweep_section_new(CwWorkbench *workbench);
