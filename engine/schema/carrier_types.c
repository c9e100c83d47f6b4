/* Ladders, lifts and teleporters: they carry bodies, and are links in the navmesh. */
#include "schema/schemas.h"

#define LADDER_SECTION 1.2 /* the height of its model, in metres */
#define LADDER_LEAN 0.3    /* how far toward its top it stands */
#define MOST_SECTIONS 100

#define LINK_FIELDS                                                                                \
  {"area", CW_FIELD_REFERENCE, N_("Area"), N_("Gives it its cost and flags"),                      \
   "jump", .refers_to = "area"},                                                                   \
      CW_AGENT_FIELD
#define TO_FIELD                                                                                   \
  { "to", CW_FIELD_POINT, N_("Far end"), N_("Where it leads"), .unit = "m", .required = true }
#define MODEL_FIELD(help, initial)                                                                 \
  { "model", CW_FIELD_REFERENCE, N_("Model"), help, initial, .refers_to = "model" }

static const CwField ladder_fields[] = {
    TO_FIELD,
    MODEL_FIELD(N_("A section 1.2 m high, which is repeated"), "logic_ladder"),
    LINK_FIELDS,
    {NULL},
};

static void fit_ladder(const CwValue *values, GArray *poses) {
  CwVec3 at = cw_value_get_point(values, CW_KEY_AT), to = cw_value_get_point(values, CW_KEY_TO);
  CwVec3 foot = at.y <= to.y ? at : to, top = at.y <= to.y ? to : at;
  double across = cw_distance_across(foot, top), height = top.y - foot.y + LADDER_SECTION / 3;
  CwVec3 base = cw_mix(foot, top, across > 0 ? MIN(LADDER_LEAN / across, 0.5) : 0);
  double yaw =
      across > 0 ? cw_yaw_of(cw_subtract(top, foot)) : cw_value_get_number(values, CW_KEY_YAW);
  int count = (int)CLAMP(round(height / LADDER_SECTION), 1, MOST_SECTIONS);
  for (int i = 0; i < count; i++) {
    base.y = foot.y + i * height / count;
    CwTransform pose =
        cw_transform_make(base, yaw, 0, 0, cw_vec3(1, height / count / LADDER_SECTION, 1));
    g_array_append_val(poses, pose);
  }
}

const CwEntityType cw_ladder_type = {
    {"ladder", N_("Ladder"), N_("Players and NPCs climb it, up or down"), ladder_fields},
    NULL,
    "cw-link-symbolic",
    .outline = CW_OUTLINE_LEAP,
    .link = CW_LINK_LADDER,
    .fit = fit_ladder,
    .since = 2};

static const CwField lift_fields[] = {
    TO_FIELD,
    {"size", CW_FIELD_VECTOR, N_("Size"), N_("The platform's width, thickness and depth"),
     "2,0.15,2", 0.05, 100, "m"},
    {"speed", CW_FIELD_NUMBER, N_("Speed"), N_("Of the platform"), "2", 0.1, 10, "m/s"},
    {"automatic", CW_FIELD_BOOL, N_("Automatic"),
     N_("It comes to whoever waits, and leaves when stood on. Off, only a wire moves it"), "true"},
    MODEL_FIELD(N_("Of the platform, stretched to its size"), "logic_lift"),
    LINK_FIELDS,
    {NULL},
};

static const CwPort lift_events[] = {{"arrived", N_("%s arrives"), CW_SIGNAL_ARRIVED, "logic_lift"},
                                     {NULL}};
static const CwPort lift_actions[] = {{"go", N_("send %s to its other end"), CW_SIGNAL_GO}, {NULL}};

const CwEntityType cw_lift_type = {
    {"lift", N_("Lift"), N_("A platform that travels between two places"), lift_fields},
    "logic_lift",
    "cw-link-symbolic",
    CW_TRAIT_LIVE | CW_TRAIT_STRETCHED,
    .outline = CW_OUTLINE_LEAP,
    .link = CW_LINK_LIFT,
    .events = lift_events,
    .actions = lift_actions,
    .since = 2};

static const CwField teleporter_fields[] = {
    TO_FIELD,
    {"two_way", CW_FIELD_BOOL, N_("Two-way"), N_("It also leads back"), "false"},
    MODEL_FIELD(N_("Of the pad at each end"), "logic_teleporter"),
    LINK_FIELDS,
    {NULL},
};

/* A pad that leads nowhere is smaller. */
static void fit_teleporter(const CwValue *values, GArray *poses) {
  double size = cw_value_get_bool(values, CW_KEY_TWO_WAY) ? 1 : 0.6;
  CwTransform pads[] = {
      cw_transform_make(cw_value_get_point(values, CW_KEY_AT), 0, 0, 0, cw_vec3(1, 1, 1)),
      cw_transform_make(cw_value_get_point(values, CW_KEY_TO), 0, 0, 0, cw_vec3(size, size, size))};
  g_array_append_vals(poses, pads, G_N_ELEMENTS(pads));
}

const CwEntityType cw_teleporter_type = {{"teleporter", N_("Teleporter"),
                                          N_("A pad that sends whoever steps on it elsewhere"),
                                          teleporter_fields},
                                         NULL,
                                         "cw-link-symbolic",
                                         .outline = CW_OUTLINE_LEAP,
                                         .link = CW_LINK_TELEPORTER,
                                         .fit = fit_teleporter,
                                         .since = 2};

CwVec3 cw_lift_corner(CwVec3 at, CwVec3 to) {
  return at.y <= to.y ? cw_vec3(at.x, to.y, at.z) : cw_vec3(to.x, at.y, to.z);
}
