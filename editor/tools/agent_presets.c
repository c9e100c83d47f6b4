#include "tools/agent_presets.h"

#include "tools/commands.h"

const CwAgentPreset cw_agent_presets[] = {
    {N_("Person"), 0.4, 1.8, 0.5, 45, 2, 1.1, 3},
    {N_("Person, fine detail"), 0.3, 1.8, 0.4, 45, 2, 1.1, 3, 0.1, 0.05},
    {N_("Small creature"), 0.2, 0.6, 0.3, 55, 1.5, 0.8, 4},
    {N_("Large creature"), 1, 3.2, 1, 40, 3, 1.5, 4},
    {N_("Vehicle"), 1.4, 2.2, 0.4, 25, 0, 0, 0},
    {N_("RecastDemo"), 0.6, 2, 0.9, 45, 2, 1.1, 3, 0.3, 0.2},
    {NULL},
};

static const struct {
  const char *field;
  size_t offset;
} settings[] = {
    {"radius", offsetof(CwAgentPreset, radius)},
    {"height", offsetof(CwAgentPreset, height)},
    {"climb", offsetof(CwAgentPreset, climb)},
    {"slope", offsetof(CwAgentPreset, slope)},
    {"jump_distance", offsetof(CwAgentPreset, jump_distance)},
    {"jump_height", offsetof(CwAgentPreset, jump_height)},
    {"drop_height", offsetof(CwAgentPreset, drop_height)},
    {"voxel", offsetof(CwAgentPreset, voxel)},
    {"voxel_height", offsetof(CwAgentPreset, voxel_height)},
};

/* NULL where it is automatic. */
static CwValue *setting_of(const CwAgentPreset *preset, size_t index) {
  double number = G_STRUCT_MEMBER(const double, preset, settings[index].offset);
  return number == 0 && g_str_has_prefix(settings[index].field, "voxel")
             ? NULL
             : cw_value_new_number(number);
}

CwValue *cw_agent_preset_operations(const CwLevel *level, const char *agent,
                                    const CwAgentPreset *preset) {
  CwValue *operations = cw_value_new_list();
  for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
    cw_value_append(operations, cw_definition_change(level, "agent", agent, settings[i].field,
                                                     setting_of(preset, i)));
  return operations;
}

const CwAgentPreset *cw_agent_preset_of(const CwLevel *level, const char *agent) {
  const CwValue *values = cw_catalog_find(level->catalog, "agent", agent);
  for (const CwAgentPreset *preset = cw_agent_presets; preset->label; preset++) {
    bool same = true;
    for (size_t i = 0; same && i < G_N_ELEMENTS(settings); i++) {
      g_autoptr(CwValue) wanted = setting_of(preset, i);
      same = cw_value_equal(wanted, cw_value_get(values, settings[i].field));
    }
    if (same)
      return preset;
  }
  return NULL;
}
