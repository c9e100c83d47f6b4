#include "cli/verb.h"
#include "document/git.h"

static bool run(CwCall *call, GError **error) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", error);
  g_autofree char *attributes =
      program
          ? cw_git_set_up(call->operands->len > 0 ? call->operands->pdata[0] : ".", program, error)
          : NULL;
  if (!attributes)
    return false;
  cw_value_set_text(call->result, "attributes", attributes);
  g_string_append_printf(call->text,
                         _("Git now merges and compares levels and libraries with "
                           "Causeway. Commit %s, and run this once in each clone.\n"),
                         attributes);
  return true;
}

const CwVerb cw_git_setup_verb = {
    "git-setup", "[FOLDER]", N_("Makes Causeway the merge and diff driver of a git repository"),
    0,           1,          NULL,
    NULL,        run};
