/* Props, prefab instances and points. */
#include "schema/entity_type.h"

static const CwField prop_fields[] = {
    {"model", CW_FIELD_REFERENCE, N_("Model"),
     N_("Its mesh, collision shape and part in navigation"), .refers_to = "model",
     .required = true},
    CW_EMITTER_FIELD,
    {"health", CW_FIELD_NUMBER, N_("Health"), N_("The damage that breaks it; with 0 nothing does"),
     "0", 0, 1e6, .since = 2},
    {"hideable", CW_FIELD_BOOL, N_("Hideable"),
     N_("Wires can hide and show it, so it is not baked"), "false", .since = 2},
    {"shown", CW_FIELD_BOOL, N_("Shown"), N_("Off, it is not there until a wire shows it"), "true",
     .since = 2},
    {"clip", CW_FIELD_TEXT, N_("Clip"),
     N_("What it plays in place of its model's idle clip; - means none"), .since = 2},
    {NULL},
};

static const CwPort prop_events[] = {{"broken", N_("%s breaks"), CW_SIGNAL_BROKEN, "logic_break"},
                                     {NULL}};
static const CwPort prop_actions[] = {
    {"hide", N_("hide %s"), CW_SIGNAL_HIDE}, {"show", N_("show %s"), CW_SIGNAL_SHOW}, {NULL}};

static const CwField prefab_fields[] = {
    {"prefab", CW_FIELD_REFERENCE, N_("Prefab"), N_("The source that it follows"),
     .refers_to = "prefab", .required = true},
    CW_EMITTER_FIELD,
    {NULL},
};

static const CwField no_fields[] = {{NULL}};

const CwEntityType cw_prop_type = {{"prop", N_("Prop"), N_("A model in the level"), prop_fields},
                                   .icon = "cw-volume-symbolic",
                                   CW_TRAIT_SCENERY,
                                   .events = prop_events,
                                   .actions = prop_actions};

const CwEntityType cw_live_prop_type = {
    {"prop", N_("Prop"), N_("A model in the level"), prop_fields},
    .icon = "cw-volume-symbolic",
    CW_TRAIT_LIVE,
    CW_ZONE_DOOR,
    .events = prop_events,
    .actions = prop_actions};

const CwEntityType cw_prefab_type = {
    {"prefab", N_("Prefab instance"), N_("A prefab in the level"), prefab_fields},
    "marker_point",
    "cw-group-symbolic"};

const CwEntityType cw_point_type = {
    {"point", N_("Point"), N_("A named place, for the game to find"), no_fields}, "marker_point"};
