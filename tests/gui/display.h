/* An X server and a window manager that live as long as the test program. */
#pragma once

/* Sets the environment for GTK too. */
void cw_display_start(void);
