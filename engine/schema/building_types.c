/* Rooms, what is cut into and built on them, and storeys. */
#include "base/size_limits.h"
#include "schema/schemas.h"

#define MATERIAL_FIELD(name, label, help, initial)                                                 \
  {                                                                                                \
    name, CW_FIELD_REFERENCE, label, help, initial, .refers_to = "material",                       \
                                                    .unset = N_("Automatic")                       \
  }
#define WIDTH_FIELD(initial)                                                                       \
  { "width", CW_FIELD_NUMBER, N_("Width"), N_("From side to side"), initial, 0.1, 100, "m" }
#define OPENING_FIELDS(width, height)                                                              \
  WIDTH_FIELD(width),                                                                              \
      {"height", CW_FIELD_NUMBER, N_("Height"), N_("Of the opening"), height, 0.1, 100, "m"}, {    \
    "depth", CW_FIELD_NUMBER, N_("Depth"), N_("For a wall that is thicker than one cell"), "0", 0, \
        100, "m"                                                                                   \
  }

static const CwField room_fields[] = {
    {"tileset", CW_FIELD_REFERENCE, N_("Kit"), N_("The tileset of walls that it is dressed in"), "",
     .refers_to = "tileset"},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("From its floor to the floor above"), "3", 0.5,
     200, "m"},
    MATERIAL_FIELD("material", N_("Walls"), N_("What its walls are made of"), ""),
    {"floor", CW_FIELD_REFERENCE, N_("Floor"), N_("What its floor and ceiling are made of"),
     "planks", .refers_to = "material"},
    {"ceiling", CW_FIELD_BOOL, N_("Ceiling"), N_("Off, it is open to the sky or its roof"), "true"},
    {"points", CW_FIELD_POINTS, N_("Outline"), N_("The corners of its walls, three or more"),
     .unit = "m", .required = true},
    {NULL},
};

static const CwField doorway_fields[] = {OPENING_FIELDS("2", "2.25"), {NULL}};

static const CwField window_fields[] = {
    OPENING_FIELDS("1", "1.25"),
    {"sill", CW_FIELD_NUMBER, N_("Sill"), N_("How far above the floor it begins"), "1", 0, 100,
     "m"},
    {NULL},
};

static const CwField stairs_fields[] = {
    {"to", CW_FIELD_POINT, N_("Far end"), N_("Where it leads"), .unit = "m", .required = true},
    WIDTH_FIELD("2"),
    {"material", CW_FIELD_REFERENCE, N_("Material"), N_("What it is made of"), "planks",
     .refers_to = "material"},
    {NULL},
};

const CwChoice cw_roof_shapes[] = {
    {"gable", N_("Gable")}, {"hip", N_("Hip")}, {"flat", N_("Flat, with battlements")}, {NULL}};

static const CwField roof_fields[] = {
    {"shape", CW_FIELD_CHOICE, N_("Shape"), N_("Of the roof"), "gable", .choices = cw_roof_shapes},
    {"slope", CW_FIELD_NUMBER, N_("Slope"), N_("How steep it is"), "32", 5, 70, "°"},
    {"across", CW_FIELD_BOOL, N_("Across"), N_("The ridge of a gable runs the shorter way"),
     "false"},
    MATERIAL_FIELD("material", N_("Material"), N_("What it is made of"), ""),
    {NULL},
};

static const CwField patch_span_fields[] = {
    {"x", CW_FIELD_INTEGER, N_("Column"), N_("Of its cell"), NULL, -CW_MAX_PATCH_REACH,
     CW_MAX_PATCH_REACH, .required = true},
    {"z", CW_FIELD_INTEGER, N_("Row"), N_("Of its cell"), NULL, -CW_MAX_PATCH_REACH,
     CW_MAX_PATCH_REACH, .required = true},
    {"bottom", CW_FIELD_LIST, N_("Bottom"), N_("One height, or one for each corner"),
     .required = true},
    {"top", CW_FIELD_LIST, N_("Top"), N_("One height, or one for each corner"), .required = true},
    {"material", CW_FIELD_REFERENCE, N_("Material"), N_("What it is made of"),
     .refers_to = "material", .required = true},
    {"side", CW_FIELD_REFERENCE, N_("Walls"), N_("What its walls are made of"),
     .refers_to = "material", .required = true},
    {"area", CW_FIELD_REFERENCE, N_("Navigation area"), N_("The area that its tops belong to"),
     .refers_to = "area"},
    {NULL},
};

static const CwChoice grids[] = {
    {"square", N_("Square")}, {"hex", N_("Hex, pointy")}, {"hex-flat", N_("Hex, flat")}, {NULL}};

static const CwField patch_fields[] = {
    {"grid", CW_FIELD_CHOICE, N_("Grid"), N_("The one that it was built on"), "square",
     .choices = grids},
    {"cell", CW_FIELD_NUMBER, N_("Cell"), N_("The edge of a cell in that grid"), "1", 0.05, 64,
     "m"},
    {"spans", CW_FIELD_LIST, N_("Spans"), N_("A list of {x, z, bottom, top, material, side, area}"),
     "[]", .items = patch_span_fields},
    {NULL},
};

const CwEntityType cw_room_type = {
    {"room", N_("Room"), N_("A floor, walls and a ceiling that stay editable"), room_fields},
    .icon = "cw-room-symbolic",
    CW_TRAIT_STRUCTURE,
    .since = 2};

const CwEntityType cw_doorway_type = {
    {"doorway", N_("Doorway"), N_("A way through a wall, which carries its door"), doorway_fields},
    .icon = "cw-doorway-symbolic",
    CW_TRAIT_STRUCTURE,
    .since = 2};

const CwEntityType cw_window_type = {
    {"window", N_("Window"), N_("An opening in a wall, above the floor"), window_fields},
    .icon = "cw-window-symbolic",
    CW_TRAIT_STRUCTURE,
    .since = 2};

const CwEntityType cw_stairs_type = {{"stairs", N_("Stairs"),
                                      N_("A flight between two storeys, which cuts its own well"),
                                      stairs_fields},
                                     .icon = "cw-stairs-symbolic",
                                     CW_TRAIT_STRUCTURE,
                                     .since = 2};

const CwEntityType cw_roof_type = {
    {"roof", N_("Roof"), N_("Covers the room under it, and all of that height that adjoin"),
     roof_fields},
    .icon = "cw-roof-symbolic",
    CW_TRAIT_STRUCTURE,
    .since = 2};

const CwEntityType cw_patch_type = {{"terrain_patch", N_("Terrain patch"),
                                     N_("Cells that move as one, as those of a prefab do"),
                                     patch_fields},
                                    .icon = "cw-build-symbolic",
                                    CW_TRAIT_STRUCTURE,
                                    .since = 2};

static const CwField storey_fields[] = {
    {"elevation", CW_FIELD_NUMBER, N_("Elevation"), N_("The height of its floor"), "0",
     -CW_MAX_HEIGHT, CW_MAX_HEIGHT, "m"},
    {NULL},
};

const CwSchema cw_storey_schema = {"storey", N_("Storey"), N_("A named floor of a building"),
                                   storey_fields, .since = 2};
