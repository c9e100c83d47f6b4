#include "sim/arena/body_rules.h"

/* The field has no default, which would put it in every package. */
#define USUAL_STRENGTH 60

#define NUMBER(field) .field = cw_value_get_number(values, #field)

CwBodyRules cw_body_rules(const CwCatalog *catalog, const char *name) {
  g_autoptr(CwValue) values =
      cw_fields_complete(cw_player_schema.fields, cw_catalog_find(catalog, "player", name));
  return (CwBodyRules){
      NUMBER(radius),
      NUMBER(height),
      NUMBER(eye_share),
      NUMBER(speed),
      NUMBER(jump_height),
      NUMBER(gravity),
      NUMBER(climb),
      NUMBER(slope),
      NUMBER(health),
      NUMBER(safe_fall),
      NUMBER(fall_damage),
      NUMBER(swim_speed),
      NUMBER(splash_height),
      NUMBER(stride),
      NUMBER(switch_time),
      NUMBER(respawn_time),
      .strength = cw_value_get(values, CW_KEY_STRENGTH)
                      ? cw_value_get_number(values, CW_KEY_STRENGTH)
                      : USUAL_STRENGTH,
      .model = g_intern_string(cw_value_get_text(values, CW_KEY_MODEL)),
      .emitter = g_intern_string(cw_value_get_text(values, CW_KEY_EMITTER)),
  };
}
