/* A clip is a piece of a level on its way to another place: a level of its own, with the cells and
 * entities where they were and the definitions that they need. As text it is a .cwlevel. */
#pragma once

#include "edit/operation.h"

typedef struct {
  CwVec3 from, to; /* with terrain, both count as the centres of their cells */
  int turns;       /* counter-clockwise, by one corner each */
  bool mirror;     /* x changes sign, before turning */
  bool keep_ids;   /* for entities that were cut from this very level */
} CwPlacement;

/* From CwCell and CwEntity. Spans that begin above `below` are left out. */
CwLevel *cw_clip_new(const CwLevel *level, const GArray *cells, double below,
                     const GPtrArray *entities);
/* The same from a region, which may be NULL. */
CwLevel *cw_clip_of_region(const CwLevel *level, const CwRegion *region, const GPtrArray *entities);
/* Takes out of a level what a clip of its cells holds. */
void cw_clip_cut(CwLevel *level, const CwLevel *clip);
char *cw_clip_format(const CwLevel *clip);
/* Takes down what a level has built, which its copy will build again. Returns it; accepts NULL. */
CwLevel *cw_clip_of_level(CwLevel *level);
CwLevel *cw_clip_parse(const char *text, const CwAssetLoader *loader, GError **error);

/* The middle of its lowest ground, or of its entities if it has no terrain. */
CwVec3 cw_clip_anchor(const CwLevel *clip);
/* Half-way across where CwEntity stand, at the height of the lowest. */
CwVec3 cw_entities_middle(const GPtrArray *entities);

/* Where a placement takes the clip's points, in a level with that grid. */
CwTransform cw_clip_transform(const CwLevel *clip, const CwGrid *grid,
                              const CwPlacement *placement);
bool cw_clip_paste(CwEdit *edit, const CwLevel *clip, const CwPlacement *placement, GError **error);
