/* What the sample levels are built with. The builders are code that can't fail, so these abort. */
#pragma once

#include "net/recording.h"
#include "world/level.h"

/* The cells whose centres lie in it, in metres. */
typedef struct {
  double x0, z0, x1, z1;
} Rect;

/* A height over each point of the ground. */
typedef double (*Relief)(double x, double z, const void *data);

CwLevel *keep_new(const CwAssetLoader *loader);
CwLevel *causeway_new(const CwAssetLoader *loader);
CwLevel *isles_new(const CwAssetLoader *loader);
CwLevel *range_new(const CwAssetLoader *loader);
CwLevel *crypt_new(const CwAssetLoader *loader);
/* Writes the kit that it is made of into the folder, too. */
CwLevel *vale_new(const CwAssetLoader *loader, const char *folder);
CwRecording *crypt_win(const CwLevel *level);

bool rect_holds(Rect rect, CwVec3 point);
Rect rect_grow(Rect rect, double margin);
/* Of CwCell. */
GArray *cells_in(const CwLevel *level, Rect rect);
/* From 0 at `from` to 1 at `to`, smoothly. */
double ramp(double from, double to, double value);

/* With no `base`, it recolours the built-in material of that name. */
void define_variant(CwLevel *level, const char *name, const char *base, const char *color);

/* Its walls are of the material's `side`. With no material it is a hole, which carves. */
CwSpan span_of(const CwLevel *level, double bottom, double top, const char *material);
void shape_heights(const CwLevel *level, CwCell cell, int16_t *heights, Relief relief,
                   const void *data);
/* These replace whatever is in the way. */
void put(CwLevel *level, CwCell cell, CwSpan span);
void fill(CwLevel *level, Rect rect, double bottom, double top, const char *material);
/* Fills the cell with water from its lowest span up to `surface`. */
void flood(CwLevel *level, CwCell cell, double surface);

/* The top of the highest span at a point, and its material; NULL where there is none. */
const char *top_at(const CwLevel *level, CwVec3 *point);

/* `what` is a model, a prefab or an entity type. */
CwId place(CwLevel *level, const char *what, CwVec3 at, double yaw, double scale);
CwId place_fields(CwLevel *level, const char *what, CwVec3 at, double yaw, const char *json);
CwId place_on_top(CwLevel *level, const char *what, double x, double z, double yaw);
/* Lays fields, written in JSON, over an entity's, or with no id over the level's settings. */
void set_fields(CwLevel *level, CwId id, const char *json);
/* Between the entities that have these names. */
void add_wire(CwLevel *level, const char *from, const char *event, const char *to,
              const char *action, bool once);

typedef struct {
  const char *model;
  const char *grounds; /* the materials that it stands on, separated by spaces */
  double spacing;      /* of the lattice that the tries are jittered from */
  Relief chance;       /* of each try being taken */
  double least_scale, most_scale;
} Scatter;

/* Each model goes on the layer of that name. */
void scatter(CwLevel *level, Rect rect, const char *layer, const Scatter *rules, size_t count);
