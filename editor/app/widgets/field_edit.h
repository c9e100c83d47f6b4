/* How a control reports what the user entered. */
#pragma once

#include "app/widgets/toolkit.h"
#include "world/level.h"

/* The axis that is reported for a field that isn't three numbers. */
#define CW_WHOLE_VALUE (-1)

/* `value` is checked and borrowed; NULL asks for the default. With an `axis`, only that one of its
 * three numbers was changed. */
typedef void (*CwFieldEdited)(const CwField *field, const CwValue *value, int axis, void *data);
