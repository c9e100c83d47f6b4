#include "schema/entity_type.h"

const CwField cw_entity_fields[] = {
    {"type", CW_FIELD_TEXT, N_("Type"), N_("What kind of thing it is"), .required = true},
    {"name", CW_FIELD_TEXT, N_("Name"), N_("What the outliner and the game call it"), ""},
    {"at", CW_FIELD_POINT, N_("Position"), N_("Where it stands"), "0,0,0", .unit = "m"},
    {"yaw", CW_FIELD_NUMBER, N_("Yaw"),
     N_("0 faces -Z; it grows counter-clockwise seen from above"), "0", -3600, 3600, "°"},
    {"pitch", CW_FIELD_NUMBER, N_("Pitch"), N_("How far its front tilts up"), "0", -3600, 3600,
     "°"},
    {"roll", CW_FIELD_NUMBER, N_("Roll"), N_("How far it leans to its left"), "0", -3600, 3600,
     "°"},
    {"scale", CW_FIELD_VECTOR, N_("Scale"), N_("Its size along its own axes"), "1", 0.001, 1000},
    {"layer", CW_FIELD_REFERENCE, N_("Layer"), N_("The layer that it is on"), "",
     .refers_to = "layer"},
    {"group", CW_FIELD_REFERENCE, N_("Group"), N_("The group that it belongs to"), "",
     .refers_to = "group"},
    {"logic_wires", CW_FIELD_LIST, N_("Wires"), N_("What its events set off"), .since = 2,
     .items = cw_wire_fields},
    CW_TILED_FIELD,
    {"properties", CW_FIELD_MAP, N_("Properties"), N_("Your own values, for the game to read")},
    {NULL},
};

const CwChoice cw_link_kinds[] = {{"jump", N_("Jump")},
                                  {"ladder", N_("Ladder")},
                                  {"lift", N_("Lift")},
                                  {"teleporter", N_("Teleporter")},
                                  {NULL}};

const CwEntityType cw_custom_type = {{"", "", "", (const CwField[]){{NULL}}}, "marker_point"};

const CwEntityType *cw_builtin_entity_type(const char *name) {
  for (const CwEntityType *const *type = cw_entity_types; *type; type++)
    if (g_str_equal((*type)->schema.name, name))
      return *type;
  return NULL;
}

const CwEntityType *cw_released_entity_type(const char *name) {
  const CwEntityType *type = cw_builtin_entity_type(name);
  return type && type->since <= 1 ? type : NULL;
}
