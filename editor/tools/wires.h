/* Finding and changing one wire of a workbench's level. Main thread only. */
#pragma once

#include "workbench/workbench.h"
#include "world/wiring.h"

/* False for a wire that belongs to a prefab, where alone it can be changed. */
bool cw_wire_key_of(const CwWiring *wiring, const CwWire *wire, CwWireKey *key);
/* NULL if it is gone. */
const CwWire *cw_wire_find(const CwWiring *wiring, CwWireKey key);

/* The `wire` operation that would make it. */
CwValue *cw_wire_operation_of(CwWireKey key, const CwWire *wire);
/* Replaces it, as one undo step, by what a `wire` operation makes; the key follows. With NULL it is
 * removed. */
void cw_wire_replace(CwWorkbench *workbench, CwWireKey *key, const CwValue *replacement);
