/* The field tables of the level and of its definitions. */
#pragma once

#include "schema/entity_type.h"

G_BEGIN_DECLS

/* The sun, the sky and whatever else a level has one of. */
extern const CwField cw_level_fields[];
/* What every definition has. */
extern const CwField cw_definition_fields[];
/* One item in the `fields` of an entity type that a user declares. */
extern const CwField cw_declared_field_fields[];
/* In the order of CwFieldKind. */
extern const CwChoice cw_declared_kinds[];

extern const CwSchema cw_model_schema;
extern const CwChoice cw_up_axes[], cw_fronts[];

extern const CwSchema cw_tileset_schema;
extern const CwChoice cw_tile_slots[];
bool cw_tileset_check_pieces(const CwValue *values, GError **error);

extern const CwSchema cw_storey_schema;
extern const CwChoice cw_roof_shapes[];

/* Ends with NULL. */
extern const CwSchema *const cw_definition_kinds[];

/* Files hold conflicts as they hold definitions, but no catalog has them; see merge/conflicts.h. */
extern const CwSchema cw_conflict_schema;
/* The same as cw_definition_kind(), or that. */
const CwSchema *cw_stored_kind(const char *name, GError **error);

extern const CwSchema cw_agent_schema, cw_area_schema;
extern const CwField cw_agent_fields[];

/* Whether one of the level's settings is a promise of play. */
static inline bool cw_field_is_promise(const CwField *field) {
  return g_str_has_prefix(field->name, "promise_");
}

extern const CwSchema cw_weapon_schema, cw_player_schema, cw_skill_schema;
extern const CwChoice cw_spread_kinds[];
/* Checks the items of a weapon's `pattern` and `random_table`. */
bool cw_weapon_check_lists(const CwValue *values, GError **error);

/* A key whose name begins with a colour has that colour, and any other is gold. */
typedef struct {
  const char *prefix, *model;
  uint32_t color; /* 0xRRGGBBAA */
} CwKeyLook;

const CwKeyLook *cw_key_look(const char *key);

extern const CwChoice cw_door_motions[];
/* A lift goes straight up or down over its lower end, and level between here and its upper. */
CwVec3 cw_lift_corner(CwVec3 at, CwVec3 to);

extern const CwSchema cw_npc_schema;

extern const CwSchema cw_emitter_schema, cw_sound_schema;
extern const CwChoice cw_blends[], cw_anchors[], cw_reverbs[];
/* The profiles that players and NPCs sound, though no field names them. Ends with NULL. */
extern const char *const cw_body_sounds[];
/* Checks the stops of an emitter's `sizes` and `colors`. */
bool cw_emitter_check_lists(const CwValue *values, GError **error);

#define CW_GENERATOR_VERSION 1
#define CW_WORLD_NAME "default" /* of the one `world` definition that counts */
extern const CwSchema cw_world_schema, cw_field_schema, cw_rule_schema, cw_pattern_schema;
extern const CwChoice cw_closures[], cw_pattern_shapes[], cw_feature_blends[];
/* False for a field of patterns or features that makes no difference to that shape. */
bool cw_shape_uses(const char *shape, const char *field);
/* Checks the lists in a definition of one of those kinds, and leaves them in their usual form. */
bool cw_world_check_lists(const CwSchema *kind, CwValue *values, GError **error);

/* NULL, with an error, for an unknown kind. */
const CwSchema *cw_definition_kind(const char *name, GError **error);

G_END_DECLS
