#include "app/widgets/thumbnails.h"

G_DEFINE_FINAL_TYPE(CwThumbnails, cw_thumbnails, G_TYPE_OBJECT)

static void finalize(GObject *object) {
  cw_thumbnailer_free(CW_THUMBNAILS(object)->thumbnailer);
  G_OBJECT_CLASS(cw_thumbnails_parent_class)->finalize(object);
}

static void cw_thumbnails_class_init(CwThumbnailsClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("drawn", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void announce(void *thumbnails) {
  g_signal_emit_by_name(thumbnails, "drawn");
}

static void cw_thumbnails_init(CwThumbnails *self) {
  self->thumbnailer = cw_thumbnailer_new(announce, self);
}

CwThumbnails *cw_thumbnails_new(void) {
  return g_object_new(cw_thumbnails_get_type(), NULL);
}
