#include "schema/schemas.h"

#include "base/text.h"

const CwField cw_level_fields[] = {
    {"title", CW_FIELD_TEXT, N_("Title"), N_("What a game calls this level"), ""},
    {"sun_yaw", CW_FIELD_NUMBER, N_("Sun bearing"), N_("The yaw at which one faces the sun"), "165",
     -360, 360, "°"},
    {"sun_height", CW_FIELD_NUMBER, N_("Sun height"), N_("The sun's angle over the horizon"), "42",
     2, 90, "°"},
    {"sun_color", CW_FIELD_COLOR, N_("Sun colour"), N_("The colour of direct light"), "#fff1d6"},
    {"sun_intensity", CW_FIELD_NUMBER, N_("Sun strength"), N_("0 is night, 1 a clear day"), "1", 0,
     4},
    {"sky_color", CW_FIELD_COLOR, N_("Sky colour"), N_("Overhead, and the tint of shadows"),
     "#6fa5e0"},
    {"horizon_color", CW_FIELD_COLOR, N_("Horizon colour"), N_("Where the sky meets the haze"),
     "#dce9f2"},
    {"ambient", CW_FIELD_NUMBER, N_("Sky light"), N_("How bright the shadows are"), "1", 0, 4},
    {"sky", CW_FIELD_REFERENCE, N_("Sky image"),
     N_("A material whose texture is a panorama, twice as wide as it is high"),
     .refers_to = "material", .since = 2},
    {"fog", CW_FIELD_NUMBER, N_("Fog"), N_("The distance at which fog hides half; 0 is none"), NULL,
     0, 100000, "m", .since = 2},
    {"fog_color", CW_FIELD_COLOR, N_("Fog colour"), N_("Until it is set, that of the horizon"),
     .since = 2},
    {"kill_height", CW_FIELD_NUMBER, N_("Kill height"), N_("A player who falls below it dies"),
     "-100", -1000, 512, "m"},
    {"emitter", CW_FIELD_REFERENCE, N_("Impact emitter"),
     N_("The effect of a hit where neither object nor material has one"), "dirt_puff",
     .refers_to = "emitter"},
    {"ambience", CW_FIELD_REFERENCE, N_("Ambience"),
     N_("What is heard all round, outside sound zones"), "", .refers_to = "sound"},
    {"reverb", CW_FIELD_CHOICE, N_("Reverb"), N_("How sounds ring outside sound zones"), "open",
     .choices = cw_reverbs},
    {"promise_skill", CW_FIELD_REFERENCE, N_("Skill"),
     N_("The bot that the promised win rate is about"), .refers_to = "skill",
     .unset = N_("average"), .since = 2},
    {"promise_wins_from", CW_FIELD_NUMBER, N_("Wins at least"),
     N_("The level promises that the bot wins this often"), NULL, 0, 100, "%", .since = 2},
    {"promise_wins_to", CW_FIELD_NUMBER, N_("Wins at most"),
     N_("The level promises that the bot wins no more often"), NULL, 0, 100, "%", .since = 2},
    {"promise_no_escapes", CW_FIELD_BOOL, N_("No escapes"),
     N_("The level promises that a player can't leave the world"), .since = 2},
    {"promise_no_traps", CW_FIELD_BOOL, N_("No traps"),
     N_("The level promises that every place has a way out"), .since = 2},
    {"promise_no_skips", CW_FIELD_BOOL, N_("No skips"),
     N_("The level promises that there is no way round its locked doors"), .since = 2},
    CW_TILED_FIELD,
    {"properties", CW_FIELD_MAP, N_("Properties"), N_("Your own values, for the game to read")},
    {NULL},
};

const CwField cw_definition_fields[] = {
    {"base", CW_FIELD_TEXT, N_("Based on"),
     N_("The definition that supplies the fields left unset")},
    {"folder", CW_FIELD_TEXT, N_("Folder"), N_("Where the library lists it, as in dungeon/walls"),
     .since = 2},
    {"tags", CW_FIELD_TEXT, N_("Tags"),
     N_("Words that the library finds it by, separated by commas"), .since = 2},
    {"properties", CW_FIELD_MAP, N_("Properties"), N_("Your own values, for the game to read")},
    {NULL},
};

static const CwChoice footsteps[] = {
    {"soft", N_("Soft")}, {"hard", N_("Hard")}, {"metal", N_("Metal")},
    {"wood", N_("Wood")}, {"snow", N_("Snow")}, {NULL},
};

static const CwChoice borders[] = {
    {"automatic", N_("Automatic")}, {"blended", N_("Blended")}, {"crisp", N_("Crisp")}, {NULL}};

static const CwField material_fields[] = {
    {"color", CW_FIELD_COLOR, N_("Colour"),
     N_("Multiplies the texture; with alpha, one sees through"), "#ffffff"},
    {"texture", CW_FIELD_FILE, N_("Texture"), N_("An image that repeats over the faces"), ""},
    {"texture_size", CW_FIELD_NUMBER, N_("Texture size"), N_("The distance that one repeat covers"),
     "2", 0.05, 256, "m"},
    {"per_cell", CW_FIELD_BOOL, N_("Fit to cells"),
     N_("Each top shows the whole texture once, as a tile"), "false"},
    {"border", CW_FIELD_CHOICE, N_("Border"),
     N_("Two grounds blend where both allow it. Automatic: what is soft underfoot does"),
     .choices = borders, .since = 2},
    {"crop", CW_FIELD_MAP, N_("Crop"), N_("The part of the image that is the texture")},
    CW_TILED_FIELD,
    {"cutout", CW_FIELD_BOOL, N_("Cut out"), N_("Where the texture is clear, there is a hole"),
     "false"},
    {"liquid", CW_FIELD_BOOL, N_("Liquid"), N_("Bodies wade and swim through it"), "false"},
    {"side", CW_FIELD_REFERENCE, N_("Walls"),
     N_("The material for the walls of new terrain; none means the same"), "",
     .refers_to = "material", .unset = N_("The same")},
    {"footstep", CW_FIELD_CHOICE, N_("Footsteps"), N_("How it sounds underfoot"), "hard",
     .choices = footsteps},
    {"emitter", CW_FIELD_REFERENCE, N_("Impact emitter"),
     N_("The effect of a hit, in place of the level's"), "", .refers_to = "emitter",
     .unset = N_("Automatic")},
    {"area", CW_FIELD_REFERENCE, N_("Navigation area"), N_("The area that its tops belong to"), "",
     .refers_to = "area"},
    {NULL},
};

static const CwField visibility_fields[] = {
    {"hidden", CW_FIELD_BOOL, N_("Hidden"),
     N_("Its objects are not drawn, but are still baked and exported"), "false"},
    {"isolated", CW_FIELD_BOOL, N_("Isolated"),
     N_("Only the objects of isolated layers and groups are drawn"), "false"},
    {"locked", CW_FIELD_BOOL, N_("Locked"), N_("Its objects can't be picked in the viewport"),
     "false"},
    {NULL},
};

static const CwField prefab_fields[] = {
    {"entities", CW_FIELD_LIST, N_("Members"), N_("The entities in it, placed round its origin"),
     "[]"},
    {NULL},
};

static const CwField entity_type_fields[] = {
    {"help", CW_FIELD_TEXT, N_("Description"), N_("What it is for"), ""},
    {"marker", CW_FIELD_REFERENCE, N_("Marker"), N_("The model that shows it in the editor"),
     "marker_point", .refers_to = "model"},
    {"fields", CW_FIELD_LIST, N_("Fields"), N_("What each entity of this type holds"), "[]"},
    {"events", CW_FIELD_TEXT, N_("Events"),
     N_("What wires can lead from, separated by commas; your game emits them"), .since = 2},
    {"actions", CW_FIELD_TEXT, N_("Actions"),
     N_("What wires can lead to, separated by commas; your game is told of them"), .since = 2},
    {NULL},
};

const CwChoice cw_declared_kinds[] = {
    {"number", N_("Number")},        {"integer", N_("Whole number")},
    {"bool", N_("On or off")},       {"text", N_("Text")},
    {"choice", N_("Choice")},        {"color", N_("Colour")},
    {"reference", N_("Definition")}, {"file", N_("File")},
    {"point", N_("Point")},          {"points", N_("Points")},
    {"vector", N_("Vector")},        {NULL},
};

const CwField cw_declared_field_fields[] = {
    {"name", CW_FIELD_TEXT, N_("Name"), N_("The field's key in files"), .required = true},
    {"kind", CW_FIELD_CHOICE, N_("Kind"), N_("What it holds"), "text",
     .choices = cw_declared_kinds},
    {"default", CW_FIELD_TEXT, N_("Default"),
     N_("Its value until it is set, written as in a level file")},
    {"help", CW_FIELD_TEXT, N_("Help"), N_("Its tooltip"), ""},
    {"unit", CW_FIELD_TEXT, N_("Unit"), N_("Shown beside a number"), ""},
    {"min", CW_FIELD_NUMBER, N_("Least"), N_("The lowest number allowed"), "-1e9", -1e9, 1e9},
    {"max", CW_FIELD_NUMBER, N_("Most"), N_("The highest number allowed"), "1e9", -1e9, 1e9},
    {"choices", CW_FIELD_TEXT, N_("Choices"),
     N_("Names separated by commas, or the kind of definition"), ""},
    {NULL},
};

static const CwField bookmark_fields[] = {
    {"target", CW_FIELD_POINT, N_("Target"), N_("What the camera looks at"), "0,0,0"},
    {"yaw", CW_FIELD_NUMBER, N_("Yaw"), N_("The way that it faces"), "45", .unit = "°"},
    {"pitch", CW_FIELD_NUMBER, N_("Pitch"), N_("How far it looks up"), "-35", -90, 90, "°"},
    {"distance", CW_FIELD_NUMBER, N_("Distance"), N_("From the target"), "40", 0.01, 1e6, "m"},
    {"view", CW_FIELD_TEXT, N_("View"), N_("iso, top or free"), "iso"},
    {NULL},
};

const CwSchema *const cw_definition_kinds[] = {
    &(const CwSchema){"material", N_("Material"), N_("What terrain is made of"), material_fields},
    &cw_model_schema,
    &cw_tileset_schema,
    &(const CwSchema){"prefab", N_("Prefab"), N_("Entities that are placed as one"), prefab_fields},
    &(const CwSchema){"entity_type", N_("Entity type"), N_("A kind of entity of your own"),
                      entity_type_fields},
    &cw_agent_schema,
    &cw_area_schema,
    &cw_weapon_schema,
    &cw_player_schema,
    &cw_npc_schema,
    &cw_skill_schema,
    &cw_emitter_schema,
    &cw_sound_schema,
    &cw_world_schema,
    &cw_field_schema,
    &cw_rule_schema,
    &cw_pattern_schema,
    &(const CwSchema){"layer", N_("Layer"), N_("Objects that are hidden or locked together"),
                      visibility_fields},
    &(const CwSchema){"group", N_("Group"), N_("Objects that are selected together"),
                      visibility_fields},
    &cw_storey_schema,
    &(const CwSchema){"bookmark", N_("Bookmark"), N_("A place for the camera"), bookmark_fields},
    NULL,
};

const CwSchema *cw_definition_kind(const char *name, GError **error) {
  const char *names[G_N_ELEMENTS(cw_definition_kinds)] = {NULL};
  for (size_t i = 0; cw_definition_kinds[i]; i++) {
    names[i] = cw_definition_kinds[i]->name;
    if (g_str_equal(names[i], name))
      return cw_definition_kinds[i];
  }
  g_autofree char *hint = cw_suggest(name, names, G_N_ELEMENTS(names) - 1);
  return cw_fail_null(error, CW_ERROR_INVALID, _("there is no kind of definition \"%s\".%s"), name,
                      hint);
}

const CwSchema *cw_stored_kind(const char *name, GError **error) {
  return g_str_equal(name, cw_conflict_schema.name) ? &cw_conflict_schema
                                                    : cw_definition_kind(name, error);
}
