/* A `tileset` definition made ready for one grid, and the choice of a piece for a cell: Wang tiles,
 * matched by the labels on their edges. The choice depends only on what is drawn in the cell and
 * round it, and so never on the order of drawing. Any thread may call. */
#pragma once

#include "world/catalog.h"
#include "world/tile.h"

G_BEGIN_DECLS

/* Labels are numbered within a tileset, and a set of them has a bit for each. */
typedef uint64_t CwLabels;
#define CW_BLANK_LABEL 0
#define CW_MAX_LABELS 64

typedef struct {
  const char *model; /* interned */
  uint8_t edges[CW_MAX_CORNERS], corners[CW_MAX_CORNERS];
  bool has_corners;
  CwLabels labels; /* of its edges, but for the blank one */
  double weight;
} CwPiece;

typedef struct {
  const char *name; /* interned, as the labels are */
  CwPieceSlot slot;
  double module;
  CwGrid lattice;
  CwVec3 shift; /* from a tile to its cell's centre: walls on squares stand on the corners */
  double yaw;   /* that lines its pieces up with the lattice */
  GPtrArray *labels;
  CwLabels regions;
  GArray *pieces; /* CwPiece */
} CwTileset;

/* Fails if there is none, or its pieces don't suit that grid. */
CwTileset *cw_tileset_new(const CwCatalog *catalog, const char *name, CwGridKind grid,
                          GError **error);
void cw_tileset_free(CwTileset *tileset);
/* The grid that the pieces of a definition are modelled for. */
CwGridKind cw_tileset_shape(const CwValue *values);

/* To and from a list with commas, leaving out the blank label and any that the tileset lacks. */
CwLabels cw_tileset_parse_labels(const CwTileset *tileset, const char *list);
char *cw_tileset_format_labels(const CwTileset *tileset, CwLabels labels);
/* What is drawn unless another is chosen: plain ground, or the wall that has most pieces. */
const char *cw_tileset_usual_label(const CwTileset *tileset);
/* The model that shows a label best: a straight path, or all of a region. May be "". */
const char *cw_tileset_sample(const CwTileset *tileset, const char *label);
/* What a cell holds once a label is drawn over `old`. Paths cross if any piece has both. */
CwLabels cw_tileset_draw(const CwTileset *tileset, CwLabels old, CwLabels label);

/* What is drawn in a cell and round it. */
typedef struct {
  CwLabels own, beside[CW_MAX_CORNERS];
  CwLabels at_corner[CW_MAX_CORNERS]; /* in any other cell that has the corner */
  bool is_open[CW_MAX_CORNERS];       /* there is no tile on that side */
  const char *preferred;              /* a model, or "" */
  bool is_flipped;
  uint64_t seed;
} CwSurroundings;

typedef struct {
  const char *model;
  double yaw;
  bool fits; /* otherwise it is the piece that comes nearest */
} CwPieceChoice;

CwPieceChoice cw_tileset_choose(const CwTileset *tileset, const CwSurroundings *around);
/* Whether both models are pieces, with the same edges in some turn. */
bool cw_tileset_can_swap(const CwTileset *tileset, const char *piece, const char *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CwTileset, cw_tileset_free)

G_END_DECLS
