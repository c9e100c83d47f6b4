/* The flags with which a bake treats the nodes of meshes by name. */
#pragma once

#include "cli/verb.h"

/* Changes the placed models as --skip-nodes, --only-nodes and --node-areas ask. */
bool cw_call_apply_node_flags(CwCall *call, CwLevel *level, GError **error);
