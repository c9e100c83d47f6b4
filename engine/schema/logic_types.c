/* The entity types that exist to be wired. */
#include "schema/entity_type.h"

static const CwField switch_fields[] = {
    {"on", CW_FIELD_BOOL, N_("On"), N_("How it stands at first"), "false"},
    CW_ENABLED_FIELD,
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("It shows its other side while it is on"),
     "logic_switch", .refers_to = "model"},
    {NULL},
};

static const CwPort switch_events[] = {
    {"on", N_("%s is switched on"), CW_SIGNAL_ON, "logic_switch"},
    {"off", N_("%s is switched off"), CW_SIGNAL_OFF, "logic_switch"},
    {NULL}};

const CwEntityType cw_switch_type = {
    {"switch", N_("Switch"), N_("A lever that the player uses or shoots"), switch_fields},
    "logic_switch",
    "cw-wire-symbolic",
    CW_TRAIT_ANIMATED,
    .color = 0xd07cffff,
    .events = switch_events,
    .actions = cw_enabling_actions,
    .since = 2};

static const CwField counter_fields[] = {
    {"count", CW_FIELD_INTEGER, N_("Count"), N_("How often it must be added to"), "2", 1, 10000},
    {NULL},
};

static const CwPort counter_events[] = {
    {"reached", N_("%s reaches its count"), CW_SIGNAL_REACHED, "logic_chime"}, {NULL}};
static const CwPort counter_actions[] = {{"add", N_("add one to %s"), CW_SIGNAL_ADD},
                                         {"reset", N_("reset %s"), CW_SIGNAL_RESET},
                                         {NULL}};

const CwEntityType cw_counter_type = {
    {"counter", N_("Counter"), N_("Fires once so many things have happened"), counter_fields},
    "marker_counter",
    "cw-wire-symbolic",
    .events = counter_events,
    .actions = counter_actions,
    .since = 2};

static const CwField timer_fields[] = {
    {"seconds", CW_FIELD_NUMBER, N_("Time"), N_("From its start until it fires"), "5", 0.05, 3600,
     "s"},
    {"running", CW_FIELD_BOOL, N_("Running"), N_("It starts with the level"), "false"},
    {"repeats", CW_FIELD_BOOL, N_("Repeats"), N_("It starts again when it has fired"), "false"},
    {NULL},
};

static const CwPort timer_events[] = {{"fired", N_("%s runs out"), CW_SIGNAL_FIRED, "logic_tick"},
                                      {NULL}};
static const CwPort timer_actions[] = {
    {"start", N_("start %s"), CW_SIGNAL_START}, {"stop", N_("stop %s"), CW_SIGNAL_STOP}, {NULL}};

const CwEntityType cw_timer_type = {
    {"timer", N_("Timer"), N_("Fires after a time, once or over and over"), timer_fields},
    "marker_timer",
    "cw-wire-symbolic",
    .events = timer_events,
    .actions = timer_actions,
    .since = 2};

static const CwField message_fields[] = {
    {"text", CW_FIELD_TEXT, N_("Text"), N_("What the player reads"), ""},
    {"seconds", CW_FIELD_NUMBER, N_("Time"), N_("How long it shows"), "4", 0.1, 3600, "s"},
    {NULL},
};

static const CwPort message_actions[] = {{"show", N_("show %s"), CW_SIGNAL_SHOW, "logic_message"},
                                         {NULL}};

const CwEntityType cw_message_type = {
    {"message", N_("Message"), N_("Words for the player, shown by a wire"), message_fields},
    "marker_message",
    "cw-wire-symbolic",
    .actions = message_actions,
    .since = 2};

static const CwField script_fields[] = {
    {"script", CW_FIELD_FILE, N_("Script"),
     N_("A Lua file with a function on_NAME for each action"), "builtin:relay", .is_script = true},
    {"actions", CW_FIELD_TEXT, N_("Actions"), N_("What wires can ask of it, separated by commas"),
     "run"},
    {"events", CW_FIELD_TEXT, N_("Events"), N_("What the script can emit, separated by commas"),
     "done"},
    {NULL},
};

const CwEntityType cw_script_type = {
    {"script", N_("Script"), N_("Logic of your own, in Lua"), script_fields},
    "marker_script",
    "cw-wire-symbolic",
    .since = 2};
