/* The field tables of models. */
#include "schema/schemas.h"

/* In the order of CwCollision and CwNavigationPart. */
static const CwChoice collisions[] = {
    {"mesh", N_("Mesh")},
    {"box", N_("Box")},
    {"cylinder", N_("Cylinder")},
    {"none", N_("None")},
    {NULL},
};
static const CwChoice navigation_parts[] = {
    {"walkable", N_("Walkable")},
    {"obstacle", N_("Obstacle")},
    {"ignored", N_("Ignored")},
    {NULL},
};

/* In the order of CwInside and CwFaces. */
static const CwChoice insides[] = {
    {"automatic", N_("Automatic")},
    {"solid", N_("Solid")},
    {"hollow", N_("Hollow")},
    {NULL},
};
static const CwChoice faces[] = {
    {"automatic", N_("Automatic")},
    {"front", N_("Front only")},
    {"both", N_("Both sides")},
    {NULL},
};

const CwChoice cw_up_axes[] = {{"y", "Y"}, {"z", "Z"}, {NULL}};

static const CwField node_area_fields[] = {
    {"nodes", CW_FIELD_TEXT, N_("Nodes"), N_("Names in the mesh file, as in Pond*, Moat"),
     .required = true},
    {"area", CW_FIELD_REFERENCE, N_("Area"), N_("What their tops become"), .refers_to = "area",
     .required = true},
    {NULL},
};

const CwChoice cw_fronts[] = {{"automatic", N_("Automatic")}, {"-z", "−Z"}, {"+z", "+Z"}, {NULL}};

#define CLIP_HELP N_("The clip's name; unset, it is matched by name, and - means none")

static const CwField model_fields[] = {
    {"mesh", CW_FIELD_FILE, N_("Mesh"), N_("An OBJ, glTF, GLB, FBX, STL or PLY file"), ""},
    {"up", CW_FIELD_CHOICE, N_("Up axis"), N_("The axis that points up in the file"), "y",
     .choices = cw_up_axes},
    {"yaw", CW_FIELD_NUMBER, N_("Yaw"), N_("Turns the mesh about its pivot"), "0", -360, 360, "°"},
    {"scale", CW_FIELD_NUMBER, N_("Scale"), N_("The metres in one of the file's units"), "1",
     0.0001, 10000},
    {"pivot", CW_FIELD_VECTOR, N_("Pivot"),
     N_("The point of the mesh that stands where it is placed"), "0", -1e6, 1e6},
    {"collision", CW_FIELD_CHOICE, N_("Collision"),
     N_("The shape that shots, bodies and the bake meet"), "mesh", .choices = collisions},
    {"collision_radius", CW_FIELD_NUMBER, N_("Cylinder radius"),
     N_("Round the pivot; 0 fits the mesh"), "0", 0, 1000, "m"},
    {"collision_height", CW_FIELD_NUMBER, N_("Shape height"),
     N_("Of a box or cylinder; 0 fits the mesh"), "0", 0, 1000, "m"},
    {"skip_nodes", CW_FIELD_TEXT, N_("Nodes without collision"),
     N_("Names in the mesh file that shots, bodies and the bake pass through, as in Trigger*, Sky"),
     .since = 2},
    {"hide_nodes", CW_FIELD_TEXT, N_("Hidden nodes"),
     N_("Names in the mesh file that are left out altogether"), .since = 2},
    {"only_nodes", CW_FIELD_TEXT, N_("Only nodes"),
     N_("If set, the model is just these nodes of the mesh file"), .since = 2},
    {"unbaked_nodes", CW_FIELD_TEXT, N_("Unbaked nodes"),
     N_("Names in the mesh file that are solid, but no part of the navmesh"), .since = 2},
    {"node_areas", CW_FIELD_LIST, N_("Areas of nodes"),
     N_("A list of {nodes, area}, in which a later one wins"), .since = 2,
     .items = node_area_fields},
    {"navigation", CW_FIELD_CHOICE, N_("Navigation"),
     N_("Whether agents walk on it, round it or through it"), "walkable",
     .choices = navigation_parts},
    {"inside", CW_FIELD_CHOICE, N_("Closed shells"),
     N_("Whether the bake takes them for solid; automatically all are but a sky box"), "automatic",
     .choices = insides, .since = 2},
    {"faces", CW_FIELD_CHOICE, N_("Walkable side"),
     N_("Of its faces; automatically the front, and the back of a double-sided material"),
     "automatic", .choices = faces, .since = 2},
    {"mass", CW_FIELD_NUMBER, N_("Mass"), N_("How hard it is to push"), "100", 0.01, 1e7, "kg"},
    {"movable", CW_FIELD_BOOL, N_("Movable"), N_("It can be pushed, so it is not baked"), "false"},
    {"material", CW_FIELD_REFERENCE, N_("Material"),
     N_("What it sounds like, and what a hit on it does"), "", .refers_to = "material"},
    {"front", CW_FIELD_CHOICE, N_("Front"), N_("The way that it faces, as a figure or on a wall"),
     .choices = cw_fronts, .since = 2},
    {"idle_clip", CW_FIELD_TEXT, N_("Idle"), CLIP_HELP, .since = 2},
    {"walk_clip", CW_FIELD_TEXT, N_("Walk"), CLIP_HELP, .since = 2},
    {"run_clip", CW_FIELD_TEXT, N_("Run"), CLIP_HELP, .since = 2},
    {"attack_clip", CW_FIELD_TEXT, N_("Attack"), CLIP_HELP, .since = 2},
    {"hit_clip", CW_FIELD_TEXT, N_("Hit"), CLIP_HELP, .since = 2},
    {"jump_clip", CW_FIELD_TEXT, N_("Jump"), CLIP_HELP, .since = 2},
    {"die_clip", CW_FIELD_TEXT, N_("Die"), CLIP_HELP, .since = 2},
    {NULL},
};

const CwSchema cw_model_schema = {"model", N_("Model"), N_("A mesh to place as a prop"),
                                  model_fields};
