/* Entity types. Each declares its fields, and through its traits what it is to every part of the
 * program, so that nothing compares its name. A new one is a file and a line in engine/meson.build.
 */
#pragma once

#include "schema/ports.h"

G_BEGIN_DECLS

typedef enum {
  CW_TRAIT_SCENERY = 1 << 0,    /* it only stands there, and so no level indexes it */
  CW_TRAIT_LANDFORM = 1 << 1,   /* it shapes a generated world, unless it is in a prefab */
  CW_TRAIT_ACTIVATED = 1 << 2,  /* a trigger can name it */
  CW_TRAIT_ROUTE = 1 << 3,      /* NPCs can walk its `points` */
  CW_TRAIT_AUDIBLE = 1 << 4,    /* its outline shows only while it is selected or listened to */
  CW_TRAIT_HOVERS = 1 << 5,     /* it is placed a little off the face that is clicked */
  CW_TRAIT_ANIMATED = 1 << 6,   /* its `model` is no part of the world: play draws it */
  CW_TRAIT_LIVE = 1 << 7,       /* its `model` is solid, but may move or go, and so isn't baked */
  CW_TRAIT_STRETCHED = 1 << 8,  /* its `model` fills the box of its `size` */
  CW_TRAIT_TILE = 1 << 9,       /* it is painted on a lattice, and its `model` is centred there */
  CW_TRAIT_STRUCTURE = 1 << 10, /* it is built of cells, over the ground */
} CwTrait;

/* What the bake makes of the ground within it. Where zones overlap, the later kind wins. */
typedef enum {
  CW_ZONE_NONE,
  CW_ZONE_VOLUME,  /* its `area`, within its `points` */
  CW_ZONE_BLOCKER, /* these two are boxes of its `size` */
  CW_ZONE_DOOR,
  CW_ZONE_BOUNDS, /* a box too. If there are any, the ground outside them all is left out. */
  CW_ZONE_KINDS,
} CwZoneKind;

/* The off-mesh link that leads to its `to`. */
typedef enum {
  CW_LINK_NONE,
  CW_LINK_JUMP,
  CW_LINK_LADDER,
  CW_LINK_LIFT,
  CW_LINK_TELEPORTER,
} CwLinkKind;

/* From CW_LINK_JUMP on. */
extern const CwChoice cw_link_kinds[];
static inline const char *cw_link_kind_name(CwLinkKind kind) {
  return cw_link_kinds[kind - CW_LINK_JUMP].name;
}

/* How the editor shows its extent. */
typedef enum {
  CW_OUTLINE_NONE,
  CW_OUTLINE_BOX,   /* of its `size` */
  CW_OUTLINE_ROUTE, /* through its `points` */
  CW_OUTLINE_RADII, /* a circle for each field that is a radius */
  /* These are drawn with the navmesh. */
  CW_OUTLINE_BARRIER, /* a box, which is filled unless it is `open` */
  CW_OUTLINE_FENCE,   /* round its `points` */
  CW_OUTLINE_LEAP,    /* an arc to its `to` */
  CW_OUTLINE_PATH,    /* the way there */
  CW_OUTLINE_KINDS,
} CwOutlineKind;

/* All but the schema may be left out. */
typedef struct {
  CwSchema schema;    /* the fields that come on top of cw_entity_fields */
  const char *marker; /* the model that shows it in the editor, unless it has a `model` field */
  const char *icon;
  unsigned traits;
  CwZoneKind zone;
  CwOutlineKind outline;
  uint32_t color;       /* 0xRRGGBBAA, of its outline or its dot on the map */
  const char *body;     /* the field that names who begins there, and their kind of definition */
  const char *material; /* of one that shots hit though it has only a marker */
  /* In place of `marker`. `definitions` is a library with every field. */
  const char *(*choose_model)(const CwValue *values, const CwValue *definitions);
  const CwPort *events, *actions;
  CwLinkKind link;
  /* Appends a CwTransform for each copy of its `model`, which are then props in place of its own.
   * `values` have their defaults. */
  void (*fit)(const CwValue *values, GArray *poses);
  int since;     /* as a field's. A library may declare a type of the same name, which then wins. */
  bool declared; /* by a library */
} CwEntityType;

/* What every entity has. */
extern const CwField cw_entity_fields[];

/* Of the entities that a shot can hit. */
#define CW_EMITTER_FIELD                                                                           \
  {                                                                                                \
    "emitter", CW_FIELD_REFERENCE, N_("Impact emitter"),                                           \
        N_("The effect of a hit on it, in place of its material's"), "", .refers_to = "emitter",   \
                                                                         .unset = N_("Automatic")  \
  }

#define CW_AGENT_FIELD                                                                             \
  {                                                                                                \
    "agent", CW_FIELD_REFERENCE, N_("Agent"), N_("The only one that it concerns; none means all"), \
        "", .refers_to = "agent", .unset = N_("All")                                               \
  }

#define CW_TILED_FIELD                                                                             \
  { "tiled", CW_FIELD_MAP, N_("From Tiled"), N_("What it was in a Tiled map, for the way back") }

/* The built-in types. Ends with NULL. */
extern const CwEntityType *const cw_entity_types[];
#define CW_MOST_BUILTIN_TYPES 40

/* Those that other files name. */
extern const CwEntityType cw_prop_type, cw_prefab_type, cw_point_type, cw_player_start_type,
    cw_dummy_type, cw_pickup_type, cw_spawner_type, cw_patrol_type, cw_trigger_type,
    cw_feature_type, cw_light_type, cw_emitter_type, cw_sound_type, cw_sound_zone_type,
    cw_goal_type, cw_link_type, cw_volume_type, cw_blocker_type, cw_door_type, cw_promise_type,
    cw_switch_type, cw_counter_type, cw_timer_type, cw_message_type, cw_ladder_type, cw_lift_type,
    cw_teleporter_type, cw_bake_bounds_type, cw_tile_type, cw_room_type, cw_doorway_type,
    cw_window_type, cw_stairs_type, cw_roof_type, cw_patch_type, cw_script_type;
/* What a prop is that has `health`, is `hideable` or isn't `shown`. It has the same name and
 * fields. */
extern const CwEntityType cw_live_prop_type;
/* The same for a tile that is a `misfit`. */
extern const CwEntityType cw_misfit_tile_type;
/* Stands for any that is declared or unknown. It has no fields and no traits. */
extern const CwEntityType cw_custom_type;

/* NULL if there is none. */
const CwEntityType *cw_builtin_entity_type(const char *name);
/* The same among those of version 1, which no library can replace. */
const CwEntityType *cw_released_entity_type(const char *name);

static inline bool cw_has_type(const CwValue *values, const CwEntityType *type) {
  return g_str_equal(cw_value_get_text(values, CW_KEY_TYPE), type->schema.name);
}
static inline void cw_set_type(CwValue *values, const CwEntityType *type) {
  cw_value_set_text(values, CW_KEY_TYPE, type->schema.name);
}

G_END_DECLS
