#include "edit/tile_proposal.h"

#include "base/size_limits.h"
#include "edit/tile_border.h"
#include "schema/schemas.h"

enum {
  BLANK = 0,
  UNKNOWN = -1,
  MOST_MODULES = 6,   /* that are tried for each shape */
  LEAST_PATTERNS = 3, /* such as straight, bend and end, without which a label is a coincidence */
};

/* Samples that look alike. */
typedef struct {
  CwBorderSample sample;
  bool is_region, is_kept;
  char *name;
} Label;

typedef struct {
  const char *model;
  double ornament;
  CwPieceBorder border;
  int edges[CW_MAX_CORNERS], corners[CW_MAX_CORNERS];
  bool is_kept;
} Piece;

typedef struct {
  CwGrid lattice;
  double module;
  CwPieceSlot slot;
  GArray *pieces, *labels;
} Study;

#define EACH_PIECE(piece, study)                                                                   \
  for (Piece * (piece) = (Piece *)(void *)(study)->pieces->data;                                   \
       (piece) && (piece) < piece_at(study, (study)->pieces->len); (piece)++)

static Piece *piece_at(const Study *study, guint index) {
  return &g_array_index(study->pieces, Piece, index);
}

static Label *label_at(const Study *study, int index) {
  return &g_array_index(study->labels, Label, index);
}

/* Under 1 for samples that look alike. The top of a wall says nothing by its colour. */
static double difference(const Study *study, CwBorderSample a, CwBorderSample b) {
  if (!a.is_hit || !b.is_hit)
    return a.is_hit == b.is_hit ? 0 : 1e9;
  double rise = fabs(a.height - b.height) / study->module;
  return study->slot == CW_SLOT_GROUND ? MAX(rise / 0.0125, cw_distance(a.color, b.color) / 0.15)
                                       : rise / 0.04;
}

static int label_of(Study *study, CwBorderSample sample) {
  for (guint i = 0; i < study->labels->len; i++)
    if (difference(study, sample, label_at(study, (int)i)->sample) < 1)
      return (int)i;
  g_array_append_vals(study->labels, &(Label){sample}, 1);
  return (int)study->labels->len - 1;
}

static int count_of(const Study *study, const int *labels, int label) {
  int count = 0;
  for (int i = 0; i < study->lattice.corners; i++)
    count += labels[i] == label;
  return count;
}

static bool has_size(const Study *study, const CwModel *model) {
  if (study->slot == CW_SLOT_GROUND) {
    CwTileFit fit = cw_tile_fit(model, &study->lattice);
    return fit.slot == CW_SLOT_GROUND && fit.yaw == 0 && fabs(fit.module - study->module) < 1e-6;
  }
  CwBox box = cw_model_box(model);
  double reach = MAX(MAX(box.high.x, -box.low.x), MAX(box.high.z, -box.low.z));
  return reach <= (study->lattice.kind == CW_GRID_SQUARE ? 0.52 : 0.62) * study->module &&
         reach >= 0.45 * study->module;
}

/* Plain ground is what most corners have, and beside a wall there is nothing. */
static void find_blank(Study *study) {
  CwBorderSample blank = {false};
  int most = 0;
  for (guint i = 0; study->slot == CW_SLOT_GROUND && i < MIN(study->pieces->len, 200); i++) {
    CwBorderSample sample = piece_at(study, i)->border.corners[0];
    int count = 0;
    EACH_PIECE (other, study)
      for (int j = 0; j < study->lattice.corners; j++)
        count += difference(study, sample, other->border.corners[j]) < 1;
    blank = count > most ? sample : blank;
    most = MAX(most, count);
  }
  label_of(study, blank);
}

/* A region fills one piece to its corners, and shares another with plain ground. */
static void find_regions(Study *study) {
  int sides = study->lattice.corners;
  EACH_PIECE (full, study) {
    int label = full->edges[0];
    if (label == BLANK || study->slot != CW_SLOT_GROUND ||
        count_of(study, full->edges, label) + count_of(study, full->corners, label) < 2 * sides)
      continue;
    EACH_PIECE (other, study)
      label_at(study, label)->is_region |=
          count_of(study, other->edges, label) + count_of(study, other->corners, label) > 0 &&
          count_of(study, other->corners, BLANK) > 0;
  }
}

/* A beach is at the height of the water, in another colour. */
static int corner_label(const Study *study, const Piece *piece, int corner) {
  int label = piece->corners[corner];
  if (label == BLANK || label_at(study, label)->is_region)
    return label;
  for (guint i = 0; i < study->labels->len; i++) {
    const Label *region = label_at(study, (int)i);
    if (region->is_region &&
        fabs(piece->border.corners[corner].height - region->sample.height) <
            0.3 * fabs(region->sample.height - label_at(study, BLANK)->sample.height))
      return (int)i;
  }
  return UNKNOWN;
}

/* An edge that leads from land to water is neither a path nor the water. */
static void settle_labels(const Study *study, Piece *piece) {
  int sides = study->lattice.corners;
  for (int i = 0; i < sides; i++)
    piece->corners[i] = corner_label(study, piece, i);
  for (int i = 0; i < sides; i++) {
    int from = piece->corners[i], to = piece->corners[(i + 1) % sides];
    if (from > BLANK || to > BLANK)
      piece->edges[i] =
          label_at(study, piece->edges[i])->is_region || from == to ? MAX(from, to) : BLANK;
  }
  piece->is_kept = count_of(study, piece->corners, UNKNOWN) == 0 &&
                   (study->slot == CW_SLOT_GROUND || count_of(study, piece->edges, BLANK) < sides);
}

static bool has_same_pattern(const Study *study, const Piece *a, const Piece *b) {
  int sides = study->lattice.corners;
  for (int turns = 0; turns < sides; turns++) {
    bool same = true;
    for (int i = 0; i < sides; i++)
      same &= a->edges[i] == b->edges[(i + turns) % sides] &&
              a->corners[i] == b->corners[(i + turns) % sides];
    if (same)
      return true;
  }
  return false;
}

/* The plainest piece of a pattern has the fewest words in its name, and then triangles. */
static const Piece *plainest_like(const Study *study, const Piece *piece) {
  const Piece *plainest = NULL;
  EACH_PIECE (other, study)
    if (other->is_kept && has_same_pattern(study, piece, other) &&
        (!plainest || other->ornament < plainest->ornament))
      plainest = other;
  return plainest;
}

static double ornament_of(const char *name, const CwModel *model) {
  g_auto(GStrv) words = cw_words_of(name);
  return g_strv_length(words) + (double)cw_model_mesh(model)->triangles->len / CW_MAX_TRIANGLES;
}

static bool has_word(const char *model, const char *word) {
  g_auto(GStrv) words = cw_words_of(model);
  return g_strv_contains((const char *const *)words, word);
}

/* The word that best tells the pieces with a label from the rest, among those of the piece that
 * has most of it. */
static char *find_name(const Study *study, int label) {
  const Piece *fullest = NULL;
  int most = 0;
  EACH_PIECE (piece, study) {
    int count = piece->is_kept
                    ? count_of(study, piece->edges, label) + count_of(study, piece->corners, label)
                    : 0;
    if (count > most || (count == most && fullest && strlen(piece->model) < strlen(fullest->model)))
      fullest = piece;
    most = MAX(most, count);
  }
  g_auto(GStrv) words = cw_words_of(fullest ? fullest->model : "");
  const char *best = NULL;
  int highest = INT_MIN;
  for (size_t i = 0; words[i]; i++) {
    int score = 0;
    EACH_PIECE (piece, study) {
      int count = count_of(study, piece->edges, label);
      if (piece->is_kept && has_word(piece->model, words[i]))
        score += count > (label == BLANK ? study->lattice.corners - 1 : 0) ? 1 : -1;
    }
    if (strlen(words[i]) > 2 && score > highest) {
      best = words[i];
      highest = score;
    }
  }
  return g_strdup(best);
}

static void name_labels(Study *study) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (int i = 0; i < (int)study->labels->len; i++) {
    g_autofree char *word = i == BLANK && study->slot != CW_SLOT_GROUND ? g_strdup("none")
                            : label_at(study, i)->is_kept               ? find_name(study, i)
                                                                        : NULL;
    label_at(study, i)->name = word && !g_hash_table_contains(taken, word)
                                   ? g_steal_pointer(&word)
                                   : g_strdup_printf("%s_%d", word ? word : "label", i);
    g_hash_table_add(taken, label_at(study, i)->name);
  }
}

/* Returns the number of patterns that are left. */
static int keep_labels(Study *study, int least_patterns) {
  int sides = study->lattice.corners, total = 0;
  for (int i = 0; i < (int)study->labels->len; i++) {
    int patterns = 0;
    EACH_PIECE (piece, study) {
      int count = count_of(study, piece->edges, i);
      patterns += piece->is_kept && count > 0 &&
                  (least_patterns == 1 || count + count_of(study, piece->edges, BLANK) == sides) &&
                  plainest_like(study, piece) == piece;
    }
    label_at(study, i)->is_kept = i == BLANK || patterns >= least_patterns;
    total += i != BLANK && patterns >= least_patterns ? patterns : 0;
  }
  EACH_PIECE (piece, study)
    for (int i = 0; piece->is_kept && i < sides; i++)
      piece->is_kept =
          label_at(study, piece->edges[i])->is_kept && label_at(study, piece->corners[i])->is_kept;
  return total;
}

/* Tables and crates may be of one height too, but only walls are all called so. */
static void keep_namesakes(Study *study) {
  for (int i = 1; i < (int)study->labels->len; i++) {
    g_autofree char *word = label_at(study, i)->is_kept ? find_name(study, i) : NULL;
    EACH_PIECE (piece, study)
      if (piece->is_kept && count_of(study, piece->edges, i) > 0 && word &&
          !has_word(piece->model, word))
        piece->is_kept = false;
  }
}

static CwValue *labels_text(const Study *study, const int *labels) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < study->lattice.corners; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", label_at(study, labels[i])->name);
  return cw_value_new_text(text->str);
}

/* Such as floor_A and floor_B, which are meant to be mixed; a doorway among walls is not. */
static bool is_variant(const char *model, const char *plainest) {
  size_t common = 0;
  while (model[common] && model[common] == plainest[common])
    common++;
  return strlen(model) <= common + 2 && strlen(plainest) <= common + 2;
}

static CwValue *describe(Study *study) {
  name_labels(study);
  CwValue *values = cw_value_new_map();
  cw_value_set_text(values, CW_KEY_SHAPE, cw_grid_name(study->lattice.kind));
  cw_value_set_number(values, CW_KEY_MODULE, study->module);
  cw_value_set_text(values, CW_KEY_SLOT, cw_tile_slots[study->slot].name);
  cw_value_set_text(values, CW_KEY_BLANK, label_at(study, BLANK)->name);
  g_autoptr(GString) regions = g_string_new(NULL);
  for (int i = 0; i < (int)study->labels->len; i++)
    if (label_at(study, i)->is_region && label_at(study, i)->is_kept)
      g_string_append_printf(regions, "%s%s", regions->len > 0 ? ", " : "",
                             label_at(study, i)->name);
  cw_value_set(values, CW_KEY_REGIONS, regions->len > 0 ? cw_value_new_text(regions->str) : NULL);
  EACH_PIECE (piece, study) {
    if (!piece->is_kept)
      continue;
    CwValue *item = cw_value_new_map();
    cw_value_set_text(item, CW_KEY_MODEL, piece->model);
    cw_value_set(item, CW_KEY_EDGES, labels_text(study, piece->edges));
    if (count_of(study, piece->corners, BLANK) < study->lattice.corners)
      cw_value_set(item, CW_KEY_CORNERS, labels_text(study, piece->corners));
    if (!is_variant(piece->model, plainest_like(study, piece)->model))
      cw_value_set_number(item, CW_KEY_WEIGHT, 0);
    cw_value_append_to(values, CW_KEY_PIECES, item);
  }
  return values;
}

static void clear_label(void *label) {
  g_free(((Label *)label)->name);
}

/* `score` is how many patterns it has, and then how many pieces. */
static CwValue *propose(const CwCatalog *catalog, const GPtrArray *models, Study study,
                        bool takes_all, double *score) {
  g_autoptr(GArray) pieces = study.pieces = g_array_new(false, false, sizeof(Piece));
  g_autoptr(GArray) labels = study.labels = g_array_new(false, false, sizeof(Label));
  g_array_set_clear_func(labels, clear_label);
  for (guint i = 0; i < models->len; i++) {
    const CwModel *model = cw_catalog_model(catalog, models->pdata[i]);
    if (has_size(&study, model))
      g_array_append_vals(pieces,
                          &(Piece){models->pdata[i], ornament_of(models->pdata[i], model),
                                   cw_border_of(model, &study.lattice, study.slot)},
                          1);
  }
  find_blank(&study);
  EACH_PIECE (piece, &study)
    for (int i = 0; i < study.lattice.corners; i++) {
      piece->edges[i] = label_of(&study, piece->border.edges[i]);
      piece->corners[i] = label_of(&study, piece->border.corners[i]);
    }
  find_regions(&study);
  EACH_PIECE (piece, &study)
    settle_labels(&study, piece);
  int patterns = keep_labels(&study, takes_all ? 1 : LEAST_PATTERNS);
  if (!takes_all && study.slot != CW_SLOT_GROUND) {
    keep_namesakes(&study);
    patterns = keep_labels(&study, LEAST_PATTERNS);
  }
  g_autoptr(CwValue) values = patterns > 0 || takes_all ? describe(&study) : NULL;
  double count = (double)cw_value_count(cw_value_get(values, CW_KEY_PIECES));
  *score = takes_all ? count + patterns / 1e3 : patterns + count / 1e6;
  return count > 0 ? g_steal_pointer(&values) : NULL;
}

typedef struct {
  double module;
  int count;
} Tally;

static int most_first(const void *a, const void *b) {
  return ((const Tally *)b)->count - ((const Tally *)a)->count;
}

/* The sizes of the ground pieces and of the straight walls, the commonest first. */
static GArray *count_modules(const CwCatalog *catalog, const GPtrArray *models, CwGridKind kind) {
  GArray *tallies = g_array_new(false, false, sizeof(Tally));
  CwGrid fine = cw_tile_lattice(kind, 0.25);
  for (guint i = 0; i < models->len; i++) {
    CwTileFit fit = cw_tile_fit(cw_catalog_model(catalog, models->pdata[i]), &fine);
    if (fit.slot == CW_SLOT_OBJECT)
      continue;
    /* In a tileset, a wall crosses a hex and doesn't run along its edge. */
    double module = round((fit.slot == CW_SLOT_EDGE && kind != CW_GRID_SQUARE ? fit.module / sqrt(3)
                                                                              : fit.module) *
                          20) /
                    20;
    guint j = 0;
    while (j < tallies->len && g_array_index(tallies, Tally, j).module != module)
      j++;
    if (j == tallies->len)
      g_array_append_vals(tallies, &(Tally){module}, 1);
    g_array_index(tallies, Tally, j).count++;
  }
  g_array_sort(tallies, most_first);
  return tallies;
}

/* For rooms: a floor of the walls' own module, and by preference one of tiles. */
static void propose_floor(const CwCatalog *catalog, const GPtrArray *models, CwValue *tileset) {
  CwGrid fine = cw_tile_lattice(CW_GRID_SQUARE, 0.25);
  size_t least = SIZE_MAX;
  for (guint i = 0; i < models->len; i++) {
    const char *name = models->pdata[i];
    CwTileFit fit = cw_tile_fit(cw_catalog_model(catalog, name), &fine);
    size_t rank = strlen(name) + (strstr(name, "tile") ? 0 : 100);
    if (strstr(name, "floor") && fit.slot == CW_SLOT_GROUND && rank < least &&
        fabs(fit.module - cw_value_get_number(tileset, CW_KEY_MODULE)) < 0.1) {
      cw_value_set_text(tileset, CW_KEY_FLOOR, name);
      least = rank;
    }
  }
}

CwValue *cw_tileset_propose(const CwCatalog *catalog, const GPtrArray *models, CwPieceSlot slot,
                            bool takes_all) {
  CwValue *best = NULL;
  double highest = 0;
  for (CwGridKind kind = 0; kind < CW_GRID_KINDS; kind++) {
    g_autoptr(GArray) tallies = count_modules(catalog, models, kind);
    for (guint i = 0; i < MIN(tallies->len, MOST_MODULES); i++) {
      double module = MAX(g_array_index(tallies, Tally, i).module, CW_MIN_MODULE), score = 0;
      g_autoptr(CwValue) values = propose(
          catalog, models, (Study){cw_tile_lattice(kind, module), module, slot}, takes_all, &score);
      if (!values || score <= highest)
        continue;
      cw_value_unref(best);
      best = g_steal_pointer(&values);
      highest = score;
    }
  }
  if (best && slot != CW_SLOT_GROUND)
    propose_floor(catalog, models, best);
  return best;
}

CwValue *cw_tileset_propose_piece(const CwCatalog *catalog, const CwValue *tileset,
                                  const char *model) {
  double module = cw_value_get_number(tileset, CW_KEY_MODULE), nearest[CW_MAX_CORNERS] = {0};
  Study study = {cw_tile_lattice(cw_tileset_shape(tileset), module), module,
                 cw_tile_slot(cw_value_get(tileset, CW_KEY_SLOT))};
  int sides = study.lattice.corners;
  CwPieceBorder own = cw_border_of(cw_catalog_model(catalog, model), &study.lattice, study.slot);
  const char *edges[CW_MAX_CORNERS + 1] = {NULL};
  for (int i = 0; i < sides; i++) {
    edges[i] = cw_value_get_text(tileset, CW_KEY_BLANK);
    nearest[i] = 1e6;
  }
  const CwValue *pieces = cw_value_get(tileset, CW_KEY_PIECES);
  for (size_t i = 0; i < cw_value_count(pieces); i++) {
    const CwValue *piece = cw_value_item(pieces, i);
    g_auto(GStrv) labels = cw_names_split(cw_value_get_text(piece, CW_KEY_EDGES));
    CwPieceBorder border =
        cw_border_of(cw_catalog_model(catalog, cw_value_get_text(piece, CW_KEY_MODEL)),
                     &study.lattice, study.slot);
    for (int j = 0; j < sides * sides && labels[j / sides]; j++) {
      double apart = difference(&study, own.edges[j % sides], border.edges[j / sides]);
      edges[j % sides] =
          apart < nearest[j % sides] ? g_intern_string(labels[j / sides]) : edges[j % sides];
      nearest[j % sides] = MIN(nearest[j % sides], apart);
    }
  }
  g_autofree char *text = g_strjoinv(", ", (char **)edges);
  CwValue *piece = cw_value_new_map();
  cw_value_set_text(piece, CW_KEY_MODEL, model);
  cw_value_set_text(piece, CW_KEY_EDGES, text);
  return piece;
}
