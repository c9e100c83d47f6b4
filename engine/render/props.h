/* A set of entities on the GPU. They are kept by region and drawn as instances of their models, so
 * a frame costs nothing for each entity, and an edit costs one region. */
#pragma once

#include "render/pass.h"

G_BEGIN_DECLS

typedef struct CwProps CwProps;

CwProps *cw_props_new(void);
void cw_props_free(CwProps *props);

/* Either may be NULL. */
void cw_props_replace(CwProps *props, const CwEntity *before, const CwEntity *after);
void cw_props_remove_all(CwProps *props);
/* For when layers or groups may have been hidden or shown. */
void cw_props_invalidate(CwProps *props);
/* Brings the GPU up to date with the calls above, for the calls below. */
void cw_props_commit(CwProps *props, const CwLevel *level);

/* For a set that holds a frame's mesh instances and no entities. False if they are as they were. */
bool cw_props_set_instances(CwProps *props, const CwFrame *frame, bool cast_shadows);

/* Whether any of them changes with a frame's time. */
bool cw_props_play_clips(const CwProps *props);
CwBox cw_props_bounds(const CwProps *props);
/* The CwLight that reach into the frame's view, nearest its target first. */
GArray *cw_props_lights(const CwProps *props, const CwFrame *frame);
void cw_props_draw(const CwProps *props, const CwPass *pass);

G_END_DECLS
