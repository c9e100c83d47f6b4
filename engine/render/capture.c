/* A frame drawn into an image instead of a window. */
#include "render/gl.h"
#include "render/renderer.h"

/* OpenGL gives the bottom row first, and colours that are multiplied by their alpha. */
static CwImage *read_pixels(int width, int height) {
  CwImage *image = cw_image_new(width, height);
  for (int y = 0; y < height; y++)
    glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->pixels + (size_t)y * width * 4);
  for (uint8_t *pixel = image->pixels; pixel < image->pixels + (size_t)width * height * 4;
       pixel += 4)
    for (int channel = 0; channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++)
      pixel[channel] = (uint8_t)MIN(pixel[channel] * 255 / pixel[3], 255);
  return image;
}

CwImage *cw_renderer_capture(CwRenderer *renderer, const CwFrame *frame, GError **error) {
  GLint most = 0, framebuffer = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  most = MIN(most, CW_MAX_CAPTURE_SIDE) / frame->scale;
  if (MIN(frame->camera.width, frame->camera.height) < 1 ||
      MAX(frame->camera.width, frame->camera.height) > most)
    return cw_fail_null(error, CW_ERROR_LIMIT, _("a picture can be from 1 to %d pixels a side"),
                        most);
  int width = frame->camera.width * frame->scale, height = frame->camera.height * frame->scale;
  CwTarget target = {0};
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
  cw_target_bind(&target, (CwTargetShape){GL_RGBA8, 0, width, height, 1});
  cw_renderer_draw(renderer, frame);
  g_autoptr(CwImage) image = read_pixels(width, height);
  glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)framebuffer);
  cw_target_clear(&target);
  GLenum failure = glGetError();
  if (failure != GL_NO_ERROR)
    return cw_fail_null(error, CW_ERROR_UNAVAILABLE,
                        _("the graphics driver failed to draw %d by %d pixels, with error 0x%x"),
                        width, height, failure);
  return g_steal_pointer(&image);
}
