#include "render/thumbnailer.h"

#include "render/offscreen.h"

typedef struct {
  CwImage *image;
  CwCatalog *catalog; /* these two are what was last asked for */
  CwThumbnail thumbnail;
  bool pending;
} Slot;

/* One with no level ends the task. */
typedef struct {
  Slot *slot;
  CwLevel *level;
  CwThumbnail thumbnail;
  CwImage *image;
  int64_t rank; /* the highest is drawn first */
} Order;

struct CwThumbnailer {
  GHashTable *slots;
  size_t pending;
  int64_t asked;
  CwTaskGroup task; /* lasts until the end, since it holds a GL context */
  bool started;
  GAsyncQueue *orders, *done;
  GSource *source;
  void (*ready)(void *data);
  void *data;
};

static void free_slot(void *data) {
  Slot *slot = data;
  g_clear_pointer(&slot->image, cw_image_unref);
  cw_catalog_unref(slot->catalog);
  g_free(slot);
}

static void free_order(void *data) {
  Order *order = data;
  cw_level_free(order->level);
  g_clear_pointer(&order->image, cw_image_unref);
  g_free(order);
}

static void work(void *data) {
  CwThumbnailer *self = data;
  g_autoptr(CwOffscreen) offscreen = cw_offscreen_new(NULL);
  Order *order = NULL;
  while ((order = g_async_queue_pop(self->orders))->level) {
    if (offscreen)
      order->image = cw_thumbnail_draw(cw_offscreen_renderer(offscreen), order->level,
                                       &order->thumbnail, NULL);
    g_async_queue_push(self->done, order);
    g_source_set_ready_time(self->source, 0);
  }
  free_order(order);
}

static gboolean collect(GSource *source, GSourceFunc callback, void *data) {
  CwThumbnailer *self = data;
  g_source_set_ready_time(source, -1);
  for (Order *order; (order = g_async_queue_try_pop(self->done)); free_order(order)) {
    g_clear_pointer(&order->slot->image, cw_image_unref);
    order->slot->image = g_steal_pointer(&order->image);
    order->slot->pending = false;
    self->pending--;
  }
  self->ready(self->data);
  return G_SOURCE_CONTINUE;
}

CwThumbnailer *cw_thumbnailer_new(void (*ready)(void *data), void *data) {
  static GSourceFuncs functions = {.dispatch = collect};
  CwThumbnailer *self = g_new(CwThumbnailer, 1);
  *self = (CwThumbnailer){
      .slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_slot),
      .orders = g_async_queue_new_full(free_order),
      .done = g_async_queue_new_full(free_order),
      .source = g_source_new(&functions, sizeof(GSource)),
      .ready = ready,
      .data = data,
  };
  g_source_set_callback(self->source, NULL, self, NULL);
  g_source_set_priority(self->source, G_PRIORITY_DEFAULT_IDLE);
  g_source_attach(self->source, NULL);
  return self;
}

void cw_thumbnailer_free(CwThumbnailer *thumbnailer) {
  if (thumbnailer->started) {
    g_async_queue_push_front(thumbnailer->orders, g_new0(Order, 1));
    cw_task_wait(&thumbnailer->task);
  }
  g_source_destroy(thumbnailer->source);
  g_source_unref(thumbnailer->source);
  g_async_queue_unref(thumbnailer->orders);
  g_async_queue_unref(thumbnailer->done);
  g_hash_table_unref(thumbnailer->slots);
  g_free(thumbnailer);
}

static int by_rank(const void *a, const void *b, void *unused) {
  int64_t first = ((const Order *)a)->rank, second = ((const Order *)b)->rank;
  return (first < second) - (first > second);
}

const CwImage *cw_thumbnailer_get(CwThumbnailer *thumbnailer, const CwLevel *level,
                                  const CwThumbnail *thumbnail, bool urgent) {
  g_autofree char *key = g_strdup_printf("%d %g %s %s", thumbnail->side, thumbnail->plan_width,
                                         thumbnail->kind, thumbnail->name);
  Slot *slot = g_hash_table_lookup(thumbnailer->slots, key);
  if (!slot) {
    slot = g_new0(Slot, 1);
    g_hash_table_insert(thumbnailer->slots, g_steal_pointer(&key), slot);
  }
  if (slot->pending)
    return slot->image;
  g_autoptr(CwCatalog) before = slot->catalog;
  slot->catalog = cw_catalog_ref(level->catalog);
  if (before && slot->thumbnail.turn == thumbnail->turn &&
      slot->thumbnail.clip == thumbnail->clip && slot->thumbnail.time == thumbnail->time &&
      slot->thumbnail.show_collision == thumbnail->show_collision &&
      cw_thumbnail_is_same(thumbnail, before, level->catalog))
    return slot->image;

  slot->thumbnail = *thumbnail;
  slot->thumbnail.kind = g_intern_string(thumbnail->kind);
  slot->thumbnail.name = g_intern_string(thumbnail->name);
  slot->pending = true;
  thumbnailer->pending++;
  /* What was asked for last is in sight, and the rest may have been scrolled past. */
  Order order = {slot, cw_level_copy(level), slot->thumbnail, NULL,
                 ++thumbnailer->asked + (urgent ? INT32_MAX : 0)};
  g_async_queue_push_sorted(thumbnailer->orders, g_memdup2(&order, sizeof order), by_rank, NULL);
  if (!thumbnailer->started)
    cw_task_start(&thumbnailer->task, work, thumbnailer);
  thumbnailer->started = true;
  return slot->image;
}

size_t cw_thumbnailer_pending(const CwThumbnailer *thumbnailer) {
  return thumbnailer->pending;
}
