/* Scripts that don't load, or that fail when they are tried. */
#include "document/checks/checks.h"

#include "schema/schemas.h"
#include "sim/logic/script_call.h"
#include "sim/weapons/volley.h"

/* For each script entity. */
#define MOST_TRIED_CALLS 128

static void try_hits(CwVolley *volley) {
  static const CwPelletHit samples[] = {{.is_body = true, .angle = 90},
                                        {.material = "stone", .angle = 20},
                                        {.is_liquid = true, .material = "water", .angle = 45}};
  CwPelletHit hit = samples[*(const int *)volley->data % G_N_ELEMENTS(samples)];
  CwOnward onward = {CW_ONWARD_BOUNCE, volley->count ? volley->pellets[0] : (CwPellet){0}};
  while (volley->count > 0 && onward.kind != CW_ONWARD_NONE) {
    hit.count++;
    hit.distance += volley->weapon->range / CW_MOST_HITS;
    hit.damage = onward.pellet.damage;
    onward = cw_volley_onward(volley, &hit);
  }
}

/* Every pattern of both triggers. A cancelled check finds nothing. */
static bool try_weapon(const CwInspection *inspection, const CwWeapon *weapon, GError **error) {
  CwPellet pellets[CW_MAX_PELLETS];
  for (int alt = 0; alt <= weapon->has_on_alt_fire; alt++)
    for (int index = 0; index < CW_TABLE_SIZE && cw_progress_check(inspection->progress, NULL);
         index++)
      if (!cw_volley_fire(
              &(CwVolley){weapon, alt, (uint8_t)index, try_hits, &index, .pellets = pellets},
              error))
        return false;
  return true;
}

static void check_weapon(CwInspection *inspection, const char *name, const CwValue *values) {
  const char *path = cw_value_get_text(values, CW_KEY_SCRIPT);
  if (!*path)
    return;
  CwWeapon weapon;
  cw_weapon_read(&weapon, inspection->level->catalog, name, values);
  /* Trying the built-in ones would slow every check. */
  if (g_str_has_prefix(path, CW_BUILTIN_PREFIX) && !cw_script_failure(weapon.script) &&
      (weapon.has_on_fire || weapon.has_on_hit))
    return;
  g_autoptr(GError) error = NULL;
  CwProblem *problem = NULL;
  if (!weapon.has_on_fire && !weapon.has_on_alt_fire && !weapon.has_on_hit)
    problem =
        cw_report(inspection, CW_SEVERITY_WARNING, "script",
                  _("Weapon \"%s\": %s has no on_fire, on_alt_fire or on_hit, so it does nothing"),
                  name, path);
  else if (!try_weapon(inspection, &weapon, &error))
    problem = cw_report(inspection, CW_SEVERITY_ERROR, "script", _("%s \"%s\": %s"),
                        _(cw_weapon_schema.label), name, error->message);
  if (problem)
    problem->script = g_intern_string(path);
}

static void report_entity(CwInspection *inspection, CwSeverity severity, CwPartRef ref,
                          const char *cause) {
  cw_report_part(inspection, severity, "script", ref, "%s: %s", cause)->script =
      g_intern_string(cw_part_text(ref.part, CW_KEY_SCRIPT));
}

typedef struct {
  CwScriptState state;
  char *actions; /* that lead there */
} Reached;

static void clear_reached(void *reached) {
  g_free(((Reached *)reached)->actions);
}

static bool is_known(const GArray *reached, const CwScriptState *state) {
  uint64_t hash = cw_script_state_hash(state, CW_HASH_START);
  for (guint i = 0; i < reached->len; i++)
    if (cw_script_state_hash(&g_array_index(reached, Reached, i).state, CW_HASH_START) == hash)
      return true;
  return false;
}

/* Breadth first through its states. The wires may never bring a longer order, so that only warns.
 */
static void try_actions(CwInspection *inspection, CwPartRef ref, const CwPort *actions) {
  g_autoptr(GArray) reached = g_array_new(FALSE, TRUE, sizeof(Reached));
  g_array_set_clear_func(g_array_set_size(reached, 1), clear_reached);
  int calls = 0;
  for (guint i = 0; i < reached->len && calls < MOST_TRIED_CALLS; i++)
    for (const CwPort *action = actions;
         action && action->name && cw_progress_check(inspection->progress, NULL);
         action++, calls++) {
      Reached from = g_array_index(reached, Reached, i);
      CwScriptCall call = {ref.part, action->name, from.state};
      g_autoptr(GError) error = NULL;
      if (!cw_script_act(inspection->level->catalog, &call, &error)) {
        g_autofree char *cause = i == 0
                                     ? g_strdup(error->message)
                                     : g_strdup_printf(_("%s (at the action %s, after %s)"),
                                                       error->message, action->name, from.actions);
        report_entity(inspection, i == 0 ? CW_SEVERITY_ERROR : CW_SEVERITY_WARNING, ref, cause);
        return;
      }
      if (reached->len < MOST_TRIED_CALLS && !is_known(reached, &call.state))
        g_array_append_vals(
            reached,
            &(Reached){call.state, i == 0 ? g_strdup(action->name)
                                          : g_strjoin(", ", from.actions, action->name, NULL)},
            1);
    }
}

static void check_entity(CwInspection *inspection, CwPartRef ref) {
  const CwCatalog *catalog = inspection->level->catalog;
  const CwScript *script = cw_catalog_script(catalog, cw_part_text(ref.part, CW_KEY_SCRIPT));
  if (!script)
    cw_report_part(inspection, CW_SEVERITY_WARNING, "script", ref, "%s: %s", _("no file is named"));
  else if (cw_script_failure(script))
    report_entity(inspection, CW_SEVERITY_ERROR, ref, cw_script_failure(script));
  else
    try_actions(inspection, ref, cw_part_ports(catalog, ref.part)->actions);
}

static void check_scripts(CwInspection *inspection) {
  const CwValue *weapons = cw_catalog_list(inspection->level->catalog, "weapon");
  for (size_t i = 0; i < cw_value_count(weapons); i++)
    check_weapon(inspection, cw_value_key(weapons, i), cw_value_item(weapons, i));
  g_autoptr(GArray) parts = cw_level_parts(inspection->level, &cw_script_type);
  CW_EACH_PART (ref, parts)
    check_entity(inspection, *ref);
}

const CwCheck cw_scripts_check = {check_scripts};
