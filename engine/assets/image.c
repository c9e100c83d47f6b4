#include "assets/image.h"

#include <pthread.h>
#include <stdatomic.h>

#define HASHED_BYTES 4096

typedef struct {
  CwImage image;
  atomic_int references;
  bool is_pooled;
  GSList *digests;
} Counted;

/* Guards the tables, and the last reference to a pooled image. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *by_digest, *by_pixels;

static size_t size_of(const CwImage *image) {
  return 4 * (size_t)image->width * (size_t)image->height;
}

CwImage *cw_image_new(int width, int height) {
  Counted *counted = g_new0(Counted, 1);
  counted->image = (CwImage){width, height, g_malloc0_n((size_t)width * (size_t)height, 4)};
  counted->references = 1;
  return &counted->image;
}

CwImage *cw_image_ref(const CwImage *image) {
  ((Counted *)image)->references++;
  return (CwImage *)image;
}

static bool leave_pool(Counted *counted) {
  pthread_mutex_lock(&lock);
  bool is_last = --counted->references == 0;
  for (const GSList *each = counted->digests; is_last && each; each = each->next)
    g_hash_table_remove(by_digest, each->data);
  if (is_last)
    g_hash_table_remove(by_pixels, counted);
  pthread_mutex_unlock(&lock);
  return is_last;
}

void cw_image_unref(CwImage *image) {
  Counted *counted = (Counted *)image;
  if (!image || !(counted->is_pooled ? leave_pool(counted) : --counted->references == 0))
    return;
  g_slist_free_full(counted->digests, g_free);
  g_free(image->pixels);
  g_free(counted);
}

bool cw_image_has_holes(const CwImage *image) {
  for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
    if (image->pixels[4 * i + 3] < 128)
      return true;
  return false;
}

static guint hash_pixels(const void *image) {
  size_t size = size_of(image);
  guint hash = (guint)size;
  for (size_t i = 0; i < size; i += size / HASHED_BYTES | 1)
    hash = 31 * hash + ((const CwImage *)image)->pixels[i];
  return hash;
}

static gboolean same_pixels(const void *first, const void *second) {
  const CwImage *a = first, *b = second;
  return a == b || (a->width == b->width && a->height == b->height &&
                    memcmp(a->pixels, b->pixels, size_of(a)) == 0);
}

CwImage *cw_image_pool_find(const char *digest) {
  pthread_mutex_lock(&lock);
  CwImage *image = by_digest ? g_hash_table_lookup(by_digest, digest) : NULL;
  if (image)
    cw_image_ref(image);
  pthread_mutex_unlock(&lock);
  return image;
}

CwImage *cw_image_pool_add(CwImage *image, const char *digest) {
  g_autoptr(CwImage) given = image;
  pthread_mutex_lock(&lock);
  if (!by_digest) {
    by_digest = g_hash_table_new(g_str_hash, g_str_equal);
    by_pixels = g_hash_table_new(hash_pixels, same_pixels);
  }
  Counted *pooled = g_hash_table_lookup(by_pixels, given);
  if (!pooled) {
    pooled = (Counted *)given;
    pooled->is_pooled = true;
    g_hash_table_add(by_pixels, pooled);
  }
  if (digest && !g_hash_table_contains(by_digest, digest)) {
    pooled->digests = g_slist_prepend(pooled->digests, g_strdup(digest));
    g_hash_table_insert(by_digest, pooled->digests->data, pooled);
  }
  pooled->references++;
  pthread_mutex_unlock(&lock);
  return &pooled->image;
}
