#include "render/sprites.h"

/* Every image is one layer of an array texture, so that sprites can be drawn in any order. */
#define SIDE 128
#define LAYER_BYTES ((size_t)4 * SIDE * SIDE)
#define MOST_LAYERS 256

/* As in sprite.vert. */
typedef struct {
  float centre[3], size;
  float axis[3], angle;
  float color[4];
  float layer, kind, blend, depth;
} Instance;

struct CwSpriteLayer {
  GPtrArray *images; /* CwImage, by layer */
  GByteArray *pixels;
  guint uploaded;
  GArray *instances;
  GLuint texture, vertex_array, buffer;
};

CwSpriteLayer *cw_sprite_layer_new(void) {
  CwSpriteLayer *layer = g_new(CwSpriteLayer, 1);
  *layer = (CwSpriteLayer){g_ptr_array_new_with_free_func((GDestroyNotify)cw_image_unref),
                           g_byte_array_new(), 0, g_array_new(FALSE, FALSE, sizeof(Instance))};
  glGenTextures(1, &layer->texture);
  glGenBuffers(1, &layer->buffer);
  glGenVertexArrays(1, &layer->vertex_array);
  glBindVertexArray(layer->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, layer->buffer);
  for (GLuint i = 0; i < 4; i++) {
    cw_gl_attribute(i, 4, GL_FLOAT, sizeof(Instance), i * sizeof(float[4]));
    glVertexAttribDivisor(i, 1);
  }
  return layer;
}

void cw_sprite_layer_free(CwSpriteLayer *layer) {
  glDeleteTextures(1, &layer->texture);
  glDeleteBuffers(1, &layer->buffer);
  glDeleteVertexArrays(1, &layer->vertex_array);
  g_ptr_array_unref(layer->images);
  g_byte_array_unref(layer->pixels);
  g_array_unref(layer->instances);
  g_free(layer);
}

/* The mean of the pixels under one texel, multiplied by alpha so that clear ones lend no colour. */
static void shrink(const CwImage *image, int column, int row, uint8_t texel[4]) {
  int x0 = column * image->width / SIDE, x1 = MAX(x0 + 1, (column + 1) * image->width / SIDE);
  int y0 = row * image->height / SIDE, y1 = MAX(y0 + 1, (row + 1) * image->height / SIDE);
  uint32_t sums[4] = {0};
  for (int y = y0; y < y1; y++) {
    for (int x = x0; x < x1; x++) {
      const uint8_t *pixel = image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
      for (int channel = 0; channel < 4; channel++)
        sums[channel] += (channel < 3 ? pixel[channel] : 255U) * pixel[3];
    }
  }
  for (int channel = 0; channel < 4; channel++)
    texel[channel] = (uint8_t)(sums[channel] / (255U * (uint32_t)((x1 - x0) * (y1 - y0))));
}

static guint layer_of(CwSpriteLayer *layer, const CwImage *image) {
  guint index = layer->images->len;
  if (g_ptr_array_find(layer->images, image, &index) || index == MOST_LAYERS)
    return index % MOST_LAYERS;
  g_ptr_array_add(layer->images, cw_image_ref(image));
  g_byte_array_set_size(layer->pixels, (guint)((index + 1) * LAYER_BYTES));
  for (int i = 0; i < SIDE * SIDE; i++)
    shrink(image, i % SIDE, i / SIDE, layer->pixels->data + index * LAYER_BYTES + 4 * (size_t)i);
  return index;
}

static void bind_images(CwSpriteLayer *layer) {
  glActiveTexture(GL_TEXTURE0 + CW_UNIT_IMAGE);
  glBindTexture(GL_TEXTURE_2D_ARRAY, layer->texture);
  if (layer->uploaded == layer->images->len)
    return;
  layer->uploaded = layer->images->len;
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, SIDE, SIDE, (GLsizei)layer->uploaded, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, layer->pixels->data);
  glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static int farthest_first(const void *a, const void *b) {
  float one = ((const Instance *)a)->depth, other = ((const Instance *)b)->depth;
  return (one < other) - (one > other);
}

/* Returns the bounds of those that are lit. */
static CwBox gather(CwSpriteLayer *layer, const CwPass *pass) {
  CwBox lit = cw_box_empty();
  const GArray *sprites = pass->frame->sprites;
  g_array_set_size(layer->instances, 0);
  for (guint i = 0; i < sprites->len; i++) {
    const CwSprite *sprite = &g_array_index(sprites, CwSprite, i);
    if (sprite->at.y >
        fmin(pass->frame->cut_height, cw_cut_away_height_at(&pass->frame->cut_away, sprite->at)))
      continue;
    lit = sprite->blend == CW_BLEND_LIT ? cw_box_add(lit, sprite->at) : lit;
    CwVec3 at = cw_subtract(sprite->at, pass->centre);
    /* Marks come first, and the sort keeps their order. */
    double depth = sprite->kind == CW_SPRITE_PARTICLE ? cw_dot(at, pass->lens.forward) : INFINITY;
    Instance instance = {
        {(float)at.x, (float)at.y, (float)at.z},
        sprite->size,
        {(float)sprite->axis.x, (float)sprite->axis.y, (float)sprite->axis.z},
        sprite->angle,
        {sprite->color.red, sprite->color.green, sprite->color.blue, sprite->color.alpha},
        (float)layer_of(layer, sprite->image),
        (float)sprite->kind,
        (float)sprite->blend,
        (float)depth};
    g_array_append_val(layer->instances, instance);
  }
  g_array_sort(layer->instances, farthest_first);
  return lit;
}

void cw_sprite_layer_draw(CwSpriteLayer *layer, const CwPass *pass, GLuint shadow_map) {
  if (!pass->frame->sprites || pass->frame->sprites->len == 0)
    return;
  if (layer->images->len == MOST_LAYERS) {
    g_ptr_array_set_size(layer->images, 0);
    layer->uploaded = 0;
  }
  CwDrawPlacement placement = {0};
  CwBox lit = gather(layer, pass);
  if (!cw_box_is_empty(lit))
    cw_pass_place(pass, pass->centre, lit, &placement);
  const GArray *instances = layer->instances;
  if (instances->len == 0)
    return;
  cw_gl_bind_texture(CW_UNIT_SHADOW, shadow_map);
  bind_images(layer);
  cw_placement_upload_lights(
      &placement,
      cw_programs_use(pass->programs, CW_SHADER_SPRITE,
                      pass->features | (placement.light_count > 0 ? CW_FEATURE_LIGHTS : 0)));
  glDisable(GL_CULL_FACE);
  glBindVertexArray(layer->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, layer->buffer);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(instances->len * sizeof(Instance)), instances->data,
               GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)instances->len);
}
