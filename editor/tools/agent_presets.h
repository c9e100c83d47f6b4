/* Starting points for an agent's settings. */
#pragma once

#include "world/level.h"

typedef struct {
  const char *label; /* untranslated */
  double radius, height, climb, slope;
  double jump_distance, jump_height, drop_height;
  double voxel, voxel_height; /* 0 is automatic */
} CwAgentPreset;

/* Ends with a NULL label. */
extern const CwAgentPreset cw_agent_presets[];

/* The operations that give an agent the preset's body and voxels, and leave its other settings. */
CwValue *cw_agent_preset_operations(const CwLevel *level, const char *agent,
                                    const CwAgentPreset *preset);
/* The one that the agent is set to, or NULL. */
const CwAgentPreset *cw_agent_preset_of(const CwLevel *level, const char *agent);
