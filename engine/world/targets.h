/* The entities that a part names in its target fields. Any thread may call. */
#pragma once

#include "world/level.h"

G_BEGIN_DECLS

/* Whether a type has a target field, or can be named in one. */
bool cw_type_is_wired(const CwEntityType *type);
/* The field in which one type can name another, or with NULL any; NULL if there is none. */
const CwField *cw_target_field(const CwEntityType *from, const CwEntityType *to);
/* Whether `from` names `to`. */
bool cw_part_targets(const CwPart *from, const CwPart *to);

G_END_DECLS
