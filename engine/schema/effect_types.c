/* The field tables of emitters, sound profiles and the entities that place them. */
#include "schema/schemas.h"

#include "base/color.h"
#include "base/size_limits.h"

/* In the order of CwBlend. */
const CwChoice cw_blends[] = {
    {"lit", N_("Lit")}, {"unlit", N_("Unlit")}, {"additive", N_("Additive")}, {NULL}};

static const CwField emitter_fields[] = {
    {"burst", CW_FIELD_INTEGER, N_("Burst"), N_("The particles that leave at once"), "12", 0, 2000},
    {"rate", CW_FIELD_NUMBER, N_("Rate"), N_("The particles that follow steadily"), "0", 0, 2000,
     "/s"},
    {"duration", CW_FIELD_NUMBER, N_("Duration"),
     N_("How long a hit keeps up that rate; a placed emitter then starts over"), "1", 0.05, 30,
     "s"},
    {"standing", CW_FIELD_BOOL, N_("Standing"),
     N_("The library places it in the level, in place of assigning it to what is hit"), "false"},
    {"lifetime", CW_FIELD_NUMBER, N_("Lifetime"), N_("The longest that a particle lasts"), "0.8",
     0.02, 30, "s"},
    {"speed", CW_FIELD_NUMBER, N_("Speed"), N_("The fastest that a particle leaves"), "3", 0, 100,
     "m/s"},
    {"variety", CW_FIELD_NUMBER, N_("Variety"),
     N_("The share by which lifetime, speed and size may fall short"), "0.5", 0, 1},
    {"cone", CW_FIELD_NUMBER, N_("Cone"), N_("The most that a particle strays from the normal"),
     "35", 0, 180, "°"},
    {"radius", CW_FIELD_NUMBER, N_("Radius"), N_("Of the disc that particles leave from"), "0", 0,
     50, "m"},
    {"gravity", CW_FIELD_NUMBER, N_("Gravity"), N_("Below 0, particles rise"), "9.8", -50, 50,
     "m/s²"},
    {"drag", CW_FIELD_NUMBER, N_("Drag"), N_("How quickly the air slows a particle"), "0.5", 0, 50,
     "/s"},
    {"spin", CW_FIELD_NUMBER, N_("Spin"), N_("The fastest that a particle turns, either way"), "0",
     0, 3600, "°/s"},
    {"streak", CW_FIELD_NUMBER, N_("Streak"),
     N_("A particle is drawn out over the way that it goes in this time"), "0", 0, 1, "s"},
    {"size", CW_FIELD_NUMBER, N_("Size"), N_("A particle's width where the curve is at the top"),
     "0.2", 0.001, 50, "m"},
    {"sizes", CW_FIELD_LIST, N_("Size over life"),
     N_("Stops of [share of life, share of the size]"), "[[0,1],[1,1]]"},
    {"colors", CW_FIELD_LIST, N_("Colour over life"), N_("Stops of [share of life, colour]"),
     "[[0,\"#ffffff\"],[1,\"#ffffff00\"]]"},
    {"texture", CW_FIELD_FILE, N_("Texture"), N_("The image of a particle"), "builtin:sprite_dot"},
    {"blend", CW_FIELD_CHOICE, N_("Blending"),
     N_("Lit by sun and sky, shining by itself, or adding its light"), "lit", .choices = cw_blends},
    {"also", CW_FIELD_REFERENCE, N_("With"), N_("A second emitter whose particles join in"), "",
     .refers_to = "emitter"},
    {"mark", CW_FIELD_FILE, N_("Mark"), N_("The image that a hit leaves on the surface"), ""},
    {"mark_color", CW_FIELD_COLOR, N_("Mark colour"), N_("Multiplies that image"), "#ffffff"},
    {"mark_size", CW_FIELD_NUMBER, N_("Mark size"),
     N_("Its width; on a liquid, it spreads to this"), "0.2", 0.005, 20, "m"},
    {"mark_time", CW_FIELD_NUMBER, N_("Mark time"), N_("Until the mark has faded"), "30", 0.05,
     3600, "s"},
    {"stains", CW_FIELD_BOOL, N_("Stains"),
     N_("A hit on a body leaves the mark on the ground under it"), "false"},
    {"sound", CW_FIELD_REFERENCE, N_("Sound"), N_("Of a hit, or of a placed emitter"), "",
     .refers_to = "sound"},
    {NULL},
};

const CwSchema cw_emitter_schema = {"emitter", N_("Emitter"),
                                    N_("The particles, mark and sound of a hit or a fire"),
                                    emitter_fields};

/* In the order of CwAnchor. */
const CwChoice cw_anchors[] = {
    {"follow", N_("Follow")}, {"stay", N_("Stay")}, {"local", N_("Local")}, {NULL}};

static const CwField sound_fields[] = {
    {"clips", CW_FIELD_FILES, N_("Clips"), N_("WAV, Ogg or FLAC files; none plays twice running"),
     "[]"},
    {"anchor", CW_FIELD_CHOICE, N_("Anchor"),
     N_("Follow moves with its maker, Stay keeps its place, and Local has no place for its maker"),
     "stay", .choices = cw_anchors},
    {"gain_min", CW_FIELD_NUMBER, N_("Least gain"), N_("Each playing draws a gain from here"), "1",
     0, 1},
    {"gain_max", CW_FIELD_NUMBER, N_("Most gain"), N_("Each playing draws a gain up to here"), "1",
     0, 1},
    {"pitch_min", CW_FIELD_NUMBER, N_("Least pitch"), N_("0.5 is an octave down"), "1", 0.25, 4},
    {"pitch_max", CW_FIELD_NUMBER, N_("Most pitch"), N_("2 is an octave up"), "1", 0.25, 4},
    {"near", CW_FIELD_NUMBER, N_("Near"), N_("Within this distance it has its whole gain"), "2",
     0.1, 10000, "m"},
    {"far", CW_FIELD_NUMBER, N_("Far"), N_("Beyond this distance it is silent"), "40", 0.1, 10000,
     "m"},
    {"rolloff", CW_FIELD_NUMBER, N_("Roll-off"),
     N_("At 1, twice the distance halves the gain; at 0 it only fades towards Far"), "1", 0, 10},
    {"loop", CW_FIELD_BOOL, N_("Loop"), N_("Placed in the level, it repeats with no gap"), "false"},
    {"pause", CW_FIELD_NUMBER, N_("Pause"),
     N_("Placed and not looping, it waits about this long between clips"), "0", 0, 3600, "s"},
    {NULL},
};

const CwSchema cw_sound_schema = {"sound", N_("Sound"), N_("Clips, and how they are heard"),
                                  sound_fields};

const CwChoice cw_reverbs[] = {
    {"none", N_("None")},
    {"open", N_("Open air")},
    {"hall", N_("Hall")},
    {"cave", N_("Cave")},
    {NULL},
};

static const CwField standing_emitter_fields[] = {
    {"effect", CW_FIELD_REFERENCE, N_("Emitter"), N_("What it gives off, along its own up"),
     "torch_fire", .refers_to = "emitter"},
    CW_ON_FIELD,
    {NULL},
};

static const CwField sound_source_fields[] = {
    {"sound", CW_FIELD_REFERENCE, N_("Sound"), N_("What it plays, over and over"), "stream",
     .refers_to = "sound"},
    {"gain", CW_FIELD_NUMBER, N_("Gain"), N_("Multiplies the sound's own"), "1", 0, 1},
    {"near", CW_FIELD_NUMBER, N_("Near"), N_("Within this radius it has its whole gain"), "3", 0.1,
     10000, "m", .is_radius = true},
    {"far", CW_FIELD_NUMBER, N_("Far"), N_("Beyond this radius it is silent"), "15", 0.1, 10000,
     "m", .is_radius = true},
    CW_ON_FIELD,
    {NULL},
};

static const CwField sound_zone_fields[] = {
    {"size", CW_FIELD_VECTOR, N_("Size"), N_("Its width, height and depth"), "8,4,8", 0.1, 10000,
     "m"},
    {"ambience", CW_FIELD_REFERENCE, N_("Ambience"),
     N_("What is heard all round within it, in place of the level's"), "", .refers_to = "sound"},
    {"reverb", CW_FIELD_CHOICE, N_("Reverb"), N_("How sounds ring within it"), "hall",
     .choices = cw_reverbs},
    {"fade", CW_FIELD_NUMBER, N_("Fade"), N_("How far outside it its effect ends"), "1.5", 0, 1000,
     "m"},
    {NULL},
};

static const CwField light_fields[] = {
    {"color", CW_FIELD_COLOR, N_("Colour"), N_("The colour of its light"), "#ffb866"},
    {"intensity", CW_FIELD_NUMBER, N_("Strength"), N_("1 is about as bright as the sun, close by"),
     "1.5", 0, 50},
    {"range", CW_FIELD_NUMBER, N_("Range"), N_("Where its light ends"), "7", 0.1, 200, "m"},
    CW_ON_FIELD,
    {NULL},
};

const CwEntityType cw_light_type = {
    {"light", N_("Point light"), N_("Lights what is near it"), light_fields},
    "marker_light",
    "cw-light-symbolic",
    CW_TRAIT_HOVERS,
    .actions = cw_switching_actions};

const CwEntityType cw_emitter_type = {
    {"emitter", N_("Standing emitter"), N_("Fire, smoke or spray"), standing_emitter_fields},
    "marker_emitter",
    "cw-test-shot-symbolic",
    .actions = cw_switching_actions};

const CwEntityType cw_sound_type = {
    {"sound", N_("Sound source"), N_("A sound that keeps its place"), sound_source_fields},
    "marker_sound",
    "cw-sound-symbolic",
    CW_TRAIT_AUDIBLE,
    .outline = CW_OUTLINE_RADII,
    .color = 0x2cc9c2ff,
    .actions = cw_switching_actions};

const CwEntityType cw_sound_zone_type = {{"sound_zone", N_("Sound zone"),
                                          N_("A box with its own ambience and reverb"),
                                          sound_zone_fields},
                                         "marker_zone",
                                         "cw-sound-symbolic",
                                         CW_TRAIT_AUDIBLE,
                                         .outline = CW_OUTLINE_BOX,
                                         .color = 0x2cc9c2ff};

const char *const cw_body_sounds[] = {
    "step_soft",    "step_hard",    "step_metal",  "step_wood",
    "step_snow",    "step_shallow", "step_wading", "step_underwater",
    "step_bubbles", "jump",         "land",        "switch",
    "empty",        "hurt",         "death",       "pickup",
    "cheer",        NULL,
};

static bool is_fraction(const CwValue *value) {
  return cw_value_kind(value) == CW_VALUE_NUMBER && cw_value_number(value) >= 0 &&
         cw_value_number(value) <= 1;
}

static bool check_stops(const CwValue *values, const char *key, bool colored, GError **error) {
  const CwValue *stops = cw_value_get(values, key);
  if (stops && (cw_value_count(stops) == 0 || cw_value_count(stops) > CW_MAX_STOPS))
    return cw_fail(error, CW_ERROR_LIMIT, _("\"%s\" needs from 1 to %d stops"), key, CW_MAX_STOPS);
  double before = 0;
  for (size_t i = 0; i < cw_value_count(stops); i++) {
    const CwValue *stop = cw_value_item(stops, i), *time = cw_value_item(stop, 0),
                  *value = cw_value_item(stop, 1);
    CwColor color;
    if (cw_value_kind(stop) != CW_VALUE_LIST || cw_value_count(stop) != 2 || !is_fraction(time) ||
        !(colored ? cw_color_parse(cw_value_text(value), &color) : is_fraction(value)))
      return cw_fail(error, CW_ERROR_INVALID,
                     colored ? _("item %zu of \"%s\" must be a number from 0 to 1 and a colour")
                             : _("item %zu of \"%s\" must be two numbers from 0 to 1"),
                     i + 1, key);
    if (cw_value_number(time) < before)
      return cw_fail(error, CW_ERROR_INVALID,
                     _("item %zu of \"%s\" comes earlier in life than the one before it"), i + 1,
                     key);
    before = cw_value_number(time);
  }
  return true;
}

bool cw_emitter_check_lists(const CwValue *values, GError **error) {
  return check_stops(values, "sizes", false, error) && check_stops(values, "colors", true, error);
}
