/* Field tables. One table for each kind of entity, definition, operation and tool drives loading,
 * saving, checking, help and widgets, through maps in the value tree. Any thread may call.
 *
 * The build gives each field a constant in keys.h, such as CW_KEY_RADIUS, so that a misspelling
 * doesn't compile. */
#pragma once

#include "base/text.h"
#include "base/value.h"
#include "keys.h"

G_BEGIN_DECLS

/* Paths that begin so name art that is made by code. All other paths are absolute. */
#define CW_BUILTIN_PREFIX "builtin:"

typedef enum {
  CW_FIELD_NUMBER,
  CW_FIELD_INTEGER,
  CW_FIELD_BOOL,
  CW_FIELD_TEXT,
  CW_FIELD_CHOICE,    /* one of `choices` */
  CW_FIELD_COLOR,     /* "#rrggbb" or "#rrggbbaa" */
  CW_FIELD_REFERENCE, /* the name of a definition of the kind in `refers_to`, or "" */
  CW_FIELD_FILE,      /* an asset's path: absolute in memory, relative in files */
  CW_FIELD_POINT,     /* a place in the world, which moves with its entity */
  CW_FIELD_POINTS,
  CW_FIELD_VECTOR, /* three numbers that are no place; one number stands for all three */
  CW_FIELD_LIST,   /* these two hold any values, which their user checks */
  CW_FIELD_MAP,
  CW_FIELD_FILES,      /* a list of assets' paths */
  CW_FIELD_REFERENCES, /* several names of definitions, in a text that separates them by commas */
  CW_FIELD_TARGET,     /* the name of an entity that has one of `target_traits`, or "" */
  CW_FIELD_TARGETS,
} CwFieldKind;

/* A list of these ends with a NULL name. */
typedef struct {
  const char *name, *label;
  int since; /* as a field's */
} CwChoice;

/* A table of these ends with a NULL name. Labels and help are translated where they are shown. */
typedef struct CwField {
  const char *name;
  CwFieldKind kind;
  const char *label, *help;
  const char *initial; /* the default, as cw_field_parse() reads it; NULL leaves the field unset */
  double low, high;    /* the range of a number or vector */
  const char *unit;
  const CwChoice *choices;
  const char *refers_to;
  bool required;
  bool is_radius;    /* an entity's number that is drawn as a circle, and can be dragged */
  const char *unset; /* what a reference of "" is called, where "None" would mislead */
  unsigned target_traits;
  int since;                   /* the version that a file must have to use it, if that is not 1 */
  const struct CwField *items; /* of a list of maps that are checked against this table */
  bool is_script;              /* a file of Lua */
} CwField;

/* Describes a kind of definition or entity. */
typedef struct {
  const char *name, *label, *help;
  const CwField *fields;
  int since; /* of a kind of definition, as a field's */
} CwSchema;

const CwField *cw_fields_find(const CwField *fields, const char *name);

static inline bool cw_field_names_definitions(const CwField *field) {
  return field->kind == CW_FIELD_REFERENCE || field->kind == CW_FIELD_REFERENCES;
}
static inline bool cw_field_names_entities(const CwField *field) {
  return field->kind == CW_FIELD_TARGET || field->kind == CW_FIELD_TARGETS;
}
/* What a field of those kinds names; never "". */
GStrv cw_field_names(const CwField *field, const CwValue *value);

/* The value in its usual form, or NULL with an error that names the field. */
CwValue *cw_field_check(const CwField *field, const CwValue *value, GError **error);
/* To and from the text of an XML attribute or a command-line flag. Parsing checks too. */
CwValue *cw_field_parse(const CwField *field, const char *text, GError **error);
char *cw_field_format(const CwField *field, const CwValue *value);

typedef enum {
  CW_UNKNOWN_REFUSE, /* for what users type, where it is a misspelling */
  CW_UNKNOWN_KEEP,   /* for files, which may hold fields that are someone else's */
} CwUnknownKeys;

/* Checks a map against `fields` and `more`, which may be NULL, and returns it in its usual form. */
CwValue *cw_fields_check(const CwField *fields, const CwField *more, const CwValue *values,
                         CwUnknownKeys unknown, GError **error);
/* Fails for a key that is no field, but nearly one. */
bool cw_fields_check_spelling(const CwField *fields, const CwField *more, const CwValue *values,
                              GError **error);
/* A new map with the defaults under `values`, which may be NULL. */
CwValue *cw_fields_complete(const CwField *fields, const CwValue *values);

/* The index of a choice's name, or -1. */
int cw_choice_index(const CwChoice *choices, const char *name);

G_END_DECLS
