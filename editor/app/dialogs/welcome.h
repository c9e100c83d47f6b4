/* The page of a window that has no level, and the samples that it offers. */
#pragma once

#include "app/widgets/panel.h"

/* It takes no workbench. */
extern const CwPanelInfo cw_welcome;

/* Whether a file is one of the samples, which open as copies. */
bool cw_is_sample(const char *path);
GMenuModel *cw_samples_menu_new(void);
