/* The definitions and entity types that concern navigation. */
#include "schema/schemas.h"

static const CwChoice partitions[] = {
    {"watershed", N_("Watershed")},
    {"monotone", N_("Monotone")},
    {"layers", N_("Layers")},
    {NULL},
};

/* A field with no default is automatic while it is unset; nav/agent.c works it out. */
const CwField cw_agent_fields[] = {
    {"radius", CW_FIELD_NUMBER, N_("Radius"), N_("How far it keeps from walls and ledges"), "0.4",
     0, 20, "m"},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("The headroom that it needs"), "1.8", 0.1, 50,
     "m"},
    {"climb", CW_FIELD_NUMBER, N_("Climb"), N_("The highest step that it takes"), "0.5", 0, 20,
     "m"},
    {"slope", CW_FIELD_NUMBER, N_("Slope"), N_("The steepest ground that it walks"), "45", 0, 85,
     "°"},
    {"avoids", CW_FIELD_REFERENCES, N_("Avoids"),
     N_("Areas that it never enters, separated by commas"), "", .refers_to = "area"},
    {"prune", CW_FIELD_BOOL, N_("Prune islands"), N_("Disable whatever no player start leads to"),
     "false"},

    {"jump_distance", CW_FIELD_NUMBER, N_("Jump distance"),
     N_("The widest gap that a proposed link crosses"), "2", 0, 20, "m"},
    {"jump_height", CW_FIELD_NUMBER, N_("Jump height"),
     N_("The highest ledge that a proposed link goes up"), "1.1", 0, 20, "m"},
    {"drop_height", CW_FIELD_NUMBER, N_("Drop height"),
     N_("The deepest drop that a proposed link goes down"), "3", 0, 100, "m"},

    {"voxel", CW_FIELD_NUMBER, N_("Voxel width"),
     N_("Halving it fits edges twice as closely and takes four times as long. Automatic: about "
        "half the radius"),
     NULL, 0.01, 10, "m"},
    {"voxel_height", CW_FIELD_NUMBER, N_("Voxel height"),
     N_("How finely steps and ceilings are told apart. Automatic: about half the voxel's width"),
     NULL, 0.005, 10, "m"},
    {"tile", CW_FIELD_INTEGER, N_("Tile size"),
     N_("Small tiles follow edits sooner; large ones allow longer links and larger levels. "
        "Automatic: 64, or more for small voxels and large levels"),
     NULL, 8, 1024, N_("voxels")},
    {"avoid_ledges", CW_FIELD_BOOL, N_("Avoid ledges"),
     N_("Keep a further voxel from drops, so that the mesh never overhangs one"), "true"},
    {"step_over", CW_FIELD_BOOL, N_("Step over low objects"),
     N_("Walk over what hangs within a step of the floor"), "true"},

    {"partition", CW_FIELD_CHOICE, N_("Partition"),
     N_("How the floor is cut into regions. Watershed gives rounder polygons than monotone, and "
        "layers gives fewer"),
     "monotone", .choices = partitions},
    {"min_region", CW_FIELD_NUMBER, N_("Smallest island"),
     N_("A smaller one is dropped, unless it lies across tiles. Automatic: 64 voxels"), NULL, 0,
     10000, "m²"},
    {"merge_region", CW_FIELD_NUMBER, N_("Merge regions under"),
     N_("A smaller region joins its neighbour. Automatic: 400 voxels"), NULL, 0, 10000, "m²"},
    {"edge_length", CW_FIELD_NUMBER, N_("Longest edge"),
     N_("A longer edge along a wall is split; 0 splits none"), "12", 0, 1000, "m"},
    {"edge_error", CW_FIELD_NUMBER, N_("Edge error"),
     N_("How far an outline may stray from its voxels"), "1.3", 0.1, 10, N_("voxels")},
    {"polygon_corners", CW_FIELD_INTEGER, N_("Polygon corners"),
     N_("The most that one may have; 3 gives triangles"), "6", 3, 6},
    {"detail_distance", CW_FIELD_NUMBER, N_("Detail spacing"),
     N_("How often the ground's height is sampled; 0 leaves polygons flat. Automatic: 6 voxels"),
     NULL, 0, 100, "m"},
    {"detail_error", CW_FIELD_NUMBER, N_("Detail error"),
     N_("How far the surface may stray from the ground. Automatic: one voxel's height"), NULL, 0,
     100, "m"},
    {NULL},
};

const CwSchema cw_agent_schema = {"agent", N_("Agent"), N_("A body that a navmesh is baked for"),
                                  cw_agent_fields};

static const CwField area_fields[] = {
    {"cost", CW_FIELD_NUMBER, N_("Cost"), N_("How much a metre here counts toward a path's length"),
     "1", 0.01, 1000},
    {"walkable", CW_FIELD_BOOL, N_("Walkable"), N_("Off, it is left out of every navmesh"), "true"},
    {"flags", CW_FIELD_INTEGER, N_("Flags"),
     N_("Bits for the game's Detour filters: 1 walk, 2 swim, 4 door, 8 jump; 16 is reserved"), "1",
     1, 65535},
    {"color", CW_FIELD_COLOR, N_("Colour"), N_("Its colour in the navmesh overlay"), "#b06cf0"},
    {"mesh_names", CW_FIELD_TEXT, N_("Mesh names"),
     N_("The materials and nodes of imported meshes that have this area, separated by commas; * "
        "matches anything. Automatic: its own name")},
    {"number", CW_FIELD_INTEGER, N_("Number"),
     N_("Detour's id for it. Automatic: the first that is free"), NULL, 0, 62},
    {NULL},
};

const CwSchema cw_area_schema = {"area", N_("Area"), N_("A kind of ground, to paths"), area_fields};

static const CwField link_fields[] = {
    {"to", CW_FIELD_POINT, N_("Far end"), N_("Where it leads"), .unit = "m", .required = true},
    {"two_way", CW_FIELD_BOOL, N_("Two-way"), N_("It also leads back"), "true"},
    {"area", CW_FIELD_REFERENCE, N_("Area"), N_("Gives it its cost and flags"), "jump",
     .refers_to = "area"},
    CW_AGENT_FIELD,
    {"proposed", CW_FIELD_BOOL, N_("Proposed"), N_("Proposing links again replaces it"), "false"},
    {NULL},
};

static const CwField volume_fields[] = {
    {"points", CW_FIELD_POINTS, N_("Outline"), N_("Its corners on the ground, three or more"),
     .unit = "m", .required = true},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("How far it reaches above its highest corner"),
     "2", 0, 1024, "m"},
    {"area", CW_FIELD_REFERENCE, N_("Area"), N_("What the ground within it becomes"), "rough",
     .refers_to = "area"},
    CW_AGENT_FIELD,
    {NULL},
};

static const CwField blocker_fields[] = {
    {"size", CW_FIELD_VECTOR, N_("Size"), N_("Its width, height and depth"), "2,2,2", 0.01, 10000,
     "m"},
    CW_AGENT_FIELD,
    {NULL},
};

static const CwField bake_bounds_fields[] = {
    {"size", CW_FIELD_VECTOR, N_("Size"), N_("Its width, height and depth"), "20,10,20", 0.01, 1e6,
     "m"},
    CW_AGENT_FIELD,
    {NULL},
};

static const CwChoice openers[] = {{"wire", N_("By a wire")},
                                   {"use", N_("By the use key")},
                                   {"approach", N_("On approach")},
                                   {NULL}};

const CwChoice cw_door_motions[] = {
    {"swing", N_("Swings")}, {"slide", N_("Slides")}, {"rise", N_("Rises")}, {NULL}};

static const CwField door_fields[] = {
    {"size", CW_FIELD_VECTOR, N_("Size"), N_("Its width, height and thickness"), "2,2.5,0.2", 0.01,
     10000, "m"},
    {"open", CW_FIELD_BOOL, N_("Stands open"),
     N_("Paths go through it; changing this needs no bake"), "true"},
    {"opens", CW_FIELD_CHOICE, N_("Opens"),
     N_("What opens it, if it has no key; a wire always can"), "wire", .choices = openers,
     .since = 2},
    {"key", CW_FIELD_TEXT, N_("Key"), N_("It opens for whoever walks up with the key of this name"),
     "", .since = 2},
    {"locked", CW_FIELD_BOOL, N_("Locked"), N_("It stays shut until a wire unlocks it"), "false",
     .since = 2},
    {"model", CW_FIELD_REFERENCE, N_("Model"), N_("What it looks like, stretched to its size"), "",
     .refers_to = "model", .since = 2},
    {"motion", CW_FIELD_CHOICE, N_("Motion"), N_("How its model opens"), "swing",
     .choices = cw_door_motions, .since = 2},
    {"area", CW_FIELD_REFERENCE, N_("Area"), N_("Gives it its cost and flags"), "door",
     .refers_to = "area"},
    CW_AGENT_FIELD,
    {NULL},
};

static const CwPort door_events[] = {
    {"opened", N_("%s opens"), CW_SIGNAL_OPENED, "logic_door_open"},
    {"closed", N_("%s closes"), CW_SIGNAL_CLOSED, "logic_door_close"},
    {NULL}};
static const CwPort door_actions[] = {{"open", N_("open %s"), CW_SIGNAL_OPEN},
                                      {"close", N_("close %s"), CW_SIGNAL_CLOSE},
                                      {"toggle", N_("open or close %s"), CW_SIGNAL_TOGGLE},
                                      {"lock", N_("lock %s"), CW_SIGNAL_LOCK},
                                      {"unlock", N_("unlock %s"), CW_SIGNAL_UNLOCK},
                                      {NULL}};

static const CwPort goal_events[] = {{"reached", N_("%s is reached"), CW_SIGNAL_REACHED}, {NULL}};
static const CwPort goal_actions[] = {{"enable", N_("enable %s"), CW_SIGNAL_ENABLE},
                                      {"disable", N_("disable %s"), CW_SIGNAL_DISABLE},
                                      {"win", N_("win, by %s"), CW_SIGNAL_WIN},
                                      {"lose", N_("lose, by %s"), CW_SIGNAL_LOSE},
                                      {NULL}};

static const CwField goal_fields[] = {
    {"radius", CW_FIELD_NUMBER, N_("Radius"), N_("How near the player must come"), "1", 0.1, 1000,
     "m", .is_radius = true, .since = 2},
    CW_ENABLED_FIELD,
    {"agent", CW_FIELD_REFERENCE, N_("Agent"), N_("Who must be able to get there"), "default",
     .refers_to = "agent"},
    {NULL},
};

static const CwField promise_fields[] = {
    {"to", CW_FIELD_POINT, N_("Goal"), N_("What must stay reachable from here"), .unit = "m",
     .required = true},
    {"within", CW_FIELD_NUMBER, N_("Within"),
     N_("The longest that the path may be; 0 allows any length"), "0", 0, 1e7, "m"},
    {"reachable", CW_FIELD_BOOL, N_("Reachable"), N_("Off, it promises that there is no path"),
     "true"},
    {"agent", CW_FIELD_REFERENCE, N_("Agent"), N_("Who walks it"), "default", .refers_to = "agent"},
    {NULL},
};

const CwEntityType cw_goal_type = {
    {"goal", N_("Goal"), N_("Reaching it wins the level"), goal_fields},
    "marker_goal",
    .color = 0x35c274ff,
    .events = goal_events,
    .actions = goal_actions};

const CwEntityType cw_link_type = {
    {"link", N_("Off-mesh link"), N_("A jump or a drop that paths may take"), link_fields},
    "marker_link",
    "cw-link-symbolic",
    .outline = CW_OUTLINE_LEAP,
    .link = CW_LINK_JUMP};

const CwEntityType cw_volume_type = {{"volume", N_("Area volume"),
                                      N_("Gives an area to the ground within an outline"),
                                      volume_fields},
                                     "marker_volume",
                                     "cw-area-symbolic",
                                     .zone = CW_ZONE_VOLUME,
                                     CW_OUTLINE_FENCE};

const CwEntityType cw_blocker_type = {
    {"blocker", N_("Blocker"), N_("An invisible box that paths go round"), blocker_fields},
    "marker_blocker",
    "cw-probe-symbolic",
    .zone = CW_ZONE_BLOCKER,
    CW_OUTLINE_BARRIER};

const CwEntityType cw_bake_bounds_type = {
    {"bake_bounds", N_("Bake bounds"),
     N_("A box that is baked; the ground outside all such is not"), bake_bounds_fields},
    "marker_point",
    "cw-volume-symbolic",
    .zone = CW_ZONE_BOUNDS,
    CW_OUTLINE_BOX,
    0x19b5feff,
    .since = 2};

const CwEntityType cw_door_type = {
    {"door", N_("Door"), N_("A passage that opens and closes with no bake"), door_fields},
    "marker_doorway",
    "cw-door-symbolic",
    CW_TRAIT_ACTIVATED | CW_TRAIT_ANIMATED | CW_TRAIT_STRETCHED,
    CW_ZONE_DOOR,
    CW_OUTLINE_BARRIER,
    .events = door_events,
    .actions = door_actions};

const CwEntityType cw_promise_type = {
    {"promise", N_("Promise"), N_("A path that must stay possible"), promise_fields},
    "marker_promise",
    "cw-path-symbolic",
    .outline = CW_OUTLINE_PATH};
