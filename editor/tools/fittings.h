/* Hanging a kit's torches, banners and shelves on walls. */
#pragma once

#include "workbench/pointer.h"

/* Poses a prop with its back to the wall that the pointer is over, whether that is of terrain or a
 * model. False, with nothing done, for any other face, and for built-in art. */
bool cw_fit_to_wall(CwValue *thing, const CwLevel *level, const CwPointer *pointer, bool snaps);
