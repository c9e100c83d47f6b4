/* The field tables of the level, its definitions and the built-in entity types. */
#pragma once

#include "world/catalog.h"

G_BEGIN_DECLS

/* The sun, the sky and whatever else a level has one of. */
extern const CwField cw_level_fields[];
/* What every entity has. */
extern const CwField cw_entity_fields[];
/* What every definition has. */
extern const CwField cw_definition_fields[];
/* One item in the `fields` of an entity type that a user declares. */
extern const CwField cw_declared_field_fields[];
/* In the order of CwFieldKind. */
extern const CwChoice cw_declared_kinds[];

/* Of the entities that a shot can hit. */
#define CW_EMITTER_FIELD                                                                           \
  {                                                                                                \
    "emitter", CW_FIELD_REFERENCE, N_("Impact emitter"),                                           \
        N_("The effect of a hit on it, in place of its material's"), "", .refers_to = "emitter",   \
                                                                         .unset = N_("Automatic")  \
  }

#define CW_TILED_FIELD                                                                             \
  { "tiled", CW_FIELD_MAP, N_("From Tiled"), N_("What it was in a Tiled map, for the way back") }

extern const CwChoice cw_up_axes[];

/* These lists end with NULL. */
extern const CwSchema *const cw_definition_kinds[];
extern const CwEntityType *const cw_general_entity_types[];
extern const CwEntityType *const cw_navigation_entity_types[];

extern const CwSchema cw_agent_schema, cw_area_schema;
extern const CwField cw_agent_fields[];

extern const CwSchema cw_weapon_schema, cw_player_schema;
extern const CwField cw_player_start_fields[], cw_dummy_fields[], cw_pickup_fields[];
extern const CwChoice cw_spread_kinds[];
/* Checks the items of a weapon's `pattern` and `random_table`. */
bool cw_weapon_check_lists(const CwValue *values, GError **error);
/* The names in a player start's `loadout`, or a trigger's `targets`. */
GStrv cw_loadout_split(const char *loadout);

/* The model that shows a pickup, given the fields that are set. */
const char *cw_pickup_model(const CwCatalog *catalog, const CwValue *values);

extern const CwSchema cw_npc_schema;
extern const CwField cw_spawner_fields[], cw_patrol_fields[], cw_trigger_fields[];

extern const CwSchema cw_emitter_schema, cw_sound_schema;
extern const CwField cw_standing_emitter_fields[], cw_sound_source_fields[], cw_sound_zone_fields[];
extern const CwChoice cw_blends[], cw_anchors[], cw_reverbs[];
/* The profiles that players and NPCs sound, though no field names them. Ends with NULL. */
extern const char *const cw_body_sounds[];
/* Checks the stops of an emitter's `sizes` and `colors`. */
bool cw_emitter_check_lists(const CwValue *values, GError **error);

#define CW_GENERATOR_VERSION 1
#define CW_WORLD_NAME "default" /* of the one `world` definition that counts */
extern const CwSchema cw_world_schema, cw_field_schema, cw_rule_schema, cw_pattern_schema;
extern const CwEntityType cw_feature_type;
extern const CwChoice cw_closures[], cw_pattern_shapes[], cw_feature_blends[];
/* False for a field of patterns or features that makes no difference to that shape. */
bool cw_shape_uses(const char *shape, const char *field);
/* Checks the lists in a definition of one of those kinds, and leaves them in their usual form. */
bool cw_world_check_lists(const CwSchema *kind, CwValue *values, GError **error);

/* NULL if there is none. */
const CwEntityType *cw_builtin_entity_type(const char *name);

/* NULL, with an error, for an unknown kind. */
const CwSchema *cw_definition_kind(const char *name, GError **error);

G_END_DECLS
