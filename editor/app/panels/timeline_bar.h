/* A slider along the play-test's run, with a mark for what happened when. */
#pragma once

#include "app/widgets/widgets.h"
#include "play/playtest.h"

GtkWidget *cw_timeline_bar_new(CwPlaytest *playtest);
