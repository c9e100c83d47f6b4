/* The shooter that cw_shooter_tool stands in a workbench's level. */
#pragma once

#include "tools/coverage.h"
#include "tools/workbench.h"

/* What its overlay of expected damage shows; it has no spots while there is none. */
const CwCoverage *cw_shooter_coverage(CwWorkbench *workbench);
