/* The GPU's copies of images and meshes, each made when it is first drawn. */
#pragma once

#include "render/gl.h"
#include "render/simplify.h"

G_BEGIN_DECLS

typedef struct {
  GLuint id;
  CwColor mean;
  bool has_holes, is_pixel_art;
} CwGpuTexture;

void cw_gpu_texture_bind(const CwGpuTexture *texture, CwSampler sampler);

typedef struct {
  bool is_skinned;
  GArray *surfaces; /* CwSurface, borrowed from the mesh; neighbours that look alike are one */
} CwGpuMesh;

typedef struct CwGpuArt CwGpuArt;

CwGpuArt *cw_gpu_art_new(bool software);
void cw_gpu_art_free(CwGpuArt *art);

/* These last until the next sweep. */
const CwGpuTexture *cw_gpu_art_texture(CwGpuArt *art, const CwImage *image);
/* Binds a mesh at a level of detail, and its clips too if it is `posed`. */
const CwGpuMesh *cw_gpu_art_mesh(CwGpuArt *art, const CwMesh *mesh, int detail, bool posed);

/* Lets go of what hasn't been asked for since the last sweep. */
void cw_gpu_art_sweep(CwGpuArt *art);

G_END_DECLS
