/* The application: one window for each open level. */
#pragma once

#include "app/widgets/toolkit.h"

AdwApplication *cw_application_new(void);
