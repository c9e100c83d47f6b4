#include "base/file.h"
#include "base/text.h"
#include "cli/navigation.h"
#include "cli/node_flags.h"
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
    {"only_nodes", CW_FIELD_TEXT, N_("Only nodes"),
     N_("Of a mesh that has such nodes, bakes just those")},
    {"node_areas", CW_FIELD_TEXT, N_("Areas of nodes"),
     N_("Gives nodes an area, as in \"Pond*=water,Path*=road\"")},
    {"bounds", CW_FIELD_TEXT, N_("Bounds"),
     N_("x0,y0,z0,x1,y1,z1: the box to bake, in place of the level's bake bounds")},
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

static bool apply_bounds(CwCall *call, CwLevel *level, GError **error) {
  if (!cw_value_get(call->flags, CW_KEY_BOUNDS))
    return true;
  g_autoptr(GArray) numbers = cw_parse_numbers(cw_value_get_text(call->flags, CW_KEY_BOUNDS));
  if (!numbers || numbers->len != 6)
    return cw_fail_usage(call, error, _("--bounds takes six numbers: x0,y0,z0,x1,y1,z1"));
  const double *ends = &g_array_index(numbers, double, 0);
  CwVec3 first = {ends[0], ends[1], ends[2]};
  CwBox box = cw_box_add((CwBox){first, first}, cw_vec3(ends[3], ends[4], ends[5]));
  g_autoptr(CwLevel) before = cw_level_copy(level);
  g_autoptr(GArray) others = cw_level_parts(before, &cw_bake_bounds_type);
  CW_EACH_PART (other, others)
    if (other->entity->type == &cw_bake_bounds_type)
      cw_level_set_entity(level, other->entity->id, NULL);
  g_autoptr(CwValue) bounds = cw_value_new_map();
  cw_set_type(bounds, &cw_bake_bounds_type);
  cw_value_set_point(bounds, CW_KEY_AT,
                     cw_vec3(cw_box_centre(box).x, box.low.y, cw_box_centre(box).z));
  cw_value_set_point(bounds, CW_KEY_SIZE, cw_subtract(box.high, box.low));
  if (cw_level_add_entity(level, bounds, error))
    return true;
  g_prefix_error(error, "--bounds: ");
  return false;
}

static void describe_limits(CwCall *call, const CwAgent *agent) {
  CwAgentLimits limits = cw_agent_limits(agent);
  CwValue *map = cw_value_new_map();
  cw_value_set_number(map, "narrowest_door", round(limits.narrowest_door * 1000) / 1000);
  cw_value_set_number(map, "narrowest_slanted", round(limits.narrowest_slanted * 1000) / 1000);
  cw_value_set_number(map, "lowest_ceiling", round(limits.lowest_ceiling * 1000) / 1000);
  cw_value_set_number(map, "steepest_slope", round(limits.steepest_slope * 1000) / 1000);
  cw_value_set_number(map, "highest_step", round(limits.highest_step * 1000) / 1000);
  cw_value_set(call->result, "limits", map);
  g_string_append_printf(
      call->text,
      _("Voxels    %.3g by %.3g m, in tiles of %d\nManages   doors of %.3g m (%.3g m at a slant), "
        "ceilings of %.3g m, slopes of %.3g°, steps of %.3g m\n"),
      agent->voxel, agent->voxel_height, agent->tile, limits.narrowest_door,
      limits.narrowest_slanted, limits.lowest_ceiling, limits.steepest_slope, limits.highest_step);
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
      !cw_call_apply_node_flags(call, level, error) || !apply_bounds(call, level, error))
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
