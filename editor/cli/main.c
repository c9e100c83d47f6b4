#include "base/json.h"
#include "base/text.h"
#include "base/transaction.h"
#include "cli/verb.h"
#include "document/level_files.h"

#include <locale.h>
#include <stdio.h>

enum {
  EXIT_USAGE = 2,
  MOST_ATTEMPTS = 32
};

static const CwVerb *const verbs[] = {
    &cw_new_verb,     &cw_generate_verb, &cw_edit_verb,  &cw_import_verb, &cw_info_verb,
    &cw_bake_verb,    &cw_path_verb,     &cw_why_verb,   &cw_check_verb,  &cw_solve_verb,
    &cw_export_verb,  &cw_spread_verb,   &cw_play_verb,  &cw_trial_verb,  &cw_explore_verb,
    &cw_project_verb, &cw_uses_verb,     &cw_merge_verb, &cw_diff_verb,   &cw_git_setup_verb,
    &cw_serve_verb,
#ifdef CW_WITH_RENDERER
    &cw_render_verb,
#endif
};

static void print_overview(FILE *stream) {
  fputs(_("Usage: causeway-cli VERB [ARGUMENTS] [--json] [--strict]\n\n"), stream);
  for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
    fprintf(stream, "  %-9s %s\n", verbs[i]->name, _(verbs[i]->summary));
  fputs(_("\n`causeway-cli VERB --help` tells more.\n"), stream);
}

static const CwVerb *find_verb(const char *name) {
  const char *names[G_N_ELEMENTS(verbs)];
  for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
    names[i] = verbs[i]->name;
    if (g_str_equal(name, names[i]))
      return verbs[i];
  }
  g_autofree char *hint = cw_suggest(name, names, G_N_ELEMENTS(names));
  fprintf(stderr, _("causeway-cli: there is no verb \"%s\".%s\n"), name, hint);
  return NULL;
}

static void print_outcome(CwCall *call, const GError *error) {
  CwValue *warnings = cw_value_new_list();
  for (size_t i = 0; i < call->warnings->len; i++) {
    fprintf(stderr, _("causeway-cli: warning: %s\n"), (const char *)call->warnings->pdata[i]);
    cw_value_append(warnings, cw_value_new_text(call->warnings->pdata[i]));
  }
  cw_value_set(call->result, "warnings", warnings);
  if (error) {
    fprintf(stderr, "causeway-cli: %s\n", error->message);
    cw_value_set_text(call->result, "error", error->message);
  }
  g_autofree char *json = call->json ? cw_json_format(call->result, 0) : NULL;
  if (json)
    puts(json);
  else if (!error)
    fputs(call->text->str, stdout);
}

static void print_estimate(const char *sentence) {
  fprintf(stderr, _("causeway-cli: estimate: %s\n"), sentence);
}

static bool check_strict(const CwCall *call, GError **error) {
  /* A verb that has failed has said why already. */
  if (!cw_value_get_bool(call->flags, CW_KEY_STRICT) || call->warnings->len == 0 ||
      call->status != 0)
    return true;
  return cw_fail(error, CW_ERROR_INVALID,
                 _("--strict allows no warning, so nothing is written: %s"),
                 (const char *)call->warnings->pdata[0]);
}

/* Whatever the verb writes appears at its end, and only if all has gone well. */
static bool attempt(CwCall *call, const CwVerb *verb, GError **error) {
  g_autoptr(CwTransaction) transaction = cw_transaction_begin();
  if (!verb->run(call, error) || !check_strict(call, error) ||
      !cw_progress_check(call->progress, error))
    return false;
  return call->level ? cw_level_commit(call->level, NULL, transaction, error)
                     : cw_transaction_commit(transaction, error);
}

/* If another program changed a file first, the verb starts again from what that wrote. */
static bool perform(CwCall *call, const CwVerb *verb, GError **error) {
  for (int attempts = 1; !attempt(call, verb, error); attempts++) {
    if (!g_error_matches(*error, CW_ERROR, CW_ERROR_CONFLICT) || attempts == MOST_ATTEMPTS)
      return false;
    g_clear_error(error);
    g_string_truncate(call->text, 0);
    g_ptr_array_set_size(call->warnings, 0);
  }
  return true;
}

static int run(const CwVerb *verb, char **arguments) {
  CwProgress progress = {.show_estimate = print_estimate};
  g_autoptr(GPtrArray) operands = g_ptr_array_new();
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CwValue) result = cw_value_new_map();
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  CwCall call = {operands, cw_value_new_map(), false, &progress, result, text, warnings};
  if (cw_call_parse(&call, verb, arguments, &error)) {
    cw_watch_start(&progress, verb->name);
    if (!perform(&call, verb, &error))
      call.status = MAX(call.status, EXIT_FAILURE);
    cw_watch_stop();
  } else {
    call.status = EXIT_USAGE;
  }
  print_outcome(&call, error);
  if (call.status == EXIT_USAGE)
    fprintf(stderr, _("Try `causeway-cli %s --help`.\n"), verb->name);
  cw_value_unref(call.flags);
  cw_level_free(call.level);
  g_free(call.operations);
  return fflush(stdout) == 0 ? call.status : EXIT_FAILURE;
}

static bool asks_for_help(const char *argument) {
  return g_str_equal(argument, "--help") || g_str_equal(argument, "-h");
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  /* Scripts read the numbers. */
  setlocale(LC_NUMERIC, "C");
  cw_find_translations();
  if (argc < 2 || asks_for_help(argv[1]) || g_str_equal(argv[1], "help")) {
    print_overview(argc < 2 ? stderr : stdout);
    return argc < 2 ? EXIT_USAGE : EXIT_SUCCESS;
  }
  if (g_str_equal(argv[1], "--version")) {
    puts("causeway-cli " CW_VERSION);
    return EXIT_SUCCESS;
  }
  const CwVerb *verb = find_verb(argv[1]);
  if (!verb)
    return EXIT_USAGE;
  for (int i = 2; i < argc; i++)
    if (asks_for_help(argv[i])) {
      g_autofree char *help = cw_verb_help(verb);
      fputs(help, stdout);
      return EXIT_SUCCESS;
    }
  return run(verb, argv + 2);
}
