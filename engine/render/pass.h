/* One trip over the terrain and props, and what the two have in common when they are drawn. */
#pragma once

#include "render/frame.h"
#include "render/gpu_art.h"
#include "render/light_volume.h"
#include "render/programs.h"

G_BEGIN_DECLS

/* As in light.glsl. */
#define CW_MOST_LIGHTS_A_DRAW 16

typedef enum {
  CW_PHASE_SHADOW,     /* the shapes of all that stops light */
  CW_PHASE_LAMP,       /* the same, as a point light sees them */
  CW_PHASE_SILHOUETTE, /* the shapes of all props, and of the terrain that hides what is behind it
                        */
  CW_PHASE_OPAQUE,
  CW_PHASE_BORDERS, /* of grounds that blend */
  CW_PHASE_SEE_THROUGH,
} CwPhase;

typedef struct {
  CwVec3 at;
  CwColor color;
  double intensity, range;
  int slot; /* of its shadows */
} CwLight;

typedef struct {
  CwPhase phase;
  const CwFrame *frame;
  CwLens lens;
  CwVec3 centre;     /* the shaders' origin, in whole metres */
  unsigned features; /* those that the whole frame has */
  CwPrograms *programs;
  CwGpuArt *art;
  GArray *lights; /* CwLight, the most important first */
  const CwLightVolume *daylight;
  CwRenderStatistics *statistics;
} CwPass;

/* Where a chunk or a batch of props is, and the lights that reach it. */
typedef struct {
  CwVec3 origin;
  bool is_cut;
  int light_count;
  float lights[CW_MOST_LIGHTS_A_DRAW][8];
} CwDrawPlacement;

typedef struct {
  unsigned features;
  CwColor color, rim_color;
  const CwGpuTexture *texture; /* may be NULL */
  CwSampler sampler;
  double texture_size;
  bool liquid, see_through, double_sided;
} CwLook;

/* False if the pass sees nothing in `bounds`. */
bool cw_pass_place(const CwPass *pass, CwVec3 origin, CwBox bounds, CwDrawPlacement *placement);
void cw_placement_upload_lights(const CwDrawPlacement *placement, const CwProgram *program);
/* Sets OpenGL up to draw triangles with a look. False if they are no part of this phase. */
bool cw_pass_prepare(const CwPass *pass, const CwDrawPlacement *placement, const CwLook *look);

G_END_DECLS
