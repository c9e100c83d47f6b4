#include "world/terrain_text.h"

#define WHITE_SPACE " \t\r\n"

/* Terrain is most of a large file, and printf would be most of the time that saving takes. This
 * writes backwards from `end`, and returns where it got to. */
static char *put_integer(char *end, int number) {
  unsigned rest = (unsigned)abs(number);
  do
    *--end = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0)
    *--end = '-';
  return end;
}

static void append_integer(GString *text, int number) {
  char digits[12];
  char *start = put_integer(digits + sizeof digits, number);
  g_string_append_len(text, start, digits + sizeof digits - start);
}

static char *put_heights(char *end, const CwGrid *grid, const int16_t *heights) {
  int corner = grid->corners - 1;
  while (corner > 0 && heights[corner] == heights[0])
    corner--;
  for (corner = corner > 0 ? grid->corners - 1 : 0; corner > 0; corner--) {
    end = put_integer(end, heights[corner]);
    *--end = ',';
  }
  return put_integer(end, heights[0]);
}

static void append_shape(GString *text, const CwGrid *grid, const CwSpan *span) {
  char shape[sizeof "-32768," * 2 * CW_MAX_CORNERS];
  char *start = put_heights(shape + sizeof shape, grid, span->top);
  *--start = ':';
  start = put_heights(start, grid, span->bottom);
  g_string_append_len(text, start, shape + sizeof shape - start);
}

static void append_name(GString *text, char separator, GQuark name) {
  g_string_append_c(text, separator);
  if (name)
    g_string_append_uri_escaped(text, g_quark_to_string(name), NULL, false);
}

static bool same_style(const CwSpan *a, const CwSpan *b) {
  return a->top_material == b->top_material && a->side_material == b->side_material &&
         a->area == b->area && a->orientation == b->orientation;
}

static void append_style(GString *text, const CwSpan *span) {
  append_name(text, '@', span->top_material);
  if (span->side_material != span->top_material || span->area || span->orientation)
    append_name(text, '/', span->side_material);
  if (span->area || span->orientation)
    append_name(text, '/', span->area);
  if (span->orientation) {
    g_string_append_c(text, '/');
    append_integer(text, (int)span->orientation);
  }
}

static void append_column(GString *text, const CwGrid *grid, CwColumn column, CwSpan *style) {
  for (int i = 0; i < column.count; i++) {
    if (i > 0)
      g_string_append_c(text, ';');
    append_shape(text, grid, &column.spans[i]);
    if (!same_style(style, &column.spans[i]))
      append_style(text, &column.spans[i]);
    *style = column.spans[i];
  }
}

void cw_row_format(GString *text, const CwGrid *grid, const CwChunk *chunk, CwCell first,
                   int last) {
  CwSpan style = {0};
  for (CwCell cell = first; cell.x <= last;) {
    if (cell.x > first.x)
      g_string_append_c(text, ' ');
    CwColumn column = cw_chunk_column(chunk, cell);
    bool stored = cw_chunk_stores(chunk, cell);
    int run = 1;
    for (cell.x++; cell.x <= last && stored == cw_chunk_stores(chunk, cell) &&
                   cw_column_equal(column, cw_chunk_column(chunk, cell));
         cell.x++)
      run++;
    if (run > 1) {
      append_integer(text, run);
      g_string_append_c(text, '*');
    }
    if (column.count == 0)
      g_string_append_c(text, stored ? '-' : '.');
    append_column(text, grid, column, &style);
  }
}

typedef struct {
  const char *at;
  const CwGrid *grid;
  CwSpan style;
} Scanner;

static bool accept(Scanner *scanner, char character) {
  bool found = *scanner->at == character;
  scanner->at += found;
  return found;
}

static bool expected(const Scanner *scanner, const char *what, GError **error) {
  g_autofree char *found = g_strndup(scanner->at, MIN(20, strcspn(scanner->at, WHITE_SPACE)));
  g_autofree char *valid = g_utf8_make_valid(found, -1);
  return cw_fail(error, CW_ERROR_INVALID, _("%s belongs where \"%s\" is"), what, valid);
}

static bool read_integer(Scanner *scanner, int low, int high, int *number) {
  const char *at = scanner->at + (*scanner->at == '-');
  if (!g_ascii_isdigit(*at))
    return false;
  for (*number = 0; g_ascii_isdigit(*at) && *number < 1000000; at++)
    *number = *number * 10 + (*at - '0');
  *number *= *scanner->at == '-' ? -1 : 1;
  if (*number < low || *number > high)
    return false;
  scanner->at = at;
  return true;
}

static bool read_heights(Scanner *scanner, int16_t *heights, GError **error) {
  int count = 0;
  do {
    int height = 0;
    if (!read_integer(scanner, INT16_MIN, INT16_MAX, &height))
      return expected(scanner, _("a height in 1/64 m, within the limit of 512 m,"), error);
    heights[count++] = (int16_t)height;
  } while (count < scanner->grid->corners && accept(scanner, ','));
  if (count > 1 && count < scanner->grid->corners)
    return expected(scanner, _("a height for each corner"), error);
  for (; count < scanner->grid->corners; count++)
    heights[count] = heights[0];
  return true;
}

static bool read_name(Scanner *scanner, GQuark *name, GError **error) {
  const char *end = scanner->at + strcspn(scanner->at, "/;" WHITE_SPACE);
  g_autofree char *text = g_uri_unescape_segment(scanner->at, end, NULL);
  if (!text || !g_utf8_validate(text, -1, NULL))
    return expected(scanner, _("a percent-encoded name"), error);
  *name = text[0] ? g_quark_from_string(text) : 0;
  scanner->at = end;
  return true;
}

static bool read_style(Scanner *scanner, GError **error) {
  CwSpan *style = &scanner->style;
  *style = (CwSpan){0};
  if (!read_name(scanner, &style->top_material, error))
    return false;
  style->side_material = style->top_material;
  if ((accept(scanner, '/') && !read_name(scanner, &style->side_material, error)) ||
      (accept(scanner, '/') && !read_name(scanner, &style->area, error)))
    return false;
  int orientation = 0;
  if (accept(scanner, '/') &&
      (!read_integer(scanner, 0, 15, &orientation) ||
       orientation % (int)CW_ORIENTATION_MIRRORED >= scanner->grid->corners))
    return expected(scanner, _("an orientation"), error);
  style->orientation = (uint32_t)orientation;
  return true;
}

static bool read_span(Scanner *scanner, CwSpan *span, GError **error) {
  CwSpan shape = {0};
  if (!read_heights(scanner, shape.bottom, error))
    return false;
  if (!accept(scanner, ':'))
    return expected(scanner, _("a colon and the span's top"), error);
  if (!read_heights(scanner, shape.top, error) ||
      (accept(scanner, '@') && !read_style(scanner, error)))
    return false;
  *span = scanner->style;
  memcpy(span->bottom, shape.bottom, sizeof shape.bottom);
  memcpy(span->top, shape.top, sizeof shape.top);
  return true;
}

/* A minus sign also begins a height. */
static bool accept_hole(Scanner *scanner) {
  return *scanner->at == '-' && !g_ascii_isdigit(scanner->at[1]) && accept(scanner, '-');
}

static bool read_column(Scanner *scanner, CwSpan spans[CW_MAX_SPANS], int *count, GError **error) {
  *count = 0;
  for (bool more = !accept(scanner, '.') && !accept_hole(scanner); more;
       more = accept(scanner, ';')) {
    if (*count == CW_MAX_SPANS)
      return cw_fail(error, CW_ERROR_LIMIT, _("a column would pass the limit of %d spans"),
                     CW_MAX_SPANS);
    if (!read_span(scanner, &spans[(*count)++], error))
      return false;
  }
  return *scanner->at == '\0' || g_ascii_isspace(*scanner->at) ||
         expected(scanner, _("a space"), error);
}

static int read_run(Scanner *scanner) {
  Scanner ahead = *scanner;
  int run = 1;
  if (!read_integer(&ahead, 1, INT_MAX, &run) || !accept(&ahead, '*'))
    return 1;
  scanner->at = ahead.at;
  return run;
}

/* Leaves `cell` at the one that it failed on. */
static bool read_cells(Scanner *scanner, CwTerrain *terrain, CwCell *cell, GError **error) {
  CwSpan spans[CW_MAX_SPANS];
  for (int room = CW_CHUNK_SIDE; *(scanner->at += strspn(scanner->at, WHITE_SPACE));) {
    CwColumn column = {spans, 0};
    int run = read_run(scanner);
    if (run > room)
      return cw_fail(error, CW_ERROR_INVALID, _("a row holds at most %d cells"), CW_CHUNK_SIDE);
    bool stored = *scanner->at != '.';
    if (!read_column(scanner, spans, &column.count, error))
      return false;
    for (room -= run; run > 0; run--, cell->x++) {
      if (stored && cw_terrain_stored_column(terrain, *cell, NULL))
        return cw_fail(error, CW_ERROR_INVALID, _("another row gives this cell too"));
      if (stored && !cw_terrain_store(terrain, *cell, column, error))
        return false;
    }
  }
  return true;
}

bool cw_row_parse(const char *text, CwTerrain *terrain, CwCell first, GError **error) {
  Scanner scanner = {text, &terrain->grid};
  CwCell cell = first;
  if (read_cells(&scanner, terrain, &cell, error))
    return true;
  g_prefix_error(error, _("cell %d,%d: "), cell.x, cell.z);
  return false;
}
