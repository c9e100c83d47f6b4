/* The shadows of point lights: for each, the six faces of a cube map of distances, in one atlas. A
 * light's are kept until something within its range changes. */
#pragma once

#include "render/gpu_terrain.h"
#include "render/props.h"

G_BEGIN_DECLS

/* Starts zeroed. */
typedef struct {
  CwTarget atlas;
  GArray *slots;
  uint64_t round;
  size_t drawn; /* lights, ever */
} CwLampShadows;

void cw_lamp_shadows_clear(CwLampShadows *shadows);
void cw_lamp_shadows_invalidate(CwLampShadows *shadows, CwBox changed);
/* Terrain is meshed after it is edited, and by the chunk. So an edit only touches the lights that
 * it concerns, and those are drawn again as chunks near them arrive, until all have. */
void cw_lamp_shadows_touch(CwLampShadows *shadows, CwBox edited);
void cw_lamp_shadows_note_chunk(CwLampShadows *shadows, CwBox chunk);
void cw_lamp_shadows_settle(CwLampShadows *shadows);

/* Gives each of the pass's lights its `slot`, and draws what is stale. It overwrites the buffer
 * `view`, and leaves a framebuffer of its own bound. */
void cw_lamp_shadows_update(CwLampShadows *shadows, CwPass pass, GLuint view,
                            const CwGpuTerrain *ground, const CwProps *props);

G_END_DECLS
