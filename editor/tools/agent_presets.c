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

CwValue *cw_agent_preset_operations(const CwLevel *level, const char *agent,
                                    const CwAgentPreset *preset) {
  const struct {
    const char *field;
    double value;
  } settings[] = {
      {"radius", preset->radius},
      {"height", preset->height},
      {"climb", preset->climb},
      {"slope", preset->slope},
      {"jump_distance", preset->jump_distance},
      {"jump_height", preset->jump_height},
      {"drop_height", preset->drop_height},
      {"voxel", preset->voxel},
      {"voxel_height", preset->voxel_height},
  };
  CwValue *operations = cw_value_new_list();
  for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
    bool automatic = settings[i].value == 0 && g_str_has_prefix(settings[i].field, "voxel");
    cw_value_append(operations, cw_definition_change(
                                    level, "agent", agent, settings[i].field,
                                    automatic ? NULL : cw_value_new_number(settings[i].value)));
  }
  return operations;
}
