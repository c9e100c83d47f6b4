/* The built-in entity types that don't concern navigation. */
#include "world/schemas.h"

const CwField cw_entity_fields[] = {
    {"type", CW_FIELD_TEXT, N_("Type"), N_("What kind of thing it is"), .required = true},
    {"name", CW_FIELD_TEXT, N_("Name"), N_("What the outliner and the game call it"), ""},
    {"at", CW_FIELD_POINT, N_("Position"), N_("Where it stands"), "0,0,0", .unit = "m"},
    {"yaw", CW_FIELD_NUMBER, N_("Yaw"),
     N_("0 faces -Z; it grows counter-clockwise seen from above"), "0", -3600, 3600, "°"},
    {"pitch", CW_FIELD_NUMBER, N_("Pitch"), N_("How far its front tilts up"), "0", -3600, 3600,
     "°"},
    {"roll", CW_FIELD_NUMBER, N_("Roll"), N_("How far it leans to its left"), "0", -3600, 3600,
     "°"},
    {"scale", CW_FIELD_VECTOR, N_("Scale"), N_("Its size along its own axes"), "1", 0.001, 1000},
    {"layer", CW_FIELD_REFERENCE, N_("Layer"), N_("The layer that it is on"), "",
     .refers_to = "layer"},
    {"group", CW_FIELD_REFERENCE, N_("Group"), N_("The group that it belongs to"), "",
     .refers_to = "group"},
    CW_TILED_FIELD,
    {"properties", CW_FIELD_MAP, N_("Properties"), N_("Your own values, for the game to read")},
    {NULL},
};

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

static const CwField light_fields[] = {
    {"color", CW_FIELD_COLOR, N_("Colour"), N_("The colour of its light"), "#ffb866"},
    {"intensity", CW_FIELD_NUMBER, N_("Strength"), N_("1 is about as bright as the sun, close by"),
     "1.5", 0, 50},
    {"range", CW_FIELD_NUMBER, N_("Range"), N_("Where its light ends"), "7", 0.1, 200, "m"},
    {NULL},
};

static const CwField no_fields[] = {{NULL}};

const CwEntityType *const cw_general_entity_types[] = {
    &(const CwEntityType){{"prop", N_("Prop"), N_("A model in the level"), prop_fields}},
    &(const CwEntityType){
        {"prefab", N_("Prefab instance"), N_("A prefab in the level"), prefab_fields},
        "marker_point"},
    &(const CwEntityType){
        {"player_start", N_("Player start"), N_("Where the player begins"), cw_player_start_fields},
        "marker_start"},
    &(const CwEntityType){
        {"dummy", N_("Target dummy"), N_("Shows the damage that it is dealt"), cw_dummy_fields},
        "dummy"},
    &(const CwEntityType){
        {"pickup", N_("Pickup"), N_("Health, ammunition or a weapon"), cw_pickup_fields},
        "pickup_health"},
    &(const CwEntityType){{"spawner", N_("Spawner"), N_("Where NPCs appear"), cw_spawner_fields},
                          "marker_spawner"},
    &(const CwEntityType){{"patrol", N_("Patrol route"),
                           N_("What a spawner's NPCs walk while they wait"), cw_patrol_fields},
                          "marker_patrol"},
    &(const CwEntityType){
        {"trigger", N_("Trigger"),
         N_("A box that wakes spawners and opens doors when the player enters it"),
         cw_trigger_fields},
        "marker_trigger"},
    &cw_feature_type,
    &(const CwEntityType){{"light", N_("Point light"), N_("Lights what is near it"), light_fields},
                          "marker_light"},
    &(const CwEntityType){
        {"emitter", N_("Standing emitter"), N_("Fire, smoke or spray"), cw_standing_emitter_fields},
        "marker_emitter"},
    &(const CwEntityType){
        {"sound", N_("Sound source"), N_("A sound that keeps its place"), cw_sound_source_fields},
        "marker_sound"},
    &(const CwEntityType){{"sound_zone", N_("Sound zone"),
                           N_("A box with its own ambience and reverb"), cw_sound_zone_fields},
                          "marker_zone"},
    &(const CwEntityType){
        {"point", N_("Point"), N_("A named place, for the game to find"), no_fields},
        "marker_point"},
    NULL,
};

const CwEntityType *cw_builtin_entity_type(const char *name) {
  const CwEntityType *const *tables[] = {cw_general_entity_types, cw_navigation_entity_types};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const CwEntityType *const *type = tables[i]; *type; type++)
      if (g_str_equal((*type)->schema.name, name))
        return *type;
  return NULL;
}
