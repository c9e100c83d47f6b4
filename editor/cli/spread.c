#include "charts/spread_sheet.h"
#include "cli/verb.h"
#include "document/formats.h"
#include "formats/level_file.h"
#include "import/import.h"

static const CwField flags[] = {
    {"level", CW_FIELD_FILE, N_("Level"), N_("A level or package whose weapons are meant")},
    {"distance", CW_FIELD_NUMBER, N_("Distance"), N_("From the muzzle to the target's centre"),
     "10", 0.1, 100000, "m"},
    {"pitch", CW_FIELD_NUMBER, N_("Pitch"), N_("How far up the shooter aims"), "0", -90, 90, "°"},
    {"index", CW_FIELD_INTEGER, N_("Index"), N_("The table index before the shot"), "0", 0, 255},
    {"output", CW_FIELD_FILE, N_("Output"),
     N_("A picture, X.png, or every pellet of every pattern, X.csv")},
    {"compare", CW_FIELD_TEXT, N_("Compare"), N_("A second weapon for the output")},
    {"alt_fire", CW_FIELD_BOOL, N_("Second trigger"),
     N_("The pellets of the script's on_alt_fire")},
    {"heat", CW_FIELD_BOOL, N_("Heat map"), N_("The picture shows all 256 patterns")},
    {"curves", CW_FIELD_BOOL, N_("Curves"),
     N_("The CSV file holds the curves against distance instead")},
    {NULL},
};

static CwValue *number_or_null(double number) {
  return isfinite(number) ? cw_value_new_number(number) : cw_value_new_null();
}

static CwValue *describe(CwExtremes extremes) {
  CwValue *map = cw_value_new_map();
  cw_value_set(map, "min", number_or_null(extremes.least));
  cw_value_set(map, "mean", number_or_null(extremes.mean));
  cw_value_set(map, "max", number_or_null(extremes.most));
  return map;
}

static void report_pellets(CwCall *call, const CwSheet *sheet) {
  CwValue *pellets = cw_value_new_list();
  g_string_append_printf(call->text, _("From index %d:\n  damage       yaw     pitch\n"),
                         sheet->index);
  for (int i = 0; i < sheet->spreads[0]->patterns[sheet->index].count; i++) {
    CwLanding landing = cw_spread_landing(sheet->spreads[0], sheet->index, i, sheet->distance);
    CwValue *pellet = cw_value_new_map();
    cw_value_set_number(pellet, "damage", landing.pellet.damage);
    cw_value_set_number(pellet, "yaw", landing.pellet.yaw + 0.0);
    cw_value_set_number(pellet, "pitch", landing.pellet.pitch + 0.0);
    cw_value_set_bool(pellet, "hit", landing.hits);
    if (landing.pellet.delay > 0)
      cw_value_set_number(pellet, "delay", landing.pellet.delay);
    cw_value_append(pellets, pellet);
    g_string_append_printf(call->text, "%8g %9.4f %9.4f%s\n", landing.pellet.damage,
                           landing.pellet.yaw, landing.pellet.pitch,
                           landing.hits ? _("  hit") : "");
  }
  cw_value_set(call->result, "pellets", pellets);
}

static void report_statistics(CwCall *call, const CwSheet *sheet) {
  const CwSpread *spread = sheet->spreads[0];
  CwExtremes full = cw_spread_full_damage(spread);
  CwSpreadResult result = cw_spread_at(spread, sheet->distance);
  int cycle = cw_spread_cycle(spread);
  cw_value_set(call->result, "damage", describe(full));
  cw_value_set(call->result, "dealt", describe(result.damage));
  cw_value_set(call->result, "shots_to_kill", describe(result.shots_to_kill));
  cw_value_set_number(call->result, "on_target", result.on_target);
  cw_value_set_number(call->result, "cycle", cycle);
  g_string_append_printf(call->text,
                         _("\nOver all 256 patterns:\nIf all hit     %g to %g damage, %.2f on "
                           "average\nOn target      %.1f%% at %g m, for %.2f damage\n"),
                         full.least, full.most, full.mean, 100 * result.on_target, sheet->distance,
                         result.damage.mean);
  if (isfinite(result.shots_to_kill.mean))
    g_string_append_printf(call->text, _("Shots to kill  %.2f\n"), result.shots_to_kill.mean);
  g_string_append_printf(call->text, _("Cycle          %d\n"), cycle);
  if (cw_spread_repeats_soon(spread))
    g_ptr_array_add(
        call->warnings,
        g_strdup_printf(
            _("repeated fire shows only %d of the 256 patterns; change the number of pellets"),
            cycle));
}

static bool run(CwCall *call, GError **error) {
  const CwValue *path = cw_value_get(call->flags, CW_KEY_LEVEL),
                *output = cw_value_get(call->flags, CW_KEY_OUTPUT);
  g_autoptr(CwLevel) level = path ? cw_call_open(call, cw_value_text(path), NULL, error)
                                  : cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  g_auto(CwSheet) sheet = {.distance = cw_value_get_number(call->flags, CW_KEY_DISTANCE),
                           .index = (int)cw_value_get_number(call->flags, CW_KEY_INDEX),
                           .heat = cw_value_get_bool(call->flags, CW_KEY_HEAT),
                           .is_alt = cw_value_get_bool(call->flags, CW_KEY_ALT_FIRE)};
  if (!level || !cw_sheet_load(&sheet, level->catalog, call->operands->pdata[0],
                               cw_value_get_text(call->flags, CW_KEY_COMPARE),
                               cw_value_get_number(call->flags, CW_KEY_PITCH), error))
    return false;
  report_pellets(call, &sheet);
  report_statistics(call, &sheet);
  return !output || cw_sheet_save(&sheet, cw_value_text(output),
                                  cw_value_get_bool(call->flags, CW_KEY_CURVES), error);
}

const CwVerb cw_spread_verb = {
    "spread", "WEAPON", N_("Shows a weapon's pellets, and its exact statistics"), 1, 1, flags,
    NULL,     run};
