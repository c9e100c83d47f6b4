#include "charts/spread_sheet.h"

#define GAP 16.0
#define HEADING 26.0
#define CAPTION 80.0
#define CURVES_FRACTION 0.34
#define HEAT_CELL 9.0 /* pixels */

void cw_sheet_clear(CwSheet *sheet) {
  for (int i = 0; i < 2; i++)
    g_clear_pointer(&sheet->spreads[i], cw_spread_free);
}

static CwBodyRules target_of(const CwCatalog *catalog, const char *type) {
  CwBodyRules target = cw_body_rules(catalog, "default");
  const CwValue *npc = type ? cw_catalog_find(catalog, "npc", type) : NULL;
  const CwValue *agent = cw_catalog_find(catalog, "agent", cw_value_get_text(npc, CW_KEY_AGENT));
  if (!npc)
    return target;
  target.health = cw_value_get_number(npc, CW_KEY_HEALTH);
  target.radius =
      cw_value_get_number(cw_value_get_number(npc, CW_KEY_RADIUS) > 0 ? npc : agent, CW_KEY_RADIUS);
  target.height =
      cw_value_get_number(cw_value_get_number(npc, CW_KEY_HEIGHT) > 0 ? npc : agent, CW_KEY_HEIGHT);
  return target;
}

bool cw_sheet_load(CwSheet *sheet, const CwCatalog *catalog, const char *weapon, const char *other,
                   double pitch, GError **error) {
  const char *names[] = {weapon, other};
  CwBodyRules target = target_of(catalog, sheet->npc);
  cw_sheet_clear(sheet);
  sheet->horizon = 0;
  for (int i = 0; i < 2 && names[i] && (i == 0 || *names[i]); i++) {
    CwWeapon read;
    if (!cw_weapon_find(&read, catalog, names[i], error))
      return false;
    sheet->spreads[i] = cw_spread_new(&read, sheet->is_alt && (i == 0 || read.has_on_alt_fire),
                                      &target, pitch, error);
    if (!sheet->spreads[i])
      return false;
    /* Beside a rifle's range, a shotgun's whole curve would be one pixel wide. */
    double horizon = cw_spread_horizon(sheet->spreads[i]);
    sheet->horizon =
        i == 0 ? horizon : MIN(MAX(horizon, sheet->horizon), 2.5 * MIN(horizon, sheet->horizon));
  }
  for (int i = 0; i < cw_sheet_count(sheet); i++)
    for (int point = 0; point < CW_CURVE_POINTS; point++)
      sheet->curves[i][point] = cw_spread_at(sheet->spreads[i], cw_sheet_distance(sheet, point));
  return true;
}

/* Where a target's centre is drawn, and how large. Both weapons have the same scale. */
typedef struct {
  CwRect area;
  double x, y, pixels_a_metre;
} Board;

static Board board_in(const CwSheet *sheet, CwRect area) {
  Board board = {{area.x, area.y + HEADING, area.width, MAX(area.height - HEADING - CAPTION, 1)}};
  double across = 0, up = 0;
  for (int i = 0; i < cw_sheet_count(sheet); i++) {
    const CwSpread *spread = sheet->spreads[i];
    across = MAX(across, MAX(spread->target.radius,
                             sheet->distance * tan(cw_radians(spread->weapon.spread_yaw))));
    up = MAX(up, MAX(spread->target.height / 2,
                     sheet->distance * tan(cw_radians(spread->weapon.spread_pitch))));
  }
  board.x = area.x + area.width / 2;
  board.y = board.area.y + board.area.height / 2;
  board.pixels_a_metre = MIN(board.area.width / across, board.area.height / up) / 2.3;
  return board;
}

static void draw_grid(CwInk ink, const Board *board) {
  CwRect area = board->area;
  double metres = cw_round_step(36 / board->pixels_a_metre), step = metres * board->pixels_a_metre;
  uint32_t text = cw_ink_text(ink);
  cw_ink_fill(ink, text | 0x0a, area);
  for (int i = -(int)(area.width / 2 / step); i * step <= area.width / 2; i++)
    cw_ink_line(ink, text | (i ? 0x12 : 0x30), board->x + i * step, area.y, board->x + i * step,
                area.y + area.height);
  for (int i = -(int)(area.height / 2 / step); i * step <= area.height / 2; i++)
    cw_ink_line(ink, text | (i ? 0x12 : 0x30), area.x, board->y + i * step, area.x + area.width,
                board->y + i * step);
  cw_ink_print(ink, area.x + 6, area.y + area.height - 11, (CwLettering){text | 0x99, 11},
               _("Squares of %g m"), metres);
}

/* A person, in the outline of the cylinder that pellets really meet. */
static void draw_person(CwInk ink, const Board *board, const CwSpread *spread) {
  static const double half[][2] = {{0.17, 0.66},  {0.62, 0.61}, {0.74, 0.52}, {0.9, -0.1},
                                   {0.68, -0.12}, {0.5, 0.36},  {0.44, 0.1},  {0.5, -0.12},
                                   {0.44, -1},    {0.13, -1},   {0.02, -0.16}};
  const int count = G_N_ELEMENTS(half);
  cairo_t *cairo = ink.cairo;
  double radius = spread->target.radius * board->pixels_a_metre;
  double tall =
      MAX(spread->target.height / 2 * cw_cosine(spread->pitch) * board->pixels_a_metre, 0.01);
  for (int i = 0; i < 2 * count; i++) {
    const double *point = half[i < count ? i : 2 * count - 1 - i];
    cairo_line_to(cairo, board->x + (i < count ? 1 : -1) * point[0] * radius,
                  board->y - point[1] * tall);
  }
  cairo_new_sub_path(cairo);
  for (int angle = 0; angle < 360; angle += 15)
    cairo_line_to(cairo, board->x + 0.29 * radius * cw_cosine(angle),
                  board->y - tall * (0.84 + 0.155 * cw_sine(angle)));
  cw_ink_color(ink, cw_ink_text(ink) | 0x38);
  cairo_fill(cairo);
  double cap = radius * fabs(cw_sine(spread->pitch));
  for (int end = -1; end <= 1; end += 2)
    for (int angle = 0; angle <= 180; angle += 15)
      cairo_line_to(cairo, board->x + end * radius * cw_cosine(angle),
                    board->y + end * (tall + cap * cw_sine(angle)));
  cairo_close_path(cairo);
  cairo_set_line_width(cairo, 1);
  cairo_set_dash(cairo, (double[]){4, 3}, 2, 0);
  cw_ink_color(ink, cw_ink_text(ink) | 0x90);
  cairo_stroke(cairo);
  cairo_set_dash(cairo, NULL, 0, 0);
}

/* Hits are filled and misses hollow; the more damage, the larger. */
static void draw_pellets(const CwSheet *sheet, CwInk ink, const Board *board, int which) {
  const CwSpread *spread = sheet->spreads[which];
  for (int i = 0; i < spread->patterns[sheet->index].count; i++) {
    CwLanding landing = cw_spread_landing(spread, sheet->index, i, sheet->distance);
    double fraction =
        landing.pellet.damage / MAX(spread->weapon.damage * spread->weapon.damage_steps, 1e-9);
    cairo_arc(ink.cairo, board->x + landing.right * board->pixels_a_metre,
              board->y - landing.up * board->pixels_a_metre, 2 + 3 * fraction, 0, 2 * G_PI);
    cw_ink_color(ink, cw_ink_series(ink, which) | 0xff);
    cairo_set_line_width(ink.cairo, 1.4);
    (landing.hits ? cairo_fill : cairo_stroke)(ink.cairo);
  }
}

static void draw_heat(const CwSheet *sheet, CwInk ink, const Board *board, int which) {
  const CwSpread *spread = sheet->spreads[which];
  CwRect area = board->area;
  int columns = (int)(area.width / HEAT_CELL) + 1, rows = (int)(area.height / HEAT_CELL) + 1,
      most = 1;
  g_autofree int *counts = g_new0(int, (size_t)columns *rows);
  /* The pellets of the first pattern run on into those of all the others. */
  for (int i = 0; i < spread->count; i++) {
    CwLanding landing = cw_spread_landing(spread, 0, i, sheet->distance);
    double x = (area.width / 2 + landing.right * board->pixels_a_metre) / HEAT_CELL,
           y = (area.height / 2 - landing.up * board->pixels_a_metre) / HEAT_CELL;
    if (x < 0 || x >= columns || y < 0 || y >= rows)
      continue;
    int count = ++counts[(int)y * columns + (int)x];
    most = MAX(most, count);
  }
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      int count = counts[row * columns + column];
      if (count > 0)
        cw_ink_fill(ink, cw_ink_series(ink, which) | (uint32_t)(40 + 215 * count / most),
                    (CwRect){round(area.x) + column * HEAT_CELL, round(area.y) + row * HEAT_CELL,
                             HEAT_CELL, HEAT_CELL});
    }
}

static void draw_caption(const CwSheet *sheet, CwInk ink, const CwSpread *spread, CwRect area) {
  CwSpreadResult result = cw_spread_at(spread, sheet->distance);
  CwLettering plain = {cw_ink_text(ink) | 0xe6, 12.5, .room = area.width},
              note = {cw_ink_text(ink) | 0xa0, 12, .room = area.width};
  double y = area.y + area.height - CAPTION + 14, dealt = 0;
  int hits = 0, cycle = cw_spread_cycle(spread);
  for (int i = 0; i < spread->patterns[sheet->index].count; i++) {
    CwLanding landing = cw_spread_landing(spread, sheet->index, i, sheet->distance);
    hits += landing.hits;
    dealt += landing.dealt;
  }
  if (sheet->heat)
    cw_ink_print(ink, area.x, y, plain, _("All 256 patterns: from %.4g to %.4g damage"),
                 result.damage.least, result.damage.most);
  else
    cw_ink_print(ink, area.x, y, plain, _("Pattern %d: %d of %d hit, for %.4g damage"),
                 sheet->index, hits, spread->patterns[sheet->index].count, dealt);
  if (isfinite(result.shots_to_kill.mean))
    cw_ink_print(ink, area.x, y + 18, plain, _("Mean: %.0f%% hit, %.1f damage, %.2f shots to kill"),
                 100 * result.on_target, result.damage.mean, result.shots_to_kill.mean);
  else
    cw_ink_print(ink, area.x, y + 18, plain, _("Mean: %.0f%% hit, %.1f damage; it may never kill"),
                 100 * result.on_target, result.damage.mean);
  if (isfinite(result.seconds_to_kill.mean))
    cw_ink_print(ink, area.x, y + 36, plain, _("%.0f damage a second, %.2f s to kill"),
                 result.per_second, result.seconds_to_kill.mean);
  else
    cw_ink_print(ink, area.x, y + 36, plain, _("%.0f damage a second"), result.per_second);
  if (cw_spread_repeats_soon(spread))
    cw_ink_print(ink, area.x, y + 54,
                 (CwLettering){ink.dark ? 0xf8e45cff : 0xc01c28ff, 12, 0, true, area.width},
                 _("Short cycle: repeated fire shows only %d of 256"), cycle);
  else
    cw_ink_print(ink, area.x, y + 54, note, _("Repeated fire goes through %d of the patterns"),
                 cycle);
}

void cw_sheet_draw_target(const CwSheet *sheet, CwInk ink, int which, CwRect area) {
  const CwSpread *spread = sheet->spreads[which];
  Board board = board_in(sheet, area);
  g_autofree char *name = cw_readable_name(spread->weapon.name);
  cw_ink_print(
      ink, area.x, area.y + 11,
      (CwLettering){cw_ink_series(ink, which) | 0xff, 15, 0, true, MAX(area.width - 110, 1)}, "%s",
      name);
  cw_ink_print(ink, area.x + area.width, area.y + 12, (CwLettering){cw_ink_text(ink) | 0xa0, 12, 1},
               _("%g m, pitch %g°"), sheet->distance, spread->pitch);
  cairo_save(ink.cairo);
  cairo_rectangle(ink.cairo, board.area.x, board.area.y, board.area.width, board.area.height);
  cairo_clip(ink.cairo);
  draw_grid(ink, &board);
  draw_person(ink, &board, spread);
  (sheet->heat ? draw_heat : draw_pellets)(sheet, ink, &board, which);
  cairo_restore(ink.cairo);
  draw_caption(sheet, ink, spread, area);
}

static CwRect target_area(const CwSheet *sheet, int which, double width, double height) {
  int count = MAX(cw_sheet_count(sheet), 1);
  double each = floor((width - GAP) / count);
  return (CwRect){GAP + which * each, GAP / 2, MAX(each - GAP, 1),
                  floor(height * (1 - CURVES_FRACTION)) - GAP / 2};
}

void cw_sheet_draw(const CwSheet *sheet, CwInk ink, double width, double height) {
  for (int i = 0; i < cw_sheet_count(sheet); i++)
    cw_sheet_draw_target(sheet, ink, i, target_area(sheet, i, width, height));
  if (cw_sheet_count(sheet) > 0)
    cw_sheet_draw_curves(sheet, ink,
                         (CwRect){GAP, height * (1 - CURVES_FRACTION) + GAP / 4, width - 2 * GAP,
                                  height * CURVES_FRACTION - GAP / 2});
}

bool cw_sheet_angles_at(const CwSheet *sheet, double width, double height, double x, double y,
                        CwPellet *pellet) {
  if (cw_sheet_count(sheet) == 0)
    return false;
  const CwSpread *spread = sheet->spreads[0];
  Board board = board_in(sheet, target_area(sheet, 0, width, height));
  CwVec3 way = {(x - board.x) / board.pixels_a_metre, (board.y - y) / board.pixels_a_metre,
                -sheet->distance};
  double pitch = spread->weapon.muzzle_frame ? 0 : spread->pitch;
  CwTransform muzzle = cw_transform_make(cw_vec3(0, 0, 0), 0, pitch, 0, cw_vec3(1, 1, 1));
  way = cw_transform_vector(&muzzle, way);
  *pellet = (CwPellet){0, cw_yaw_of(way), cw_arctangent(way.y, hypot(way.x, way.z)) - pitch};
  return fabs(x - board.x) <= board.area.width / 2 && fabs(y - board.y) <= board.area.height / 2;
}
