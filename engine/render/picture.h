/* The level as the camera sees it, kept with its depths so that overlays can change without it. */
#pragma once

#include "render/lamp_shadows.h"

G_BEGIN_DECLS

/* Starts zeroed. */
typedef struct {
  CwTarget shadow, draft, smooth, creases, color, depth, selection;
  CwGeometry screen;
  GLuint view;
  CwLens sun;
  bool has_shadows;
  CwLampShadows lamps;
  GArray *lights; /* CwLight, as they were drawn */
} CwPicture;

typedef struct {
  const CwGpuTerrain *ground;
  const CwProps *props;
  bool changed; /* since the last picture, so that its shadows won't do */
  bool high_quality;
  int shadow_side;
  const CwProps *instances;
} CwPictureContents;

void cw_picture_clear(CwPicture *picture);

/* These two leave a framebuffer of their own bound. `pass` gives the view; its phase is ignored. */
void cw_picture_draw(CwPicture *picture, CwPass pass, const CwPictureContents *contents);
void cw_picture_mark(CwPicture *picture, CwPass pass, const CwProps *selection);

/* Copies the picture to `framebuffer`, outlines what was marked within `marked`, and leaves all set
 * for overlays to be blended on top. */
void cw_picture_show(CwPicture *picture, const CwPass *pass, GLuint framebuffer, CwBox marked);

G_END_DECLS
