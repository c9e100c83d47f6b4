/* The picture under a map: the level from above, with its navmesh and entities. It is painted on a
 * worker, one at a time, and the last one shows meanwhile. */
#pragma once

#include "app/widgets/toolkit.h"
#include "nav/bake/baker.h"

typedef struct {
  const CwLevel *level;
  const CwBake *bake; /* NULL leaves the navmesh out */
  CwBox extent;       /* a square */
  double cut_height;
  const char *field; /* interned; NULL shows the materials */
  bool entities;
} CwMapRequest;

typedef struct CwMapPicture CwMapPicture;

/* `widget` must own the picture, and is refreshed whenever there is a new one. */
CwMapPicture *cw_map_picture_new(GtkWidget *widget, int side);
void cw_map_picture_free(CwMapPicture *picture);

/* True if there is a new picture since the last call. */
bool cw_map_picture_ask(CwMapPicture *picture, const CwMapRequest *request);
/* Paints in the world's x and z. */
void cw_map_picture_draw(const CwMapPicture *picture, cairo_t *cairo);
/* What the darkest and the lightest colour of a field stand for; false if it shows none. */
bool cw_map_picture_range(const CwMapPicture *picture, double *least, double *most);
