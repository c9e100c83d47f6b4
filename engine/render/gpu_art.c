#include "render/gpu_art.h"

#include "render/clip_table.h"
#include "render/mean_color.h"

/* Images no larger than this are pixel art, whose pixels stay square. */

#define MOST_ANISOTROPY 8.0F

/* Of an image or of a mesh. Its reference keeps the address from being used for another. */
typedef struct {
  bool used;
  CwImage *image;
  CwGpuTexture texture;
  CwMesh *source;
  CwGeometry geometry; /* with no indices of its own */
  CwGpuMesh details[CW_DETAIL_LEVELS];
  GLuint indices[CW_DETAIL_LEVELS], bindings, clips;
} Entry;

struct CwGpuArt {
  GHashTable *entries;
  bool software;
};

static void entry_free(void *data) {
  Entry *entry = data;
  if (entry->image) {
    glDeleteTextures(1, &entry->texture.id);
    cw_image_unref(entry->image);
  } else {
    cw_geometry_clear(&entry->geometry);
    for (int i = 0; i < CW_DETAIL_LEVELS; i++)
      g_clear_pointer(&entry->details[i].surfaces, g_array_unref);
    glDeleteBuffers(CW_DETAIL_LEVELS, entry->indices);
    glDeleteBuffers(1, &entry->bindings);
    glDeleteTextures(1, &entry->clips);
    cw_mesh_unref(entry->source);
  }
  g_free(entry);
}

CwGpuArt *cw_gpu_art_new(bool software) {
  CwGpuArt *art = g_new(CwGpuArt, 1);
  *art = (CwGpuArt){g_hash_table_new_full(NULL, NULL, NULL, entry_free), software};
  return art;
}

void cw_gpu_art_free(CwGpuArt *art) {
  g_hash_table_unref(art->entries);
  g_free(art);
}

static Entry *entry_for(CwGpuArt *art, const void *key) {
  Entry *entry = g_hash_table_lookup(art->entries, key);
  if (!entry) {
    entry = g_new0(Entry, 1);
    g_hash_table_insert(art->entries, (void *)key, entry);
  }
  entry->used = true;
  return entry;
}

/* The image, or every so many of its pixels if the driver can't hold it. */
static CwImage *fitted(const CwImage *image) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  int step = (MAX(image->width, image->height) + most - 1) / most;
  if (step == 1)
    return cw_image_ref(image);
  CwImage *small = cw_image_new(MAX(image->width / step, 1), MAX(image->height / step, 1));
  for (size_t y = 0; y < (size_t)small->height; y++)
    for (size_t x = 0; x < (size_t)small->width; x++)
      memcpy(small->pixels + 4 * (y * small->width + x),
             image->pixels + 4 * (y * image->width + x) * step, 4);
  return small;
}

static GLuint upload_image(const CwImage *original, bool software) {
  g_autoptr(CwImage) image = fitted(original);
  GLuint id = 0;
  glGenTextures(1, &id);
  glBindTexture(GL_TEXTURE_2D, id);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, image->pixels);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  software ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
  if (!software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, MOST_ANISOTROPY);
  else
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.6F);
  return id;
}

const CwGpuTexture *cw_gpu_art_texture(CwGpuArt *art, const CwImage *image) {
  Entry *entry = entry_for(art, image);
  if (!entry->image) {
    entry->image = cw_image_ref(image);
    entry->texture = (CwGpuTexture){upload_image(image, art->software), cw_image_mean_color(image),
                                    cw_image_has_holes(image), cw_image_is_pixel_art(image)};
  }
  return &entry->texture;
}

void cw_gpu_texture_bind(const CwGpuTexture *texture, CwSampler sampler) {
  if (sampler.filter == CW_FILTER_AUTOMATIC)
    sampler.filter = texture->is_pixel_art ? CW_FILTER_NEAREST : CW_FILTER_LINEAR;
  glBindTexture(GL_TEXTURE_2D, texture->id);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, cw_gl_filters[sampler.filter]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, cw_gl_wraps[sampler.wrap_u]);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, cw_gl_wraps[sampler.wrap_v]);
}

static bool continues(const CwSurface *first, const CwSurface *next) {
  return first->first_triangle + first->triangle_count == next->first_triangle &&
         cw_surface_look_equal(&first->look, &next->look);
}

static GArray *join_surfaces(const CwMesh *mesh) {
  GArray *joined = g_array_new(FALSE, FALSE, sizeof(CwSurface));
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    CwSurface *last = joined->len ? &g_array_index(joined, CwSurface, joined->len - 1) : NULL;
    if (last && continues(last, surface))
      last->triangle_count += surface->triangle_count;
    else if (surface->triangle_count > 0)
      g_array_append_vals(joined, surface, 1);
  }
  return joined;
}

static void upload_vertices(Entry *entry, const CwMesh *mesh) {
  entry->source = cw_mesh_ref(mesh);
  cw_geometry_upload(&entry->geometry, mesh->vertices, NULL);
  cw_gl_attribute(0, 3, GL_FLOAT, sizeof(CwVertex), offsetof(CwVertex, position));
  cw_gl_attribute(1, 3, GL_FLOAT, sizeof(CwVertex), offsetof(CwVertex, normal));
  cw_gl_attribute(2, 2, GL_FLOAT, sizeof(CwVertex), offsetof(CwVertex, uv));
  cw_gl_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(CwVertex), offsetof(CwVertex, color));
}

static void upload_skeleton(Entry *entry, const CwSkeleton *skeleton) {
  entry->bindings = cw_gl_upload(GL_ARRAY_BUFFER, skeleton->bindings);
  cw_gl_attribute(9, 3, GL_FLOAT, sizeof(CwBinding), offsetof(CwBinding, position));
  cw_gl_attribute(10, 3, GL_FLOAT, sizeof(CwBinding), offsetof(CwBinding, normal));
  glEnableVertexAttribArray(11);
  glVertexAttribIPointer(11, 4, GL_UNSIGNED_INT, sizeof(CwBinding),
                         GSIZE_TO_POINTER(offsetof(CwBinding, joints)));
  cw_gl_attribute(12, 4, GL_FLOAT, sizeof(CwBinding), offsetof(CwBinding, weights));
  entry->clips = cw_clip_table_upload(skeleton);
}

const CwGpuMesh *cw_gpu_art_mesh(CwGpuArt *art, const CwMesh *mesh, int detail, bool posed) {
  Entry *entry = entry_for(art, mesh);
  if (!entry->source)
    upload_vertices(entry, mesh);
  glBindVertexArray(entry->geometry.vertex_array);
  if (posed && !entry->bindings)
    upload_skeleton(entry, &mesh->skeleton);
  detail = cw_mesh_can_simplify(mesh) ? detail : 0;
  CwGpuMesh *chosen = &entry->details[detail];
  if (!chosen->surfaces) {
    chosen->surfaces = join_surfaces(mesh);
    g_autoptr(GArray) fewer = detail > 0 ? cw_mesh_simplify(mesh, detail, chosen->surfaces) : NULL;
    entry->indices[detail] = cw_gl_upload(GL_ELEMENT_ARRAY_BUFFER, fewer ? fewer : mesh->triangles);
  }
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, entry->indices[detail]);
  chosen->is_skinned = posed && entry->clips;
  if (chosen->is_skinned)
    cw_gl_bind_texture(CW_UNIT_CLIPS, entry->clips);
  return chosen;
}

static gboolean is_unused(void *key, void *value, void *data) {
  Entry *entry = value;
  bool used = entry->used;
  entry->used = false;
  return !used;
}

void cw_gpu_art_sweep(CwGpuArt *art) {
  g_hash_table_foreach_remove(art->entries, is_unused, NULL);
}
