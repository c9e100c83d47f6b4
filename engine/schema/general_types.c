/* The entity types that do nothing by themselves. */
#include "schema/entity_type.h"

static const CwField prop_fields[] = {
    {"model", CW_FIELD_REFERENCE, N_("Model"),
     N_("Its mesh, collision shape and part in navigation"), .refers_to = "model",
     .required = true},
    CW_EMITTER_FIELD,
    {NULL},
};

static const CwField prefab_fields[] = {
    {"prefab", CW_FIELD_REFERENCE, N_("Prefab"), N_("The source that it follows"),
     .refers_to = "prefab", .required = true},
    CW_EMITTER_FIELD,
    {NULL},
};

static const CwField no_fields[] = {{NULL}};

const CwEntityType cw_prop_type = {{"prop", N_("Prop"), N_("A model in the level"), prop_fields},
                                   .icon = "cw-volume-symbolic",
                                   CW_TRAIT_SCENERY};

const CwEntityType cw_prefab_type = {
    {"prefab", N_("Prefab instance"), N_("A prefab in the level"), prefab_fields},
    "marker_point",
    "cw-group-symbolic"};

const CwEntityType cw_point_type = {
    {"point", N_("Point"), N_("A named place, for the game to find"), no_fields}, "marker_point"};
