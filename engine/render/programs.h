/* The shaders of resources/shaders, each compiled with a set of features when it is first used.
 * Features are chosen at compile time because a software renderer pays for both sides of a branch.
 */
#pragma once

#include "render/gl.h"

G_BEGIN_DECLS

typedef enum {
  CW_SHADER_SURFACE,
  CW_SHADER_SILHOUETTE,
  CW_SHADER_LAMP,
  CW_SHADER_LIQUID,
  CW_SHADER_SKY,
  CW_SHADER_CAP,
  CW_SHADER_CREASES,
  CW_SHADER_DARKEN,
  CW_SHADER_OUTLINE,
  CW_SHADER_FILL,
  CW_SHADER_LINE,
  CW_SHADER_SPRITE,
} CwShader;

/* Each is a macro of the same name in the shaders. */
typedef enum {
  CW_FEATURE_PROP = 1 << 0,
  CW_FEATURE_TEXTURE = 1 << 1,
  CW_FEATURE_CUTOUT = 1 << 2,
  CW_FEATURE_WALL = 1 << 3,
  CW_FEATURE_GLOW = 1 << 4,
  CW_FEATURE_GRID = 1 << 5,
  CW_FEATURE_LIGHTS = 1 << 6,
  CW_FEATURE_SOFT = 1 << 7,
  CW_FEATURE_PERSPECTIVE = 1 << 8,
  CW_FEATURE_CLEARING = 1 << 9,
  CW_FEATURE_BLEND = 1 << 10,
  CW_FEATURE_SOLID_PART = 1 << 11, /* of a blended surface, which is drawn first to get its depth */
  CW_FEATURE_SKINNED = 1 << 12,
  CW_FEATURE_FIGURE = 1 << 13, /* a player's cut leaves it whole, up to the ceiling */
  CW_FEATURE_INDOORS = 1 << 14,
  CW_FEATURE_FOG = 1 << 15,
  CW_FEATURE_BORDER = 1 << 16,
} CwFeature;

/* The locations of the uniforms that change from one draw to the next. */
typedef struct {
  GLuint id;
  GLint offset, color, rim_color, texture_scale, light_count, lights, ceiling;
} CwProgram;

typedef struct CwPrograms CwPrograms;

/* Compiles one program, to find out early whether the driver can. */
CwPrograms *cw_programs_new(GError **error);
void cw_programs_free(CwPrograms *programs);

/* Makes the program current. */
const CwProgram *cw_programs_use(CwPrograms *programs, CwShader shader, unsigned features);

G_END_DECLS
