/* The field tables of generated worlds. Saved worlds rely on these defaults, so none may change. */
#include "base/size_limits.h"
#include "schema/schemas.h"

#define MOST_PAINTED 1000000

/* The first is open; the others have poles of level 2 and up. */
const CwChoice cw_closures[] = {
    {"no", N_("No")},
    {"small", N_("Small laps")},
    {"medium", N_("Medium laps")},
    {"large", N_("Large laps")},
    {NULL},
};

static const CwField world_fields[] = {
    {"version", CW_FIELD_INTEGER, N_("Generator"),
     N_("The version of the generator that shapes it"), "1", 1, INT_MAX},
    {"seed", CW_FIELD_INTEGER, N_("Seed"), N_("Each number gives another landscape"), "1", 0,
     INT_MAX},
    {"size", CW_FIELD_NUMBER, N_("Size"), N_("From edge to edge, round the origin"), "1000", 16,
     CW_MAX_WORLD_SIZE, "m"},
    {"closed", CW_FIELD_CHOICE, N_("Closed"),
     N_("On hexes: three platters repeat without end, so that walking on brings one back"), "no",
     .choices = cw_closures},
    {"sea", CW_FIELD_REFERENCE, N_("Sea"), N_("What covers low ground; none leaves it dry"),
     "water", .refers_to = "material"},
    {"sea_level", CW_FIELD_NUMBER, N_("Sea level"), N_("The height of its surface"), "0", -400, 400,
     "m"},
    {"shore", CW_FIELD_NUMBER, N_("Shore"),
     N_("How far from the world's edge land sinks into the sea"), "0", 0, 10000, "m"},
    {"terrace", CW_FIELD_NUMBER, N_("Terraces"),
     N_("The height from one line of cliffs to the next, where the field \"cliffs\" allows them"),
     "8", 1, 100, "m"},
    {"cave_floor", CW_FIELD_NUMBER, N_("Cavern floor"),
     N_("The height of the caverns that the field \"hollow\" opens"), "2", -400, 400, "m"},
    {"floor", CW_FIELD_NUMBER, N_("Underside"), N_("How far down the ground goes"), "-24", -500,
     400, "m"},
    {"material", CW_FIELD_REFERENCE, N_("Ground"), N_("The material where no rule applies"),
     "grass", .refers_to = "material"},
    {"rock", CW_FIELD_REFERENCE, N_("Rock"),
     N_("The material of cliffs, and of what lies under the ground"), "rock",
     .refers_to = "material"},
    {"region", CW_FIELD_LIST, N_("Playable region"),
     N_("[x0, z0, x1, z1]: the part that is baked and exported")},
    {NULL},
};

static const CwField field_fields[] = {
    {"mean", CW_FIELD_NUMBER, N_("Mean"), N_("Its value before noise and painting"), "0", -10000,
     10000},
    {"variation", CW_FIELD_NUMBER, N_("Variation"), N_("How far noise takes it either way"), "0", 0,
     10000},
    {"wavelength", CW_FIELD_NUMBER, N_("Wavelength"), N_("The size of its broadest swells"), "200",
     2, 100000, "m"},
    {"detail", CW_FIELD_INTEGER, N_("Detail"), N_("How many ever finer layers of noise it has"),
     "2", 1, 8},
    {"ridges", CW_FIELD_NUMBER, N_("Ridges"),
     N_("1 folds the noise into sharp crests, and -1 into narrow valleys"), "0", -1, 1},
    {"painted", CW_FIELD_LIST, N_("Painted"),
     N_("What is added at platter centres: [level, x, z, amount] for each")},
    {NULL},
};

static const CwField rule_fields[] = {
    {"material", CW_FIELD_REFERENCE, N_("Material"), N_("What the ground becomes"), "rock",
     .refers_to = "material"},
    {"side", CW_FIELD_REFERENCE, N_("Walls"), N_("What lies under it, if not the world's rock"), "",
     .refers_to = "material"},
    {"order", CW_FIELD_NUMBER, N_("Order"), N_("Of the rules that fit, the lowest applies"), "0",
     -1000, 1000},
    {"above", CW_FIELD_NUMBER, N_("Above"), N_("The least height over sea level"), "-1000", -1000,
     1000, "m"},
    {"below", CW_FIELD_NUMBER, N_("Below"), N_("The greatest height over sea level"), "1000", -1000,
     1000, "m"},
    {"steeper", CW_FIELD_NUMBER, N_("Steeper than"), N_("The least slope"), "0", 0, 90, "°"},
    {"flatter", CW_FIELD_NUMBER, N_("Flatter than"), N_("The greatest slope"), "90", 0, 90, "°"},
    {"field", CW_FIELD_TEXT, N_("Field"), N_("The field that the next two are about"), "moisture"},
    {"least", CW_FIELD_NUMBER, N_("At least"), N_("The field's least value"), "-10000", -10000,
     10000},
    {"most", CW_FIELD_NUMBER, N_("At most"), N_("The field's greatest value"), "10000", -10000,
     10000},
    {NULL},
};

const CwChoice cw_pattern_shapes[] = {
    {"hill", N_("Hill")},
    {"spire", N_("Spire")},
    {"mesa", N_("Mesa")},
    {"arch", N_("Arch")},
    {"mushroom", N_("Mushroom cap")},
    {"cave", N_("Cave")},
    {"river", N_("River")},
    {"road", N_("Road")},
    {"wall", N_("Wall")},
    {"grove", N_("Grove")},
    {"house", N_("House")},
    {"village", N_("Village")},
    {"group", N_("Group")},
    {NULL},
};

/* By cw_pattern_shapes. */
static const char *const fields_of_shapes[] = {
    " radius height roughness blend material side ",
    " radius height roughness blend material side ",
    " radius height roughness blend material side ",
    " radius height width roughness blend material side ",
    " radius height width roughness blend material side ",
    " points length height width depth roughness blend material ",
    " points length width depth roughness material ",
    " points length width grade roughness material side ",
    " points length height width blend material side ",
    " radius spacing roughness plant undergrowth material ",
    " length width height material side roof ",
    " points radius count member joined_by ",
    " joined_by ",
};

const CwChoice cw_feature_blends[] = {
    {"raise", N_("Raise")},
    {"add", N_("Add")},
    {"carve", N_("Carve")},
    {"replace", N_("Replace")},
    {NULL},
};

/* A pattern has defaults for these, and a feature takes the pattern's. */
/* clang-format off */
#define SHAPING_FIELDS(INITIAL) \
  {"radius", CW_FIELD_NUMBER, N_("Radius"), N_("From its centre to its edge"), INITIAL("12"), 0.5, 2000, "m"}, \
  {"length", CW_FIELD_NUMBER, N_("Length"), N_("Of a house, or of a curve that has no points yet"), INITIAL("40"), 1, 2000, "m"}, \
  {"width", CW_FIELD_NUMBER, N_("Width"), N_("From side to side; of a mushroom, its stem's"), INITIAL("4"), 0.5, 100, "m"}, \
  {"height", CW_FIELD_NUMBER, N_("Height"), N_("Over the ground that it stands on"), INITIAL("6"), 0, 400, "m"}, \
  {"depth", CW_FIELD_NUMBER, N_("Depth"), N_("Of a river, or how far a cave dips"), INITIAL("1"), 0, 100, "m"}, \
  {"grade", CW_FIELD_NUMBER, N_("Steepest"), N_("A road cuts and fills to keep within this slope"), INITIAL("12"), 0, 20, "°"}, \
  {"roughness", CW_FIELD_NUMBER, N_("Roughness"), N_("0 is regular, 1 ragged or winding"), INITIAL("0.5"), 0, 1}, \
  {"blend", CW_FIELD_CHOICE, N_("Blend"), N_("Raise merges with other features, add piles on them, carve digs, and replace levels what was there"), INITIAL("raise"), .choices = cw_feature_blends}, \
  {"material", CW_FIELD_REFERENCE, N_("Material"), N_("What covers it; none leaves that to the world"), INITIAL(""), .refers_to = "material"}, \
  {"side", CW_FIELD_REFERENCE, N_("Walls"), N_("The material of its walls; none means the world's rock"), INITIAL(""), .refers_to = "material"}, \
  {"roof", CW_FIELD_REFERENCE, N_("Roof"), N_("The material of its roof"), INITIAL("roof_tiles"), .refers_to = "material"}, \
  {"spacing", CW_FIELD_NUMBER, N_("Spacing"), N_("From one plant to the next"), INITIAL("4.5"), 1, 100, "m"}, \
  {"plant", CW_FIELD_REFERENCE, N_("Plant"), N_("What grows there"), INITIAL(""), .refers_to = "model"}, \
  {"undergrowth", CW_FIELD_REFERENCE, N_("Undergrowth"), N_("What grows between"), INITIAL(""), .refers_to = "model"}, \
  {"count", CW_FIELD_INTEGER, N_("Houses"), N_("How many, until it is given points"), INITIAL("6"), 1, 200}, \
  {"member", CW_FIELD_REFERENCE, N_("House"), N_("The pattern that stands at each node"), INITIAL(""), .refers_to = "pattern"}, \
  {"joined_by", CW_FIELD_REFERENCE, N_("Joined by"), N_("The pattern that runs along each edge of its graph"), INITIAL(""), .refers_to = "pattern"}
/* clang-format on */
#define OWN(text) text
#define INHERITED(text) NULL

static const CwField pattern_fields[] = {
    {"shape", CW_FIELD_CHOICE, N_("Shape"), N_("The rule that it follows"), "hill",
     .choices = cw_pattern_shapes},
    SHAPING_FIELDS(OWN),
    {"children", CW_FIELD_LIST, N_("Children"),
     N_("The features of a group, placed round its origin")},
    {NULL},
};

static const CwField feature_fields[] = {
    {"pattern", CW_FIELD_REFERENCE, N_("Pattern"),
     N_("What it is, and the fields that it leaves unset"), .refers_to = "pattern",
     .required = true},
    {"seed", CW_FIELD_INTEGER, N_("Seed"), N_("Each number gives another of its kind"), "1", 0,
     INT_MAX},
    SHAPING_FIELDS(INHERITED),
    {"points", CW_FIELD_POINTS, N_("Points"),
     N_("Where its curve goes from its position, or a village's further nodes")},
    {NULL},
};

const CwSchema cw_world_schema = {"world", N_("World"), N_("A generated landscape"), world_fields};
const CwSchema cw_field_schema = {"field", N_("Field"), N_("A value that varies over the world"),
                                  field_fields};
const CwSchema cw_rule_schema = {"rule", N_("Rule"), N_("Chooses the material of generated ground"),
                                 rule_fields};
const CwSchema cw_pattern_schema = {
    "pattern", N_("Pattern"), N_("A landform or building to place in a world"), pattern_fields};
const CwEntityType cw_feature_type = {
    {"feature", N_("Feature"), N_("A pattern in the world, which stays editable"), feature_fields},
    "marker_point",
    "cw-sculpt-symbolic",
    CW_TRAIT_LANDFORM,
    .color = 0xffb02eff};

bool cw_shape_uses(const char *shape, const char *field) {
  static const char *const always[] = {"pattern", "seed", "shape", NULL};
  int index = cw_choice_index(cw_pattern_shapes, shape);
  g_autofree char *word = g_strconcat(" ", field, " ", NULL);
  return index < 0 || g_strv_contains(always, field) || strstr(fields_of_shapes[index], word) ||
         !(cw_fields_find(pattern_fields, field) || cw_fields_find(feature_fields, field));
}

static bool are_numbers(const CwValue *list, size_t count, double most) {
  bool sound = cw_value_kind(list) == CW_VALUE_LIST && cw_value_count(list) == count;
  for (size_t i = 0; sound && i < count; i++)
    sound = cw_value_kind(cw_value_item(list, i)) == CW_VALUE_NUMBER &&
            fabs(cw_value_number(cw_value_item(list, i))) <= most;
  return sound;
}

static double item(const CwValue *list, size_t index) {
  return cw_value_number(cw_value_item(list, index));
}

static bool check_world(const CwValue *values, GError **error) {
  double version = cw_value_get_number(values, CW_KEY_VERSION);
  if (version > CW_GENERATOR_VERSION)
    return cw_fail(error, CW_ERROR_VERSION,
                   _("it needs generator %g, from a later Causeway; this one has up to %d"),
                   version, CW_GENERATOR_VERSION);
  const CwValue *region = cw_value_get(values, CW_KEY_REGION);
  return !region ||
         (are_numbers(region, 4, CW_MAX_COORDINATE) && item(region, 0) < item(region, 2) &&
          item(region, 1) < item(region, 3)) ||
         cw_fail(error, CW_ERROR_INVALID,
                 _("\"region\" must be [x0, z0, x1, z1], the low corner first"));
}

static bool check_painted(const CwValue *painted, GError **error) {
  if (cw_value_count(painted) > MOST_PAINTED)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("a field can be painted at a million platters at most"));
  for (size_t i = 0; i < cw_value_count(painted); i++) {
    const CwValue *dab = cw_value_item(painted, i);
    double level = item(dab, 0), x = item(dab, 1), z = item(dab, 2);
    if (!are_numbers(dab, 4, CW_MAX_CELL_INDEX) || level < 0 || level > CW_PLATTER_LEVELS ||
        level != floor(level) || x != floor(x) || z != floor(z) ||
        fmax(fabs(x), fabs(z)) * pow(CW_PLATTER_SIDE, level) > 2 * CW_MAX_CELL_INDEX)
      return cw_fail(error, CW_ERROR_INVALID,
                     _("item %zu of \"painted\" must be a level from 0 to %d, the x and z of a "
                       "platter in the world, and an amount"),
                     i + 1, CW_PLATTER_LEVELS);
  }
  return true;
}

static bool check_children(CwValue *values, GError **error) {
  const CwValue *children = cw_value_get(values, CW_KEY_CHILDREN);
  g_autoptr(CwValue) checked = cw_value_new_list();
  for (size_t i = 0; i < cw_value_count(children); i++) {
    g_autoptr(CwValue) typed = cw_value_kind(cw_value_item(children, i)) == CW_VALUE_MAP
                                   ? cw_value_copy(cw_value_item(children, i))
                                   : cw_value_new_map();
    cw_set_type(typed, &cw_feature_type);
    CwValue *child =
        cw_fields_check(cw_entity_fields, feature_fields, typed, CW_UNKNOWN_REFUSE, error);
    if (!child) {
      g_prefix_error(error, _("child %zu: "), i + 1);
      return false;
    }
    cw_value_set(child, "type", NULL);
    cw_value_append(checked, child);
  }
  if (children)
    cw_value_set(values, "children", cw_value_ref(checked));
  return true;
}

bool cw_world_check_lists(const CwSchema *kind, CwValue *values, GError **error) {
  if (kind == &cw_world_schema)
    return check_world(values, error);
  if (kind == &cw_field_schema)
    return check_painted(cw_value_get(values, CW_KEY_PAINTED), error);
  return kind != &cw_pattern_schema || check_children(values, error);
}
