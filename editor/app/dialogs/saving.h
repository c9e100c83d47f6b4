/* Saving, with the questions that keep work from being lost. */
#pragma once

#include "app/widgets/window.h"

void cw_save(CwWindow *window);
void cw_save_as(CwWindow *window);
/* The level's name with another extension. */
char *cw_suggested_name(CwWindow *window, const char *extension);
/* False if the user has to be asked first; the window then closes by itself if they say so. */
bool cw_may_close(CwWindow *window);
