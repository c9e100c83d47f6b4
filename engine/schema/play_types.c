/* The field tables of weapons, players and the entities that play reads. */
#include "schema/schemas.h"

#include "base/size_limits.h"

/* In the order of CwSpreadKind. */
const CwChoice cw_spread_kinds[] = {
    {"uniform", N_("Uniform")},
    {"triangular", N_("Triangular")},
    {"elliptical", N_("Elliptical")},
    {"fixed", N_("Drawn")},
    {NULL},
};

static const CwField weapon_fields[] = {
    {"script", CW_FIELD_FILE, N_("Script"),
     N_("A Lua file that decides the pellets, and gives it a second trigger"), .since = 2,
     .is_script = true},
    {"pellets", CW_FIELD_INTEGER, N_("Pellets"), N_("How many one shot fires"), "1", 1,
     CW_MAX_PELLETS},
    {"damage", CW_FIELD_NUMBER, N_("Damage"), N_("Of one pellet, at its lowest step"), "10", 0,
     1e6},
    {"damage_steps", CW_FIELD_INTEGER, N_("Damage steps"),
     N_("A pellet deals from 1 to this many times the damage"), "1", 1, 256},
    {"spread", CW_FIELD_CHOICE, N_("Spread"), N_("How the pellets scatter"), "uniform",
     .choices = cw_spread_kinds},
    {"spread_yaw", CW_FIELD_NUMBER, N_("Half-width"),
     N_("The most that a pellet strays to either side"), "0", 0, 80, "°"},
    {"spread_pitch", CW_FIELD_NUMBER, N_("Half-height"),
     N_("The most that a pellet strays up or down"), "0", 0, 80, "°"},
    {"muzzle_frame", CW_FIELD_BOOL, N_("Muzzle's frame"),
     N_("The pattern keeps its width when aiming steeply"), "false"},
    {"range", CW_FIELD_NUMBER, N_("Range"), N_("How far a pellet flies"), "64", 0.1, 100000, "m"},
    {"falloff_start", CW_FIELD_NUMBER, N_("Fall-off from"),
     N_("Up to here a pellet deals all its damage"), "0", 0, 100000, "m"},
    {"falloff_end", CW_FIELD_NUMBER, N_("Fall-off to"),
     N_("From here on it deals only the far share"), "64", 0, 100000, "m"},
    {"falloff_share", CW_FIELD_NUMBER, N_("Far share"),
     N_("What is left of the damage far away; 1 is no fall-off"), "1", 0, 1},
    {"fire_time", CW_FIELD_NUMBER, N_("Fire time"),
     N_("How long a shot takes; nothing interrupts it"), "0.2", 0, 60, "s"},
    {"cooldown_time", CW_FIELD_NUMBER, N_("Cool-down"),
     N_("The wait after that, which reloading or switching cuts short"), "0.3", 0, 60, "s"},
    {"reload_time", CW_FIELD_NUMBER, N_("Reload time"), N_("To fill the magazine"), "1.5", 0, 60,
     "s"},
    {"magazine", CW_FIELD_INTEGER, N_("Magazine"),
     N_("The shots between reloads; with 0 it needs no ammunition"), "8", 0, 10000},
    {"ammunition", CW_FIELD_INTEGER, N_("Spare shots"),
     N_("What it comes with, beside a full magazine"), "96", 0, CW_MAX_AMMUNITION},
    {"recoil", CW_FIELD_NUMBER, N_("Recoil"), N_("How far a shot kicks the view up"), "2", 0, 45,
     "°"},
    {"recoil_time", CW_FIELD_NUMBER, N_("Recoil time"), N_("Until the view has settled"), "0.4",
     0.05, 5, "s"},
    {"hits_bodies", CW_FIELD_BOOL, N_("Hits bodies"), N_("Off, it passes through the living"),
     "true"},
    {"hits_corpses", CW_FIELD_BOOL, N_("Hits corpses"), N_("The fallen stop pellets"), "true"},
    {"hits_props", CW_FIELD_BOOL, N_("Hits props"), N_("Props stop pellets"), "true"},
    {"hits_water", CW_FIELD_BOOL, N_("Hits water"), N_("The surface of a liquid stops pellets"),
     "true"},
    {"melee", CW_FIELD_BOOL, N_("Melee"),
     N_("It strikes all within its reach and arc, and fires no pellets"), "false"},
    {"reach", CW_FIELD_NUMBER, N_("Reach"), N_("Of a strike, from body to body"), "1.2", 0, 20,
     "m"},
    {"arc", CW_FIELD_NUMBER, N_("Arc"), N_("The whole angle that a strike sweeps"), "90", 1, 360,
     "°"},
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("What it looks like in the hand"), "",
     .refers_to = "model"},
    {"fire_sound", CW_FIELD_REFERENCE, N_("Fire sound"), N_("The sound profile of a shot"), "",
     .refers_to = "sound"},
    {"reload_sound", CW_FIELD_REFERENCE, N_("Reload sound"), N_("The sound profile of reloading"),
     "", .refers_to = "sound"},
    {"death_cause", CW_FIELD_TEXT, N_("Cause of death"),
     N_("What a game is told of those it kills"), "shot"},
    {"pattern", CW_FIELD_LIST, N_("Drawn pattern"),
     N_("A [left, up] for each pellet, in half-angles from -1 to 1")},
    {"random_table", CW_FIELD_LIST, N_("Random table"),
     N_("256 whole numbers from 0 to 255, in place of the built-in shuffle")},
    {NULL},
};

const CwSchema cw_weapon_schema = {"weapon", N_("Weapon"), N_("What a player or NPC fights with"),
                                   weapon_fields};

static bool is_between(const CwValue *value, double low, double high) {
  return cw_value_kind(value) == CW_VALUE_NUMBER && cw_value_number(value) >= low &&
         cw_value_number(value) <= high;
}

bool cw_weapon_check_lists(const CwValue *values, GError **error) {
  const CwValue *table = cw_value_get(values, CW_KEY_RANDOM_TABLE),
                *pattern = cw_value_get(values, CW_KEY_PATTERN);
  if (cw_value_count(table) != 0 && cw_value_count(table) != 256)
    return cw_fail(error, CW_ERROR_INVALID, _("\"random_table\" needs 256 numbers, not %zu"),
                   cw_value_count(table));
  for (size_t i = 0; i < cw_value_count(table); i++) {
    const CwValue *byte = cw_value_item(table, i);
    if (!is_between(byte, 0, 255) || fmod(cw_value_number(byte), 1) != 0)
      return cw_fail(error, CW_ERROR_INVALID,
                     _("item %zu of \"random_table\" must be a whole number from 0 to 255"), i + 1);
  }
  if (cw_value_count(pattern) > CW_MAX_PELLETS)
    return cw_fail(error, CW_ERROR_LIMIT, _("\"pattern\" may have at most %d points"),
                   CW_MAX_PELLETS);
  for (size_t i = 0; i < cw_value_count(pattern); i++) {
    const CwValue *point = cw_value_item(pattern, i);
    if (cw_value_kind(point) != CW_VALUE_LIST || cw_value_count(point) != 2 ||
        !is_between(cw_value_item(point, 0), -1, 1) || !is_between(cw_value_item(point, 1), -1, 1))
      return cw_fail(error, CW_ERROR_INVALID,
                     _("item %zu of \"pattern\" must be two numbers from -1 to 1"), i + 1);
  }
  return true;
}

static const CwField player_fields[] = {
    {"team", CW_FIELD_TEXT, N_("Team"), N_("NPCs of the same team are its allies"), "players",
     .since = 2},
    {"radius", CW_FIELD_NUMBER, N_("Radius"), N_("Of the upright cylinder that is its body"), "0.4",
     0.1, 4, "m"},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("The headroom that it needs"), "1.8", 0.3, 16,
     "m"},
    {"eye_share", CW_FIELD_NUMBER, N_("Eyes"),
     N_("The share of its height from which it sees and shoots"), "0.9", 0.1, 0.95},
    {"speed", CW_FIELD_NUMBER, N_("Speed"), N_("On dry ground, in any direction"), "5", 0, 50,
     "m/s"},
    {"jump_height", CW_FIELD_NUMBER, N_("Jump"), N_("How far its feet rise"), "1.1", 0, 50, "m"},
    {"gravity", CW_FIELD_NUMBER, N_("Gravity"), N_("How fast it falls"), "18", 0.5, 100, "m/s²"},
    {"climb", CW_FIELD_NUMBER, N_("Climb"), N_("The highest step that needs no jump"), "0.5", 0, 4,
     "m"},
    {"slope", CW_FIELD_NUMBER, N_("Slope"), N_("It slides down anything steeper"), "45", 0, 85,
     "°"},
    {"health", CW_FIELD_NUMBER, N_("Health"), N_("What it starts with"), "100", 1, 1e6},
    {"safe_fall", CW_FIELD_NUMBER, N_("Safe fall"), N_("The longest fall that does no damage"), "5",
     0, 2000, "m"},
    {"fall_damage", CW_FIELD_NUMBER, N_("Fall damage"), N_("For each metre more"), "10", 0, 1e6},
    {"swim_speed", CW_FIELD_NUMBER, N_("Swimming speed"),
     N_("Under water; wading is between this and its speed"), "2.8", 0.1, 50, "m/s"},
    {"splash_height", CW_FIELD_NUMBER, N_("Splash height"),
     N_("The share of its height under water at which splashing becomes wading"), "0.35", 0, 1},
    {"stride", CW_FIELD_NUMBER, N_("Stride"), N_("The distance between footsteps"), "1.7", 0.1, 20,
     "m"},
    {"switch_time", CW_FIELD_NUMBER, N_("Switch time"), N_("To take up another weapon"), "0.25", 0,
     10, "s"},
    {"respawn_time", CW_FIELD_NUMBER, N_("Respawn time"), N_("From death to the next life"), "2", 0,
     600, "s"},
    {"strength", CW_FIELD_NUMBER, N_("Strength"),
     N_("It pushes movable props lighter than this. Automatic: 60 kg"), NULL, 0, 1e6, "kg",
     .since = 2},
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("What it looks like from outside"), "player",
     .refers_to = "model"},
    {"emitter", CW_FIELD_REFERENCE, N_("Impact emitter"), N_("The effect of a hit on it"), "blood",
     .refers_to = "emitter"},
    {NULL},
};

const CwSchema cw_player_schema = {"player", N_("Player"), N_("How the player's body moves"),
                                   player_fields};

static const CwField skill_fields[] = {
    {"reaction", CW_FIELD_NUMBER, N_("Reaction"), N_("From noticing a foe to acting on it"), "0.35",
     0.05, 5, "s"},
    {"aim_error", CW_FIELD_NUMBER, N_("Aim error"),
     N_("The standard deviation of its aim, to the side and upward"), "2.5", 0, 45, "°"},
    {"turning", CW_FIELD_NUMBER, N_("Turning"), N_("How fast it can turn"), "360", 30, 7200, "°/s"},
    {NULL},
};

const CwSchema cw_skill_schema = {"skill", N_("Skill"), N_("How well a bot plays"), skill_fields,
                                  .since = 2};

static const CwField player_start_fields[] = {
    {"loadout", CW_FIELD_REFERENCES, N_("Loadout"),
     N_("Weapons, separated by commas; the first is in hand"),
     "shotgun, super_shotgun, rifle, sword", .refers_to = "weapon"},
    {"player", CW_FIELD_REFERENCE, N_("Player"), N_("The body that starts here"), "default",
     .refers_to = "player"},
    {NULL},
};

static const CwField dummy_fields[] = {
    {"health", CW_FIELD_NUMBER, N_("Health"), N_("The damage that fells it"), "100", 1, 1e8},
    {"recovery", CW_FIELD_NUMBER, N_("Recovery"),
     N_("How long after the last hit it is whole again"), "3", 0.1, 3600, "s"},
    {"sway", CW_FIELD_NUMBER, N_("Sway"), N_("How far it moves to either side; 0 stands still"),
     "0", 0, 100, "m"},
    {"sway_time", CW_FIELD_NUMBER, N_("Sway time"), N_("To go there and back"), "4", 0.2, 600, "s"},
    CW_EMITTER_FIELD,
    {NULL},
};

static const CwChoice gifts[] = {{"health", N_("Health")},
                                 {"ammunition", N_("Ammunition")},
                                 {"weapon", N_("Weapon")},
                                 {"key", N_("Key"), 2},
                                 {NULL}};

static const CwField pickup_fields[] = {
    {"gives", CW_FIELD_CHOICE, N_("Gives"), N_("What the player gets by walking into it"), "health",
     .choices = gifts},
    {"amount", CW_FIELD_INTEGER, N_("Amount"), N_("Of health or shots"), "25", 1,
     CW_MAX_AMMUNITION},
    {"weapon", CW_FIELD_REFERENCE, N_("Weapon"),
     N_("The weapon, or whose ammunition; none means the one in hand"), "", .refers_to = "weapon",
     .unset = N_("The one in hand")},
    {"key", CW_FIELD_TEXT, N_("Key"), N_("The name of the key, which doors ask for"), "red",
     .since = 2},
    {"respawn_time", CW_FIELD_NUMBER, N_("Returns after"),
     N_("With 0 it never does, nor does a key"), "15", 0, 3600, "s"},
    CW_ENABLED_FIELD,
    {NULL},
};

static const CwPort pickup_events[] = {{"taken", N_("%s is taken"), CW_SIGNAL_TAKEN}, {NULL}};

const CwKeyLook *cw_key_look(const char *key) {
  static const CwKeyLook looks[] = {{"red", "logic_key_red", 0xf04a40ff},
                                    {"green", "logic_key_green", 0x3fd070ff},
                                    {"blue", "logic_key_blue", 0x4a90ffff},
                                    {"", "logic_key", 0xf5c542ff}};
  g_autofree char *lower = g_ascii_strdown(key, -1);
  const CwKeyLook *look = looks;
  while (!g_str_has_prefix(lower, look->prefix))
    look++;
  return look;
}

static const char *pickup_model(const CwValue *values, const CwValue *definitions) {
  const char *gives = cw_value_get_text(values, CW_KEY_GIVES);
  const char *model =
      cw_value_get_text(cw_value_get(cw_value_get(definitions, cw_weapon_schema.name),
                                     cw_value_get_text(values, CW_KEY_WEAPON)),
                        CW_KEY_MODEL);
  if (g_str_equal(gives, "key"))
    return cw_key_look(cw_value_get(values, CW_KEY_KEY)
                           ? cw_value_get_text(values, CW_KEY_KEY)
                           : cw_fields_find(pickup_fields, CW_KEY_KEY)->initial)
        ->model;
  if (g_str_equal(gives, "weapon") && *model)
    return model;
  return !*gives || g_str_equal(gives, "health") ? "pickup_health" : "pickup_ammunition";
}

const CwEntityType cw_player_start_type = {
    {"player_start", N_("Player start"), N_("Where the player begins"), player_start_fields},
    "marker_start",
    "cw-agent-symbolic",
    .color = 0x3d8bffff,
    .body = CW_KEY_PLAYER};

const CwEntityType cw_dummy_type = {
    {"dummy", N_("Target dummy"), N_("Shows the damage that it is dealt"), dummy_fields},
    "dummy",
    "cw-shooter-symbolic",
    .material = "wood"};

const CwEntityType cw_pickup_type = {
    {"pickup", N_("Pickup"), N_("Health, ammunition, a weapon or a key"), pickup_fields},
    "pickup_health",
    "list-add-symbolic",
    .choose_model = pickup_model,
    .events = pickup_events,
    .actions = cw_enabling_actions};
