#include "cli/verb.h"
#include "edit/ops/ops.h"
#include "formats/level_file.h"
#include "schema/schemas.h"

static const CwField flags[] = {
    {"seed", CW_FIELD_INTEGER, N_("Seed"), N_("Each number gives another landscape"), "1", 0,
     INT_MAX},
    {"size", CW_FIELD_NUMBER, N_("Size"), N_("From edge to edge, round the origin"), "1000", 16,
     CW_MAX_WORLD_SIZE, "m"},
    {"preset", CW_FIELD_CHOICE, N_("Preset"), N_("The kind of landscape"), "isles",
     .choices = cw_world_presets},
    {"closed", CW_FIELD_CHOICE, N_("Closed"),
     N_("On hexes: the size of the laps in which it repeats"), .choices = cw_closures},
    {"bare", CW_FIELD_BOOL, N_("Bare"), N_("Places no features and no player start"), "false"},
    {NULL},
};

static bool run(CwCall *call, GError **error) {
  g_autoptr(CwLevel) level = cw_call_new_level(call, error);
  g_autoptr(CwValue) given = cw_value_new_map();
  for (const CwField *field = flags; field->name; field++)
    cw_value_set(given, field->name, cw_value_ref(cw_value_get(call->flags, field->name)));
  g_autoptr(CwValue) world = cw_fields_complete(flags, given);
  cw_value_set_text(world, "op", "world");
  cw_value_set_bool(world, "scenery", !cw_value_get_bool(world, CW_KEY_BARE));
  cw_value_set(world, "bare", NULL);
  return level && cw_edit_apply(&(CwEdit){level}, world, error) &&
         cw_progress_check(call->progress, error) &&
         cw_level_save(level, call->operands->pdata[0], error);
}

const CwVerb cw_generate_verb = {"generate", "LEVEL", N_("Makes a level with a generated world"),
                                 1,          1,       cw_new_level_flags,
                                 flags,      run};
