#include "base/base.h"

G_DEFINE_QUARK(causeway, cw_error)
