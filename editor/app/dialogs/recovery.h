/* What happens behind the editor's back: crashes, and files that change on disk. */
#pragma once

#include "app/widgets/window.h"

/* Offers back what a crash left unsaved. */
void cw_offer_recovery(CwWindow *window);
/* A timeout's function: reloads changed assets, and asks if the level's own file has changed. */
gboolean cw_watch_files(void *window);
