/* The thumbnailer that a window's pictures share. It emits "drawn". */
#pragma once

#include "app/widgets/toolkit.h"
#include "render/thumbnailer.h"

G_DECLARE_FINAL_TYPE(CwThumbnails, cw_thumbnails, CW, THUMBNAILS, GObject)

struct _CwThumbnails {
  GObject parent;
  CwThumbnailer *thumbnailer;
};

CwThumbnails *cw_thumbnails_new(void);
