/* What a merge could not decide. */
#include "base/size_limits.h"
#include "schema/schemas.h"

static const CwField conflict_fields[] = {
    {"of", CW_FIELD_TEXT, N_("Of"), N_("entity, cells, settings or a kind of definition"),
     .required = true},
    {"subject", CW_FIELD_TEXT, N_("Subject"), N_("The definition's name")},
    {"entity", CW_FIELD_INTEGER, N_("Entity"), N_("The entity's id"), NULL, 1,
     CW_MAX_ID - CW_MAX_ENTITIES},
    {"whole", CW_FIELD_BOOL, N_("Whole"), N_("Theirs is all of it; with none, they removed it")},
    {"renamed", CW_FIELD_TEXT, N_("Renamed"), N_("The name that they gave the definition")},
    {"theirs", CW_FIELD_MAP, N_("Theirs"), N_("Their version of the fields or cells that differ")},
    {"paths", CW_FIELD_LIST, N_("Paths"), N_("Those of their fields that name files")},
    {NULL},
};

const CwSchema cw_conflict_schema = {"conflict", N_("Conflict"),
                                     N_("Two versions of one thing, after a merge"),
                                     conflict_fields, .since = 2};
