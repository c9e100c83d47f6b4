#include "import/gltf/material.h"

#include "formats/image_file.h"
#include "import/gltf/buffers.h"
#include "import/readers.h"

/* Nothing here refracts, so clear glass keeps this much of itself, to be seen at all. */
#define GLASS_OPACITY 0.3

static CwImage *decode_image(CwGltfDocument *document, const CwValue *image) {
  const CwValue *view = cw_gltf_follow(document, image, "bufferView", "bufferViews");
  GBytes *bytes = view ? cw_gltf_view_bytes(document, view) : cw_gltf_uri_bytes(document, image);
  const char *uri = cw_value_get_text(image, "uri");
  const char *name = view || g_str_has_prefix(uri, "data:") ? _("embedded") : uri;
  g_autoptr(GError) error = NULL;
  CwImage *decoded = bytes ? cw_image_decode(bytes, name, &error) : NULL;
  if (error)
    cw_gltf_fail(document, image, NULL, "%s", error->message);
  return decoded;
}

/* Borrowed. A picture that can't be read is a warning, since the shape is still of use. */
static CwImage *read_image(CwGltfDocument *document, const CwValue *texture, GHashTable *textures) {
  const CwValue *webp = cw_gltf_extension(texture, "EXT_texture_webp");
  const CwValue *image = cw_gltf_follow(document, webp ? webp : texture, "source", "images");
  if (!image)
    return NULL;
  g_autofree char *key = g_strdup_printf("%p", (const void *)image);
  if (!g_hash_table_contains(textures, key)) {
    g_hash_table_insert(textures, g_strdup(key), decode_image(document, image));
    cw_gltf_forgive(document, _("a texture is left out"));
  }
  return g_hash_table_lookup(textures, key);
}

static CwWrap read_wrap(CwGltfDocument *document, const CwValue *sampler, const char *key) {
  double code = cw_gltf_number(document, sampler, key, cw_gl_wraps[CW_WRAP_REPEAT]);
  for (CwWrap wrap = CW_WRAP_REPEAT; wrap <= CW_WRAP_MIRROR; wrap++)
    if (cw_gl_wraps[wrap] == code)
      return wrap;
  cw_gltf_fail(document, sampler, key, _("%g is no way to wrap a texture"), code);
  return CW_WRAP_REPEAT;
}

static void read_uv_transform(CwGltfDocument *document, const CwValue *reference,
                              CwGltfMaterial *material) {
  const CwValue *transform = cw_gltf_extension(reference, "KHR_texture_transform");
  double offset[2] = {0, 0}, scale[2] = {1, 1};
  double angle = cw_gltf_number(document, transform, "rotation", 0);
  cw_gltf_numbers(document, transform, "offset", offset, 2);
  cw_gltf_numbers(document, transform, "scale", scale, 2);
  const double rows[2][3] = {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                             {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}};
  memcpy(material->uv_transform, rows, sizeof rows);
  material->uv_set = cw_gltf_size(
      document, cw_value_get(transform, "texCoord") ? transform : reference, "texCoord");
}

static void read_texture(CwGltfDocument *document, const CwValue *reference, GHashTable *textures,
                         CwGltfMaterial *material) {
  const CwValue *texture = cw_gltf_follow(document, reference, "index", "textures");
  const CwValue *sampler = cw_gltf_follow(document, texture, "sampler", "samplers");
  double filter = cw_gltf_number(document, sampler, "magFilter", 0);
  material->look.sampler =
      (CwSampler){read_wrap(document, sampler, "wrapS"), read_wrap(document, sampler, "wrapT"),
                  filter == cw_gl_filters[CW_FILTER_NEAREST]  ? CW_FILTER_NEAREST
                  : filter == cw_gl_filters[CW_FILTER_LINEAR] ? CW_FILTER_LINEAR
                                                              : CW_FILTER_AUTOMATIC};
  read_uv_transform(document, reference, material);
  material->look.texture = read_image(document, texture, textures);
}

/* Borrowed: the image with its alpha moved to the side of a half that it is of `cutoff`. */
static CwImage *with_cutoff(GHashTable *textures, const CwImage *image, double cutoff) {
  int least = (int)ceil(CLAMP(cutoff, 0, 2) * 255);
  g_autofree char *key = g_strdup_printf("%p %d", (const void *)image, least);
  CwImage *cut = g_hash_table_lookup(textures, key);
  if (cut)
    return cut;
  size_t size = (size_t)image->width * (size_t)image->height * 4;
  for (size_t i = 3; i < size; i += 4) {
    uint8_t own = image->pixels[i];
    uint8_t alpha = least == 0 ? 255 : own >= least ? MAX(own, 128) : MIN(own, 127);
    if (alpha != own && !cut) {
      cut = cw_image_new(image->width, image->height);
      memcpy(cut->pixels, image->pixels, size);
    }
    if (cut)
      cut->pixels[i] = alpha;
  }
  cut = cut ? cw_image_pool_add(cut, NULL) : cw_image_ref(image);
  g_hash_table_insert(textures, g_steal_pointer(&key), cut);
  return cut;
}

static void read_alpha(CwGltfDocument *document, const CwValue *source, double alpha,
                       GHashTable *textures, CwSurfaceLook *look) {
  static const char *const names[] = {"OPAQUE", "MASK", "BLEND", NULL};
  static const CwAlphaMode modes[] = {CW_ALPHA_OPAQUE, CW_ALPHA_MASK, CW_ALPHA_BLEND};
  look->alpha_mode = modes[cw_gltf_choice(document, source, "alphaMode", names)];
  double cutoff =
      look->alpha_mode == CW_ALPHA_MASK ? cw_gltf_number(document, source, "alphaCutoff", 0.5) : 0;
  if (look->alpha_mode != CW_ALPHA_BLEND) {
    if (look->texture)
      look->texture = with_cutoff(textures, look->texture, cutoff / MAX(alpha, 1e-9));
    alpha = alpha >= cutoff;
  }
  double transmission = cw_gltf_number(
      document, cw_gltf_extension(source, "KHR_materials_transmission"), "transmissionFactor", 0);
  alpha *= 1 - (1 - GLASS_OPACITY) * CLAMP(transmission, 0, 1);
  look->color.alpha = (float)CLAMP(alpha, 0, 1);
}

CwGltfMaterial cw_gltf_material(CwGltfDocument *document, const CwValue *material,
                                GHashTable *textures) {
  const CwValue *glossy = cw_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
  const CwValue *paint = glossy ? glossy : cw_value_get(material, "pbrMetallicRoughness");
  const CwValue *texture = cw_value_get(paint, glossy ? "diffuseTexture" : "baseColorTexture");
  const CwValue *glow_texture = cw_value_get(material, "emissiveTexture");
  double color[4] = {1, 1, 1, 1}, glow[3] = {0};
  cw_gltf_numbers(document, paint, glossy ? "diffuseFactor" : "baseColorFactor", color, 4);
  cw_gltf_numbers(document, material, "emissiveFactor", glow, 3);

  /* A surface glows all over or not at all, so a glow texture counts only where it is all there is
   * to see. */
  bool is_black = color[0] + color[1] + color[2] == 0;
  bool glows = glow[0] + glow[1] + glow[2] >= 1 && (!glow_texture || is_black);
  if (glows && (is_black || !texture)) {
    memcpy(color, glow, sizeof glow);
    texture = glow_texture;
  }
  CwGltfMaterial read = {
      .name = cw_value_get_text(material, "name"),
      .look = {
          .color = {cw_reader_srgb(color[0]), cw_reader_srgb(color[1]), cw_reader_srgb(color[2])},
          .double_sided = cw_value_get_bool(material, "doubleSided"),
          .glows = glows || cw_gltf_extension(material, "KHR_materials_unlit")}};
  read_texture(document, texture, textures, &read);
  read_alpha(document, material, color[3], textures, &read.look);
  return read;
}
