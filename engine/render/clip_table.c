#include "render/clip_table.h"

#define FRAMES_A_SECOND 60.0
#define MOST_TEXELS 2000000 /* past which the clips get fewer frames */

typedef struct {
  float numbers[4];
} Texel;

static void store_frame(const CwSkeleton *skeleton, int clip, double time, Texel *row) {
  g_autofree CwTransform *joints = cw_skeleton_pose_joints(skeleton, clip, time);
  for (const CwTransform *m = joints; m < joints + skeleton->joints->len; m++) {
    *row++ = (Texel){{(float)m->x.x, (float)m->y.x, (float)m->z.x, (float)m->origin.x}};
    *row++ = (Texel){{(float)m->x.y, (float)m->y.y, (float)m->z.y, (float)m->origin.y}};
    *row++ = (Texel){{(float)m->x.z, (float)m->y.z, (float)m->z.z, (float)m->origin.z}};
  }
}

GLuint cw_clip_table_upload(const CwSkeleton *skeleton) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  int clips = (int)skeleton->animations->len, width = 3 * (int)skeleton->joints->len;
  int row = (clips + width - 1) / width;
  /* Each clip has its two ends, and they share the other rows by their lengths. */
  int spare = MIN(most, MOST_TEXELS / width) - row - 2 * clips;
  if (width > most || spare < 0)
    return 0;
  double seconds = 1e-6;
  for (int clip = 0; clip < clips; clip++)
    seconds += cw_skeleton_clip(skeleton, clip)->duration;
  double rate = MIN(FRAMES_A_SECOND, spare / seconds);
  int height = row + 2 * clips + (int)(rate * seconds);
  g_autofree Texel *texels = g_new0(Texel, (size_t)width * height);
  for (int clip = 0; clip < clips; clip++) {
    double duration = cw_skeleton_clip(skeleton, clip)->duration;
    int last = 1 + (int)(rate * duration);
    texels[clip] = (Texel){{(float)row, duration > 0 ? (float)(last / duration) : 0, (float)last}};
    for (int frame = 0; frame <= last; frame++)
      store_frame(skeleton, clip, duration * frame / last, texels + (size_t)width * row++);
  }
  GLuint id = 0;
  glGenTextures(1, &id);
  glBindTexture(GL_TEXTURE_2D, id);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, height, 0, GL_RGBA, GL_FLOAT, texels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  return id;
}
