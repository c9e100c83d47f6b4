/* Reads a verb's flags by its field tables, and writes its help from them. */
#include "cli/verb.h"

#include "base/text.h"

static const CwField common_flags[] = {
    {"strict", CW_FIELD_BOOL, N_("Strict"), N_("Fails on a warning, and writes nothing"), "false"},
    {NULL},
};

static const CwField *find_flag(const CwVerb *verb, const char *name) {
  const CwField *field = cw_fields_find(verb->flags, name);
  field = field ? field : cw_fields_find(common_flags, name);
  return field ? field : cw_fields_find(verb->more_flags, name);
}

static bool refuse_flag(const CwVerb *verb, const char *flag, const char *name, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  const CwField *tables[] = {verb->flags, verb->more_flags, common_flags};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    for (const CwField *field = tables[i]; field && field->name; field++)
      g_ptr_array_add(names, (char *)field->name);
  g_autofree char *hint = cw_suggest(name, (const char *const *)names->pdata, names->len);
  return cw_fail(error, CW_ERROR_INVALID, _("there is no flag %s.%s"), flag,
                 g_strdelimit(hint, "_", '-'));
}

/* Reads the flag at **next, and moves past its value. A value may begin with a minus sign. */
static bool read_flag(CwCall *call, const CwVerb *verb, char ***next, GError **error) {
  const char *flag = **next;
  const char *equals = strchr(flag, '=');
  g_autofree char *name =
      g_str_equal(flag, "-o") ? g_strdup("output") : g_strndup(flag + 2, strcspn(flag + 2, "="));
  const CwField *field = g_str_equal(flag, "-o") || flag[1] == '-'
                             ? find_flag(verb, g_strdelimit(name, "-", '_'))
                             : NULL;
  if (!field)
    return refuse_flag(verb, flag, name, error);
  const char *text = equals ? equals + 1 : field->kind == CW_FIELD_BOOL ? "true" : *++*next;
  if (!text)
    return cw_fail(error, CW_ERROR_INVALID, _("%s needs a value"), flag);
  /* A file's name is bytes, and needn't be text. */
  CwValue *value =
      field->kind == CW_FIELD_FILE ? cw_value_new_text(text) : cw_field_parse(field, text, error);
  cw_value_set(call->flags, field->name, value);
  return value != NULL;
}

static char *flag_name(const CwField *field) {
  return g_strdelimit(
      g_strconcat(g_str_equal(field->name, "output") ? "-o, --" : "--", field->name, NULL), "_",
      '-');
}

bool cw_call_parse(CwCall *call, const CwVerb *verb, char **arguments, GError **error) {
  bool only_operands = false;
  call->json = g_strv_contains((const char *const *)arguments, "--json");
  for (char **next = arguments; *next; next++) {
    if (only_operands || (*next)[0] != '-' || g_str_equal(*next, "-"))
      g_ptr_array_add(call->operands, *next);
    else if (g_str_equal(*next, "--"))
      only_operands = true;
    else if (!g_str_equal(*next, "--json") && !read_flag(call, verb, &next, error))
      return false;
  }
  if (call->operands->len < verb->least_operands || call->operands->len > verb->most_operands)
    return cw_fail(error, CW_ERROR_INVALID, _("expected %s"), verb->operands);
  for (const CwField *field = verb->flags; field && field->name; field++) {
    g_autofree char *name = flag_name(field);
    if (field->required && !cw_value_get(call->flags, field->name))
      return cw_fail(error, CW_ERROR_INVALID, _("%s is missing"), name);
  }
  g_autoptr(CwValue) given = call->flags;
  call->flags = cw_fields_complete(verb->flags, given);
  return true;
}

void cw_append_field_help(GString *text, const CwField *fields, bool as_flags) {
  for (const CwField *field = fields; field && field->name; field++) {
    g_autofree char *name = as_flags ? flag_name(field) : g_strconcat("  ", field->name, NULL);
    g_string_append_printf(text, "  %-20s %s", name, _(field->help));
    for (const CwChoice *choice = field->choices; choice && choice->name; choice++)
      g_string_append_printf(text, "%s%s", choice == field->choices ? ": " : "|", choice->name);
    if (field->unit)
      g_string_append_printf(text, " (%s)", field->unit);
    if (field->initial && field->initial[0])
      g_string_append_printf(text, " [%s]", field->initial);
    g_string_append_c(text, '\n');
  }
}

char *cw_verb_help(const CwVerb *verb) {
  GString *text = g_string_new(NULL);
  g_string_append_printf(text, _("Usage: causeway-cli %s %s [FLAGS]\n\n%s\n\n"), verb->name,
                         verb->operands, _(verb->summary));
  cw_append_field_help(text, verb->flags, true);
  cw_append_field_help(text, verb->more_flags, true);
  cw_append_field_help(text, common_flags, true);
  g_string_append_printf(text, "  %-20s %s\n", "--json", _("Prints one JSON object"));
  if (verb->append_help)
    verb->append_help(text);
  return g_string_free(text, false);
}
