/* The few kinds of OpenGL object that the renderer is built from. All start zeroed. */
#pragma once

#include "base/base.h"

#include <epoxy/gl.h>

G_BEGIN_DECLS

/* Which texture unit each of the shaders' samplers reads. */
typedef enum {
  CW_UNIT_IMAGE,
  CW_UNIT_SHADOW,
  CW_UNIT_DEPTH,
  CW_UNIT_CLIPS,
  CW_UNIT_LAMPS,
  CW_UNIT_DAYLIGHT,
} CwUnit;

void cw_gl_bind_texture(CwUnit unit, GLuint texture);

/* A framebuffer and its textures; a format of 0 leaves that texture out. */
typedef struct {
  GLenum color, depth;
  int width, height, samples;
} CwTargetShape;

typedef struct {
  CwTargetShape shape;
  GLuint framebuffer, color, depth;
} CwTarget;

/* Binds the target and covers it with the viewport, first remaking it if it has another shape. */
void cw_target_bind(CwTarget *target, CwTargetShape shape);
void cw_target_clear(CwTarget *target);
/* Copies the buffers in `mask` to the framebuffer that is bound for drawing. */
void cw_target_copy(const CwTarget *target, GLbitfield mask);

/* A new buffer, left bound. */
GLuint cw_gl_upload(GLenum kind, GArray *items);

typedef struct {
  GLuint vertex_array, vertices, indices;
} CwGeometry;

/* Leaves it bound, for its attributes to be described. `triangles`, of CwTriangle, may be NULL. */
void cw_geometry_upload(CwGeometry *geometry, GArray *vertices, GArray *triangles);
void cw_geometry_clear(CwGeometry *geometry);
/* Describes floats, or bytes that stand for 0 to 1, in the bound array buffer. */
void cw_gl_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset);
void cw_gl_draw_triangles(uint32_t first, uint32_t count, size_t instances);
/* Covers the viewport, for shaders that begin with screen.vert. */
void cw_gl_draw_screen(CwGeometry *screen);

void cw_gl_switch(GLenum capability, bool on);

G_END_DECLS
