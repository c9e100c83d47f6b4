#include "render/gl.h"

#include "assets/mesh.h"

void cw_gl_bind_texture(CwUnit unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glActiveTexture(GL_TEXTURE0);
}

static GLuint attach(const CwTargetShape *shape, GLenum format, GLenum attachment) {
  GLuint texture = 0;
  GLenum kind = shape->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
  glGenTextures(1, &texture);
  glBindTexture(kind, texture);
  if (shape->samples > 1) {
    glTexImage2DMultisample(kind, shape->samples, format, shape->width, shape->height, GL_TRUE);
  } else {
    bool stencil = attachment == GL_DEPTH_STENCIL_ATTACHMENT;
    GLenum layout = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT : GL_RGBA;
    glTexImage2D(kind, 0, (GLint)format, shape->width, shape->height, 0,
                 stencil ? GL_DEPTH_STENCIL : layout,
                 stencil ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, stencil ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, stencil ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    /* Depth with no stencil is a shadow map. */
    if (attachment == GL_DEPTH_ATTACHMENT)
      glTexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  }
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
  glBindTexture(kind, 0);
  return texture;
}

static void create(CwTarget *target, CwTargetShape shape) {
  target->shape = shape;
  glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  if (shape.depth)
    target->depth = attach(&shape, shape.depth,
                           shape.depth == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT
                                                              : GL_DEPTH_ATTACHMENT);
  if (shape.color) {
    target->color = attach(&shape, shape.color, GL_COLOR_ATTACHMENT0);
  } else {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
}

void cw_target_bind(CwTarget *target, CwTargetShape shape) {
  if (memcmp(&target->shape, &shape, sizeof shape) != 0) {
    cw_target_clear(target);
    create(target, shape);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, shape.width, shape.height);
}

void cw_target_clear(CwTarget *target) {
  glDeleteFramebuffers(1, &target->framebuffer);
  glDeleteTextures(1, &target->color);
  glDeleteTextures(1, &target->depth);
  *target = (CwTarget){0};
}

void cw_target_copy(const CwTarget *target, GLbitfield mask) {
  int width = target->shape.width, height = target->shape.height;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, GL_NEAREST);
}

GLuint cw_gl_upload(GLenum kind, GArray *items) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(kind, buffer);
  glBufferData(kind, (GLsizeiptr)items->len * g_array_get_element_size(items), items->data,
               GL_STATIC_DRAW);
  return buffer;
}

void cw_geometry_upload(CwGeometry *geometry, GArray *vertices, GArray *triangles) {
  glGenVertexArrays(1, &geometry->vertex_array);
  glBindVertexArray(geometry->vertex_array);
  geometry->vertices = cw_gl_upload(GL_ARRAY_BUFFER, vertices);
  geometry->indices = triangles ? cw_gl_upload(GL_ELEMENT_ARRAY_BUFFER, triangles) : 0;
}

void cw_geometry_clear(CwGeometry *geometry) {
  glDeleteVertexArrays(1, &geometry->vertex_array);
  glDeleteBuffers(1, &geometry->vertices);
  glDeleteBuffers(1, &geometry->indices);
  *geometry = (CwGeometry){0};
}

void cw_gl_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, count, type, type != GL_FLOAT, (GLsizei)stride,
                        GSIZE_TO_POINTER(offset));
}

void cw_gl_draw_triangles(uint32_t first, uint32_t count, size_t instances) {
  glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)count * 3, GL_UNSIGNED_INT,
                          GSIZE_TO_POINTER(first * sizeof(CwTriangle)), (GLsizei)instances);
}

void cw_gl_draw_screen(CwGeometry *screen) {
  if (!screen->vertex_array)
    glGenVertexArrays(1, &screen->vertex_array);
  glBindVertexArray(screen->vertex_array);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void cw_gl_switch(GLenum capability, bool on) {
  if (on)
    glEnable(capability);
  else
    glDisable(capability);
}
