#include "render/programs.h"

#include "resources/shader_resource.h"

struct CwPrograms {
  GHashTable *compiled; /* shader and features -> CwProgram */
};

static const GLenum stage_kinds[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_GEOMETRY_SHADER};

static const char *const stage_files[][G_N_ELEMENTS(stage_kinds)] = {
    [CW_SHADER_SURFACE] = {"surface.vert", "surface.frag"},
    [CW_SHADER_SILHOUETTE] = {"surface.vert", "silhouette.frag"},
    [CW_SHADER_LAMP] = {"surface.vert", "lamp.frag"},
    [CW_SHADER_LIQUID] = {"surface.vert", "liquid.frag"},
    [CW_SHADER_SKY] = {"screen.vert", "sky.frag"},
    [CW_SHADER_CAP] = {"screen.vert", "cap.frag"},
    [CW_SHADER_CREASES] = {"screen.vert", "creases.frag"},
    [CW_SHADER_DARKEN] = {"screen.vert", "darken.frag"},
    [CW_SHADER_OUTLINE] = {"screen.vert", "outline.frag"},
    [CW_SHADER_FILL] = {"overlay.vert", "overlay.frag"},
    [CW_SHADER_LINE] = {"line.vert", "overlay.frag", "line.geom"},
    [CW_SHADER_SPRITE] = {"sprite.vert", "sprite.frag"},
};

/* In the order of CwFeature. */
static const char *const feature_names[] = {
    "PROP",    "TEXTURE", "CUTOUT",      "WALL",     "GLOW",  "GRID",
    "LIGHTS",  "SOFT",    "PERSPECTIVE", "CLEARING", "BLEND", "SOLID_PART",
    "SKINNED", "FIGURE",  "INDOORS",     "FOG",      "BORDER"};

static void append_file(GString *source, const char *name) {
  g_autofree char *path = g_strconcat("/shaders/", name, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(cw_shader_get_resource(), path, 0, NULL);
  g_string_append_printf(source, "#line 1\n%s\n", (const char *)g_bytes_get_data(bytes, NULL));
}

static void attach_stage(GLuint program, GLenum kind, const char *file, unsigned features,
                         GString *log) {
  g_autoptr(GString) source = g_string_new("#version 330 core\n");
  for (size_t i = 0; i < G_N_ELEMENTS(feature_names); i++)
    if (features & 1U << i)
      g_string_append_printf(source, "#define %s\n", feature_names[i]);
  append_file(source, "view.glsl");
  if (kind == GL_FRAGMENT_SHADER)
    append_file(source, "light.glsl");
  append_file(source, file);

  char message[1024] = "";
  GLuint stage = glCreateShader(kind);
  glShaderSource(stage, 1, (const char *const *)&source->str, NULL);
  glCompileShader(stage);
  glGetShaderInfoLog(stage, sizeof message, NULL, message);
  if (*message)
    g_string_append_printf(log, "%s: %s", file, message);
  glAttachShader(program, stage);
  glDeleteShader(stage);
}

static void locate_uniforms(CwProgram *program) {
  GLuint id = program->id;
  glUseProgram(id);
  glUniform1i(glGetUniformLocation(id, "image"), CW_UNIT_IMAGE);
  glUniform1i(glGetUniformLocation(id, "shadow_map"), CW_UNIT_SHADOW);
  glUniform1i(glGetUniformLocation(id, "depth_map"), CW_UNIT_DEPTH);
  glUniform1i(glGetUniformLocation(id, "clip_table"), CW_UNIT_CLIPS);
  glUniform1i(glGetUniformLocation(id, "lamp_maps"), CW_UNIT_LAMPS);
  glUniform1i(glGetUniformLocation(id, "daylight_volume"), CW_UNIT_DAYLIGHT);
  GLuint block = glGetUniformBlockIndex(id, "View");
  if (block != GL_INVALID_INDEX)
    glUniformBlockBinding(id, block, 0);
  program->offset = glGetUniformLocation(id, "offset");
  program->color = glGetUniformLocation(id, "color");
  program->rim_color = glGetUniformLocation(id, "rim_color");
  program->texture_scale = glGetUniformLocation(id, "texture_scale");
  program->light_count = glGetUniformLocation(id, "light_count");
  program->ceiling = glGetUniformLocation(id, "ceiling");
  program->lights = glGetUniformLocation(id, "lights");
}

static bool compile(CwProgram *program, CwShader shader, unsigned features, GError **error) {
  g_autoptr(GString) log = g_string_new(NULL);
  program->id = glCreateProgram();
  for (size_t i = 0; i < G_N_ELEMENTS(stage_kinds) && stage_files[shader][i]; i++)
    attach_stage(program->id, stage_kinds[i], stage_files[shader][i], features, log);
  glLinkProgram(program->id);
  GLint linked = GL_FALSE;
  glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
  if (!linked) {
    char message[1024] = "";
    glGetProgramInfoLog(program->id, sizeof message, NULL, message);
    return cw_fail(error, CW_ERROR_UNAVAILABLE,
                   _("the graphics driver can't compile a shader: %s%s"), log->str, message);
  }
  locate_uniforms(program);
  return true;
}

/* One that fails is kept too, so that it is reported once. */
static const CwProgram *find(CwPrograms *programs, CwShader shader, unsigned features,
                             GError **error) {
  void *key = GUINT_TO_POINTER(features << 8 | shader);
  CwProgram *program = g_hash_table_lookup(programs->compiled, key);
  if (!program) {
    program = g_new0(CwProgram, 1);
    g_hash_table_insert(programs->compiled, key, program);
    compile(program, shader, features, error);
  }
  return program;
}

static void program_free(void *data) {
  glDeleteProgram(((CwProgram *)data)->id);
  g_free(data);
}

CwPrograms *cw_programs_new(GError **error) {
  CwPrograms *programs = g_new(CwPrograms, 1);
  programs->compiled = g_hash_table_new_full(NULL, NULL, NULL, program_free);
  GError *failure = NULL;
  find(programs, CW_SHADER_SKY, 0, &failure);
  if (!failure)
    return programs;
  g_propagate_error(error, failure);
  cw_programs_free(programs);
  return NULL;
}

void cw_programs_free(CwPrograms *programs) {
  g_hash_table_unref(programs->compiled);
  g_free(programs);
}

const CwProgram *cw_programs_use(CwPrograms *programs, CwShader shader, unsigned features) {
  g_autoptr(GError) error = NULL;
  const CwProgram *program = find(programs, shader, features, &error);
  if (error)
    g_warning("%s", error->message);
  glUseProgram(program->id);
  return program;
}
