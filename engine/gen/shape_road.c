/* A road is always walkable. Its heights keep to its grade and agree with those of any road nearby,
 * and it is laid last, so it bridges what is low and tunnels through what is in its way. */
#include "base/noise.h"
#include "gen/imprint.h"
#include "world/range_index.h"

#define NARROWEST 2.0
#define SHOULDER 9.0
#define HEADROOM 3.5
#define DECK 0.6
#define OVER_WATER 1.4
#define DEEPEST_CUTTING 7.0 /* deeper, it is a tunnel */

static double half_width_of(const CwImprint *road) {
  return fmax(cw_imprint_half_width(road), NARROWEST / 2 + 0.6 * cw_grid_spacing(&road->grid));
}

/* A sample has a say in the surface this far from it. */
static double kernel_of(const CwImprint *road) {
  return half_width_of(road) + road->grid.size + 2 * CW_CURVE_STEP;
}

static double road_reach(const CwImprint *road) {
  return kernel_of(road) + SHOULDER + road->grid.size;
}

static void prepare_road(CwImprint *road, const CwSurveyor *ground) {
  for (size_t i = 0; i < road->curve->count; i++) {
    CwVec3 *sample = &road->curve->samples[i];
    double water = cw_surveyor_soil_at(ground, *sample).water;
    sample->y = water > sample->y - 0.3 ? fmax(sample->y, water + OVER_WATER) : sample->y;
  }
  cw_curve_smooth(road->curve, 6);
}

static void grade_soil(const CwImprint *road, CwVec3 point, CwSoil *soil) {
  CwCurvePlace place;
  double half = half_width_of(road);
  if (!cw_curve_nearest(road->curve, point, half + SHOULDER, &place))
    return;
  double beside = place.distance - half, cut = soil->height - place.height;
  bool bridged = soil->water > soil->height;
  if (bridged || cut > DEEPEST_CUTTING || (soil->paved && beside > 0))
    return;
  double shoulder = CLAMP(2 * fabs(cut), 2, SHOULDER);
  soil->height = cw_interpolate(place.height, soil->height, cw_smooth_step(beside / shoulder));
  soil->level &= beside > 0;
  soil->cleared |= beside < 2;
  soil->paved |= beside <= 0;
}

/* A mean of the samples of every road nearby, so that roads that meet share one surface. */
static CwLayer deck_layer(const CwImprint *imprint, const CwImprintCell *spot, CwVec3 corner) {
  double sum = 0, total = 0;
  for (guint i = 0; i < spot->surveyor->imprints->len; i++) {
    const CwImprint *road = spot->surveyor->imprints->pdata[i];
    double kernel = road->shape == &cw_road_shape ? kernel_of(road) : 0;
    for (size_t block = 0; kernel > 0 && block < road->curve->block_count; block++) {
      if (!cw_curve_block_is_near(road->curve, block, corner, kernel))
        continue;
      for (size_t j = block * CW_CURVE_BLOCK + (block > 0);
           j <= cw_curve_block_end(road->curve, block); j++) {
        double far = cw_distance_across(road->curve->samples[j], corner) / kernel;
        double weight = far < 1 ? (1 - far * far) * (1 - far * far) : 0;
        sum += weight * road->curve->samples[j].y;
        total += weight;
      }
    }
  }
  double surface = total > 0 ? sum / total : spot->soil->height;
  return (CwLayer){surface - DECK, surface};
}

static void build_road(const CwImprint *road, const CwImprintCell *spot, CwStack *stack) {
  CwCurvePlace place;
  if (!cw_curve_nearest(road->curve, spot->centre, half_width_of(road), &place))
    return;
  CwSpan deck = cw_imprint_mould(road, spot, deck_layer), room = deck;
  for (int corner = 0; corner < road->grid.corners; corner++) {
    room.bottom[corner] = deck.top[corner];
    room.top[corner] = cw_units(cw_metres(deck.top[corner]) + HEADROOM);
  }
  cw_stack_carve(stack, &room);
  cw_stack_fill(stack, &deck);
}

const CwPatternShape cw_road_shape = {"road",       CW_STAGE_ROADS, road_reach,
                                      prepare_road, grade_soil,     build_road};

/* Two samples whose heights may differ by so much at most. */
typedef struct {
  size_t ends[2];
  double rise;
} Tie;

typedef struct {
  const CwImprint *imprint;
  size_t first; /* its first sample's number among those of all roads */
  double gradient;
} Road;

static void tie_blocks(const Road *a, size_t block, const Road *b, size_t other, GArray *ties) {
  const CwCurve *one = a->imprint->curve, *two = b->imprint->curve;
  double reach = kernel_of(a->imprint) + kernel_of(b->imprint);
  if (!cw_box_overlaps(cw_box_grow(one->blocks[block], reach), two->blocks[other]))
    return;
  for (size_t i = block * CW_CURVE_BLOCK; i <= cw_curve_block_end(one, block); i++)
    for (size_t j = other * CW_CURVE_BLOCK; j <= cw_curve_block_end(two, other); j++) {
      double distance = cw_distance_across(one->samples[i], two->samples[j]);
      Tie tie = {{a->first + i, b->first + j}, distance * fmin(a->gradient, b->gradient)};
      if (distance < reach && tie.ends[0] < tie.ends[1])
        g_array_append_val(ties, tie);
    }
}

static GArray *tie_roads(const GArray *roads) {
  GArray *ties = g_array_new(false, false, sizeof(Tie));
  g_autoptr(CwRangeIndex) index = cw_range_index_new(0);
  for (guint i = 0; i < roads->len; i++)
    cw_range_index_add(index, g_array_index(roads, Road, i).imprint->cells);
  for (guint i = 0; i < roads->len; i++) {
    const Road *a = &g_array_index(roads, Road, i);
    g_autoptr(GArray) near = cw_range_index_find(index, a->imprint->cells);
    for (guint j = 0; j < near->len; j++) {
      const Road *b = &g_array_index(roads, Road, g_array_index(near, guint, j));
      for (size_t block = 0; b >= a && block < a->imprint->curve->block_count; block++)
        for (size_t other = 0; other < b->imprint->curve->block_count; other++)
          tie_blocks(a, block, b, other, ties);
    }
  }
  return ties;
}

/* Lowers heights, and no more than it must, until every tie holds. */
static void cut_down(double *heights, const GArray *ties) {
  for (bool changed = true, backwards = false; changed; backwards = !backwards) {
    changed = false;
    for (guint i = 0; i < ties->len; i++) {
      const Tie *tie = &g_array_index(ties, Tie, backwards ? ties->len - 1 - i : i);
      for (int end = 0; end < 2; end++) {
        double most = heights[tie->ends[!end]] + tie->rise;
        changed |= heights[tie->ends[end]] > most;
        heights[tie->ends[end]] = MIN(heights[tie->ends[end]], most);
      }
    }
  }
}

void cw_roads_settle(GPtrArray *imprints) {
  g_autoptr(GArray) roads = g_array_new(false, false, sizeof(Road));
  g_autoptr(GArray) cut = g_array_new(false, false, sizeof(double));
  g_autoptr(GArray) filled = g_array_new(false, false, sizeof(double));
  for (guint i = 0; i < imprints->len; i++) {
    const CwImprint *imprint = imprints->pdata[i];
    double grade = cw_value_get_number(imprint->values, CW_KEY_GRADE);
    Road road = {imprint, cut->len, cw_sine(grade) / cw_cosine(grade)};
    g_array_append_val(roads, road);
    for (size_t j = 0; j < imprint->curve->count; j++) {
      double depth = -imprint->curve->samples[j].y;
      g_array_append_val(cut, imprint->curve->samples[j].y);
      g_array_append_val(filled, depth);
    }
  }
  /* Only cutting keeps to the grade, and so does only filling; their mean does both by halves. */
  g_autoptr(GArray) ties = tie_roads(roads);
  cut_down((double *)cut->data, ties);
  cut_down((double *)filled->data, ties);
  for (guint i = 0; i < imprints->len; i++) {
    g_autoptr(CwImprint) wanted = imprints->pdata[i];
    CwImprint *road = imprints->pdata[i] = cw_imprint_copy(wanted);
    for (size_t j = 0, at = g_array_index(roads, Road, i).first; j < road->curve->count;
         j++, at++) {
      road->curve->samples[j].y =
          (g_array_index(cut, double, at) - g_array_index(filled, double, at)) / 2;
      road->stamp = cw_hash_number(road->stamp, road->curve->samples[j].y);
    }
  }
}
