/* A CausewayValue is a CwValue. */
#include "api/api.h"

G_STATIC_ASSERT((int)CAUSEWAY_OBJECT == (int)CW_VALUE_MAP);

CausewayKind causeway_kind(const CausewayValue *value) {
  return (CausewayKind)cw_value_kind((const CwValue *)value);
}

const CausewayValue *causeway_get(const CausewayValue *object, const char *key) {
  return key ? (const CausewayValue *)cw_value_get((const CwValue *)object, key) : NULL;
}

size_t causeway_count(const CausewayValue *value) {
  return cw_value_count((const CwValue *)value);
}

const CausewayValue *causeway_item(const CausewayValue *value, size_t index) {
  return (const CausewayValue *)cw_value_item((const CwValue *)value, index);
}

const char *causeway_key(const CausewayValue *object, size_t index) {
  bool has_key = causeway_kind(object) == CAUSEWAY_OBJECT && index < causeway_count(object);
  return has_key ? cw_value_key((const CwValue *)object, index) : NULL;
}

bool causeway_bool(const CausewayValue *value) {
  return cw_value_bool((const CwValue *)value);
}

double causeway_number(const CausewayValue *value) {
  return cw_value_number((const CwValue *)value);
}

const char *causeway_text(const CausewayValue *value) {
  return cw_value_text((const CwValue *)value);
}

CausewayPoint causeway_point(const CausewayValue *value) {
  return cw_api_point(cw_value_point((const CwValue *)value));
}
