/* What all of the window needs. Everything in editor/app is for the main thread. */
#pragma once

#include "base/base.h"

#include <adwaita.h>

#define CW_APPLICATION_ID "org.causeway.Editor"
#define CW_RESOURCES "/org/causeway/Editor/"
