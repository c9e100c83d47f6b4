/* Draco's mesh decoder, for C. */
#pragma once

#include "import/gltf/accessor.h"

G_BEGIN_DECLS

typedef struct CwDraco CwDraco;

/* NULL if the data is damaged. */
CwDraco *cw_draco_decode(GBytes *bytes);
void cw_draco_free(CwDraco *draco);

/* These point an accessor at data that lasts as long as `draco`. An attribute keeps its width and
 * whether it is normalized; false if there is none of that id and width. */
void cw_draco_indices(CwDraco *draco, CwAccessor *accessor);
bool cw_draco_attribute(CwDraco *draco, uint32_t id, CwAccessor *accessor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwDraco, cw_draco_free)

G_END_DECLS
