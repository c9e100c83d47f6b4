/* The definitions and entity types that concern navigation. */
#include "world/schemas.h"

static const CwField agent_fields[] = {
    {"radius", CW_FIELD_NUMBER, N_("Radius"), N_("How far it keeps from walls and ledges"), "0.4",
     0, 20, "m"},
    {"height", CW_FIELD_NUMBER, N_("Height"), N_("The headroom that it needs"), "1.8", 0.1, 50,
     "m"},
    {"climb", CW_FIELD_NUMBER, N_("Climb"), N_("The highest step that it takes"), "0.5", 0, 20,
     "m"},
    {"slope", CW_FIELD_NUMBER, N_("Slope"), N_("The steepest ground that it walks"), "45", 0, 85,
     "°"},
    {NULL},
};

const CwSchema cw_agent_schema = {"agent", N_("Agent"), N_("A body that a navmesh is baked for"),
                                  agent_fields};

static const CwField area_fields[] = {
    {"cost", CW_FIELD_NUMBER, N_("Cost"), N_("How much a metre here counts"), "1", 1, 1000},
    {NULL},
};

const CwSchema cw_area_schema = {"area", N_("Area"), N_("A kind of ground, to paths"), area_fields};

const CwEntityType *const cw_navigation_entity_types[] = {NULL};
