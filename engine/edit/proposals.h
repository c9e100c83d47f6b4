/* Jump and drop links, proposed from an agent's limits. Any thread may call. */
#pragma once

#include "nav/bake/baker.h"

/* A list of operations that delete the agent's earlier proposals and place the new ones. */
CwValue *cw_link_proposals(const CwLevel *level, const char *agent, const CwBakeOptions *options,
                           GError **error);
