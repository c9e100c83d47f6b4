#include "base/file.h"
#include "base/text.h"
#include "cli/navigation.h"
#include "edit/operation.h"
#include "formats/navmesh_file.h"
#include "schema/schemas.h"

static const CwField flags[] = {
    {"output", CW_FIELD_FILE, N_("Output"),
     N_("The .navmesh to write; a .navmesh.json goes beside it")},
    {"settings", CW_FIELD_FILE, N_("Settings"),
     N_("Operations to apply first, as `edit` takes them; the input is left as it is")},
    {"skip_nodes", CW_FIELD_TEXT, N_("Skip nodes"),
     N_("Names in mesh files to leave out, with all that is under them, as in \"Trigger*,Sky\"")},
    CW_AGENT_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

static bool apply_settings(CwCall *call, CwLevel *level, GError **error) {
  if (!cw_value_get(call->flags, CW_KEY_SETTINGS))
    return true;
  const char *path = cw_value_get_text(call->flags, CW_KEY_SETTINGS);
  g_autofree char *text = cw_file_read_text(path, NULL, error);
  g_autofree char *folder = g_path_get_dirname(path);
  size_t applied = 0;
  if (!text || !cw_edit_apply_lines(&(CwEdit){level, folder, .progress = call->progress}, text,
                                    path, &applied, error))
    return false;
  cw_call_use_level(call, level);
  return true;
}

static bool apply_agent_flags(const CwCall *call, CwLevel *level, GError **error) {
  g_autoptr(CwValue) operation = cw_operation_new("agent");
  for (const CwField *field = cw_agent_fields; field->name; field++)
    if (cw_value_get(call->flags, field->name))
      cw_value_set(operation, field->name, cw_value_ref(cw_value_get(call->flags, field->name)));
  /* Without any, a misspelt agent must not come into being. */
  if (cw_value_count(operation) == 1)
    return true;
  cw_value_set_text(operation, "name", cw_value_get_text(call->flags, CW_KEY_AGENT));
  return cw_edit_apply(&(CwEdit){level}, operation, error);
}

static bool has_node(const CwModel *model, const char *pattern) {
  const CwMesh *mesh = cw_asset_mesh(model->asset);
  g_autofree bool *matches = cw_mesh_match_nodes(mesh, pattern);
  return matches && memchr(matches, true, mesh->surfaces->len);
}

/* The name of each placed model that has such a node -> its `skip_nodes` with the pattern added. */
static CwValue *models_with_node(const CwLevel *level, const char *pattern) {
  CwValue *models = cw_value_new_map();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) entities = cw_level_entities(level);
  for (guint i = 0; i < entities->len; i++) {
    const CwEntity *entity = entities->pdata[i];
    for (size_t j = 0; j < entity->part_count; j++) {
      const CwModel *model = entity->parts[j].model;
      if (!model || !g_hash_table_add(seen, (void *)model) || !has_node(model, pattern))
        continue;
      g_autofree char *all =
          g_strconcat(cw_value_get_text(model->values, CW_KEY_SKIP_NODES), ",", pattern, NULL);
      cw_value_set_text(models, g_quark_to_string(model->name), all);
    }
  }
  return models;
}

static bool apply_skipped_nodes(const CwCall *call, CwLevel *level, GError **error) {
  g_auto(GStrv) patterns = g_strsplit(cw_value_get_text(call->flags, CW_KEY_SKIP_NODES), ",", -1);
  for (char **pattern = patterns; *pattern; pattern++) {
    g_autoptr(CwValue) models = models_with_node(level, *pattern);
    if (cw_value_count(models) == 0)
      cw_warn(call->warnings, _("no mesh has a node named \"%s\""), g_strstrip(*pattern));
    for (size_t i = 0; i < cw_value_count(models); i++) {
      g_autoptr(CwValue) operation = cw_operation_new("define");
      cw_value_set_text(operation, "kind", "model");
      cw_value_set_text(operation, "name", cw_value_key(models, i));
      cw_value_set(operation, "skip_nodes", cw_value_ref(cw_value_item(models, i)));
      if (!cw_edit_apply(&(CwEdit){level}, operation, error))
        return false;
    }
  }
  return true;
}

static void describe_limits(CwCall *call, const CwAgent *agent) {
  CwAgentLimits limits = cw_agent_limits(agent);
  CwValue *map = cw_value_new_map();
  cw_value_set_number(map, "narrowest_door", round(limits.narrowest_door * 1000) / 1000);
  cw_value_set_number(map, "lowest_ceiling", round(limits.lowest_ceiling * 1000) / 1000);
  cw_value_set_number(map, "steepest_slope", round(limits.steepest_slope * 1000) / 1000);
  cw_value_set_number(map, "highest_step", round(limits.highest_step * 1000) / 1000);
  cw_value_set(call->result, "limits", map);
  g_string_append_printf(call->text,
                         _("Voxels    %.3g by %.3g m, in tiles of %d\nManages   doors of %.3g m, "
                           "ceilings of %.3g m, slopes of %.3g°, steps of %.3g m\n"),
                         agent->voxel, agent->voxel_height, agent->tile, limits.narrowest_door,
                         limits.lowest_ceiling, limits.steepest_slope, limits.highest_step);
}

static bool run(CwCall *call, GError **error) {
  const CwValue *output = cw_value_get(call->flags, CW_KEY_OUTPUT);
  /* RecastDemo's own files end in .bin. */
  if (output && !cw_path_has_extension(cw_value_text(output), ".navmesh") &&
      !cw_path_has_extension(cw_value_text(output), ".bin"))
    return cw_fail_usage(call, error, _("%s: the name must end in .navmesh"),
                         cw_value_text(output));
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  if (!level || !apply_settings(call, level, error) || !apply_agent_flags(call, level, error) ||
      !apply_skipped_nodes(call, level, error))
    return false;
  gint64 start = g_get_monotonic_time();
  g_autoptr(CwNavmesh) navmesh = cw_call_bake(call, level, error);
  double milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
  if (!navmesh || (output && !cw_navmesh_save(navmesh, cw_value_text(output), error)))
    return false;
  cw_call_describe_navmesh(call, navmesh);
  describe_limits(call, cw_navmesh_agent(navmesh));
  cw_value_set_number(call->result, "bake_ms", milliseconds);
  g_string_append_printf(call->text, _("Time      %.1f ms\n"), milliseconds);
  return true;
}

static void append_note(GString *text) {
  g_string_append(
      text,
      _("\nAn agent's defaults apply where the level and --settings leave the field unset.\n"));
}

const CwVerb cw_bake_verb = {"bake",
                             "LEVEL|MESH",
                             N_("Bakes a navmesh from a level or a mesh file"),
                             1,
                             1,
                             flags,
                             cw_agent_fields,
                             run,
                             append_note};
