/* The field tables of NPC types, spawners, patrol routes and triggers. */
#include "schema/schemas.h"

#include "base/size_limits.h"

static const CwField npc_fields[] = {
    {"team", CW_FIELD_TEXT, N_("Team"),
     N_("Any name; different teams fight. The players' is \"players\""), "enemies", .since = 2},
    {"agent", CW_FIELD_REFERENCE, N_("Agent"),
     N_("Its size, what it climbs, and the areas and links that it uses"), "default",
     .refers_to = "agent"},
    {"radius", CW_FIELD_NUMBER, N_("Radius"),
     N_("In place of the agent's, with a navmesh of its own; 0 keeps the agent's"), "0", 0, 4, "m"},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("Likewise"), "0", 0, 16, "m"},
    {"speed", CW_FIELD_NUMBER, N_("Speed"), N_("In a chase; it patrols at half that"), "3.5", 0, 20,
     "m/s"},
    {"health", CW_FIELD_NUMBER, N_("Health"), N_("The damage that kills it"), "100", 1, 1e6},
    {"reach", CW_FIELD_NUMBER, N_("Reach"), N_("From its body to its foe's, when it attacks"),
     "0.6", 0.1, 60, "m"},
    {"damage", CW_FIELD_NUMBER, N_("Damage"), N_("Of a strike; a weapon deals its own"), "5", 0,
     1e6},
    {"attack_time", CW_FIELD_NUMBER, N_("Attack time"), N_("From one strike or shot to the next"),
     "1.2", 0.1, 60, "s"},
    {"weapon", CW_FIELD_REFERENCE, N_("Weapon"),
     N_("With one, it shoots from a ring of its own; with none, it strikes"), "",
     .refers_to = "weapon"},
    {"sight", CW_FIELD_NUMBER, N_("Sight"), N_("How far ahead it notices a foe"), "20", 0, 1000,
     "m"},
    {"hearing", CW_FIELD_NUMBER, N_("Hearing"),
     N_("How far it hears a shot; it hears steps a quarter as far"), "24", 0, 1000, "m"},
    {"strength", CW_FIELD_NUMBER, N_("Strength"), N_("It pushes movable props lighter than this"),
     "60", 0, 1e6, "kg"},
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("What it looks like, scaled to its height"),
     "knight", .refers_to = "model"},
    {"emitter", CW_FIELD_REFERENCE, N_("Impact emitter"), N_("The effect of a hit on it"), "blood",
     .refers_to = "emitter"},
    {"strike_sound", CW_FIELD_REFERENCE, N_("Strike sound"), N_("The sound profile of a strike"),
     "strike", .refers_to = "sound"},
    {"cheer_sound", CW_FIELD_REFERENCE, N_("Cheer sound"), N_("What it shouts while it waits"),
     "cheer", .refers_to = "sound"},
    {NULL},
};

const CwSchema cw_npc_schema = {"npc", N_("NPC type"), N_("What a spawner spawns"), npc_fields};

/* In the order of CwOrder. */
static const CwChoice orders[] = {
    {"attack", N_("Attack")},
    {"hold", N_("Hold a place")},
    {"escort", N_("Escort the player")},
    {NULL},
};

static const CwField spawner_fields[] = {
    {"npc", CW_FIELD_REFERENCE, N_("NPC type"), N_("What it spawns"), "knight", .refers_to = "npc"},
    {"count", CW_FIELD_INTEGER, N_("Count"), N_("How many it spawns in each wave"), "1", 1,
     CW_MAX_NPCS},
    {"radius", CW_FIELD_NUMBER, N_("Radius"),
     N_("How far from it they appear, unless they need more room"), "2", 0, 500, "m",
     .is_radius = true},
    {"waves", CW_FIELD_INTEGER, N_("Waves"), N_("How often it spawns"), "1", 1, 10000},
    {"delay", CW_FIELD_NUMBER, N_("Delay"), N_("From one wave to the next"), "10", 0, 3600, "s"},
    {"wait", CW_FIELD_BOOL, N_("Wait"),
     N_("They stand until one notices the player, or a wire rouses them"), "false"},
    {"dormant", CW_FIELD_BOOL, N_("Dormant"), N_("None appear until a wire starts it"), "false"},
    {"patrol", CW_FIELD_TARGET, N_("Patrol"),
     N_("The name of a route that they walk until they notice the player"), "",
     .target_traits = CW_TRAIT_ROUTE},
    {"order", CW_FIELD_CHOICE, N_("Order"),
     N_("Whether they go for any foe, or only for those near a place or the player"), "attack",
     .choices = orders, .since = 2},
    {"post", CW_FIELD_POINT, N_("Place to hold"),
     N_("Where they go, if not the spawner's own place"), .unit = "m", .since = 2},
    {"leash", CW_FIELD_NUMBER, N_("Leash"), N_("How near the place or the player a foe must come"),
     "10", 1, 1000, "m", .since = 2},
    {NULL},
};

static const CwField patrol_fields[] = {
    {"points", CW_FIELD_POINTS, N_("Points"), N_("What it visits, in order"), .unit = "m",
     .required = true},
    {"loop", CW_FIELD_BOOL, N_("Loop"), N_("The first point follows the last; off, it turns back"),
     "true"},
    {NULL},
};

static const CwField trigger_fields[] = {
    {"size", CW_FIELD_VECTOR, N_("Size"), N_("Its width, height and depth"), "4,3,4", 0.01, 10000,
     "m"},
    {"targets", CW_FIELD_TARGETS, N_("Targets"),
     N_("The names of the spawners that it wakes and the doors that it opens, separated by commas"),
     "", .target_traits = CW_TRAIT_ACTIVATED},
    CW_ENABLED_FIELD,
    {NULL},
};

static const CwPort spawner_events[] = {
    {"all_dead", N_("all of %s are dead"), CW_SIGNAL_ALL_DEAD, "logic_cleared"},
    {"wave_done", N_("a wave of %s is dead"), CW_SIGNAL_WAVE_DONE},
    {"alerted", N_("the NPCs of %s give chase"), CW_SIGNAL_ALERTED},
    {NULL}};
static const CwPort spawner_actions[] = {{"start", N_("start %s"), CW_SIGNAL_START},
                                         {"stop", N_("stop %s"), CW_SIGNAL_STOP},
                                         {"rouse", N_("rouse %s"), CW_SIGNAL_ROUSE},
                                         {NULL}};

static const CwPort trigger_events[] = {
    {"enter", N_("%s is entered"), CW_SIGNAL_ENTER, "logic_plate"},
    {"leave", N_("%s is left"), CW_SIGNAL_LEAVE},
    {NULL}};

const CwEntityType cw_spawner_type = {
    {"spawner", N_("Spawner"), N_("Where NPCs appear"), spawner_fields},
    "marker_spawner",
    "cw-swarm-symbolic",
    CW_TRAIT_ACTIVATED,
    .color = 0xff4d3dff,
    .body = CW_KEY_NPC,
    .events = spawner_events,
    .actions = spawner_actions};

const CwEntityType cw_patrol_type = {
    {"patrol", N_("Patrol route"), N_("What a spawner's NPCs walk while they wait"), patrol_fields},
    "marker_patrol",
    "cw-patrol-symbolic",
    CW_TRAIT_ROUTE,
    .outline = CW_OUTLINE_ROUTE,
    .color = 0x4de0c8ff};

const CwEntityType cw_trigger_type = {
    {"trigger", N_("Trigger"), N_("A box that fires its wires when the player enters or leaves it"),
     trigger_fields},
    "marker_trigger",
    "cw-wire-symbolic",
    .outline = CW_OUTLINE_BOX,
    .color = 0xd07cffff,
    .events = trigger_events,
    .actions = cw_enabling_actions};
