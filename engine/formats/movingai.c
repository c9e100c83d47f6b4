#include "formats/movingai.h"

#include "base/file.h"
#include "formats/level_file.h"

#include <string.h>

#define BEDROCK (-1.0)
#define WALL_HEIGHT 3.0
#define WATER_DEPTH 0.375

typedef struct {
  const char *symbols, *material;
  double top;
} Ground;

static const Ground grounds[] = {
    {".G", "grass", 0},           {"S", "dirt", 0},           {"W", "sand", -WATER_DEPTH},
    {"@O", "stone", WALL_HEIGHT}, {"T", "wood", WALL_HEIGHT},
};

typedef struct {
  char *rest;
  int line; /* the one that was read last */
  int width, height;
} Reader;

/* Without white space round it; NULL at the end of the file. */
static char *cut_line(Reader *reader) {
  char *line = reader->rest;
  reader->line++;
  if (!*line)
    return NULL;
  char *end = line + strcspn(line, "\r\n");
  reader->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
  *end = '\0';
  return g_strstrip(line);
}

/* Passes over blank lines and comments. A row has no spaces, so it is never taken for one. */
static char *next_line(Reader *reader) {
  char *line = cut_line(reader);
  while (line && (!*line || (strchr("#/", *line) && strchr(line, ' '))))
    line = cut_line(reader);
  return line;
}

/* What follows `word` and white space, or NULL if the line begins otherwise. */
static const char *after_word(char *line, const char *word) {
  size_t length = strlen(word);
  return g_ascii_strncasecmp(line, word, length) == 0 && g_ascii_isspace(line[length])
             ? g_strchug(line + length)
             : NULL;
}

static bool read_size(const char *text, int *size, GError **error) {
  gint64 number = 0;
  if (!g_ascii_string_to_signed(text, 10, 1, CW_MAX_CELL_INDEX, &number, NULL))
    return cw_fail(error, CW_ERROR_INVALID, _("the size must be a whole number from 1 to %d"),
                   CW_MAX_CELL_INDEX);
  *size = (int)number;
  return true;
}

static bool read_header(Reader *reader, GError **error) {
  char *line = next_line(reader);
  if (!line || !after_word(line, "type"))
    return cw_fail(error, CW_ERROR_INVALID,
                   line ? _("this is not a Moving AI map, which begins with \"type octile\"")
                        : _("the file is empty"));
  while ((line = next_line(reader)) && g_ascii_strcasecmp(line, "map") != 0) {
    const char *width = after_word(line, "width"), *height = after_word(line, "height");
    if (!width && !height)
      return cw_fail(error, CW_ERROR_INVALID, _("\"height\", \"width\" or \"map\" should be here"));
    if ((width && !read_size(width, &reader->width, error)) ||
        (height && !read_size(height, &reader->height, error)))
      return false;
  }
  if (!line || !reader->width || !reader->height)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("the header must give a height and a width, and end with \"map\""));
  if ((int64_t)reader->width * reader->height > CW_MAX_CELLS)
    return cw_fail(error, CW_ERROR_LIMIT,
                   _("%d by %d is more than the %d cells that a level can hold"), reader->width,
                   reader->height, CW_MAX_CELLS);
  return true;
}

static bool set_cell(CwTerrain *terrain, CwCell cell, char symbol, GError **error) {
  const Ground *ground = grounds, *end = grounds + G_N_ELEMENTS(grounds);
  while (ground < end && !strchr(ground->symbols, symbol))
    ground++;
  if (ground == end)
    return cw_fail(error, CW_ERROR_INVALID, _("character %d is none of . G S W @ O T"), cell.x + 1);
  CwSpan spans[2] = {cw_span_flat(&terrain->grid, cw_units(BEDROCK), cw_units(ground->top),
                                  g_quark_from_static_string(ground->material))};
  if (ground->top > 0)
    spans[0].area = g_quark_from_static_string("blocked");
  if (ground->top < 0)
    spans[1] =
        cw_span_flat(&terrain->grid, cw_units(ground->top), 0, g_quark_from_static_string("water"));
  return cw_terrain_set_column(terrain, cell, (CwColumn){spans, ground->top < 0 ? 2 : 1}, error);
}

static bool read_rows(Reader *reader, CwTerrain *terrain, GError **error) {
  for (int row = 0; row < reader->height; row++) {
    const char *line = next_line(reader);
    if (!line)
      return cw_fail(error, CW_ERROR_INVALID, _("the file is cut short: it has %d of its %d rows"),
                     row, reader->height);
    if (g_utf8_strlen(line, -1) != reader->width)
      return cw_fail(error, CW_ERROR_INVALID, _("this row has %ld cells, but the width is %d"),
                     g_utf8_strlen(line, -1), reader->width);
    for (int column = 0; column < reader->width; column++)
      if (!set_cell(terrain, (CwCell){column, row}, line[column], error))
        return false;
  }
  return !next_line(reader) ||
         cw_fail(error, CW_ERROR_INVALID, _("there are more rows than the height of %d"),
                 reader->height);
}

CwLevel *cw_movingai_load(const char *path, double cell_size, const CwAssetLoader *loader,
                          GError **error) {
  CwGrid grid;
  g_autofree char *text = cw_grid_parse("square", cell_size, &grid, error)
                              ? cw_file_read_text(path, NULL, error)
                              : NULL;
  if (!text)
    return NULL;
  g_autoptr(CwLevel) level = cw_level_create(grid, loader);
  Reader reader = {text};
  if (read_header(&reader, error) && read_rows(&reader, &level->terrain, error))
    return g_steal_pointer(&level);
  g_prefix_error(error, "%s:%d: ", path, reader.line);
  return NULL;
}
