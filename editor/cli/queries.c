#include "cli/queries.h"

#include "base/file.h"
#include "base/text.h"

enum {
  COORDINATES = 6
};

typedef struct {
  const char *line; /* NULL if the file has no header */
  char separator;   /* a space stands for any white space */
  guint width;
  guint columns[COORDINATES]; /* of the start's x, y and z, then the goal's */
} Header;

static bool matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

/* Without their quotes and the white space round them. */
static GPtrArray *split_cells(const char *line, char separator) {
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
  const char *separators = separator == ' ' ? " \t\r" : (char[]){separator, 0};
  for (const char *at = line; *at; at += *at != '\0') {
    GString *cell = g_string_new(NULL);
    for (bool quoted = false; *at && (quoted || !strchr(separators, *at)); at++)
      if (*at == '"')
        quoted = !quoted;
      else
        g_string_append_c(cell, *at);
    g_autofree char *text = g_strstrip(g_string_free(cell, false));
    if (*text || separator != ' ')
      g_ptr_array_add(cells, g_steal_pointer(&text));
  }
  return cells;
}

/* Parts a name such as "x0", "sx", "Start X (m)" or "x_goal" into its axis and the name of its
 * point. NULL if it is not a coordinate's. */
static char *point_named(const char *column, int *axis) {
  static const char pattern[] = "^(?|([xyz])(?|[\\W_]+(\\w+)|(\\d+|start|from|goal|end|to))"
                                "|(?=.*([xyz]))(\\w+[\\W_]+|[a-z]\\d?|start|from|source|src|goal|"
                                "end|to|target|dest|dst)[xyz])"
                                "(?:[\\s_]*[[(]?m[])]?)?$";
  g_autofree char *lower = g_utf8_strdown(column, -1);
  g_auto(GStrv) parts = g_regex_split_simple(pattern, lower, 0, 0);
  if (g_strv_length(parts) < 3)
    return NULL;
  *axis = parts[1][0] - 'x';
  return g_strstrip(g_strdelimit(g_strdup(parts[2]), "_.-", ' '));
}

/* Below 0 for the name of a start, and above for that of a goal. */
static double lateness(const char *point) {
  if (matches("\\b(s|a|start|from|source|src|origin|begin)\\b", point))
    return -1;
  if (matches("\\b(g|e|b|t|goal|end|to|target|dest|destination|dst)\\b", point))
    return INFINITY;
  return g_ascii_strtod(point + strcspn(point, "0123456789"), NULL);
}

/* True if the cells name each coordinate of two points once. Other columns are passed over. */
static bool find_columns(const GPtrArray *cells, Header *header) {
  g_autoptr(GPtrArray) points = g_ptr_array_new_with_free_func(g_free);
  unsigned found = 0;
  for (guint i = 0; i < cells->len; i++) {
    int axis = 0;
    guint which = points->len;
    g_autofree char *point = point_named(cells->pdata[i], &axis);
    if (!point)
      continue;
    if (!g_ptr_array_find_with_equal_func(points, point, g_str_equal, &which))
      g_ptr_array_add(points, g_steal_pointer(&point));
    guint coordinate = 3 * which + (guint)axis;
    if (coordinate >= COORDINATES || found & 1U << coordinate)
      return false;
    found |= 1U << coordinate;
    header->columns[coordinate] = i;
  }
  if (found != (1U << COORDINATES) - 1)
    return false;
  Header as_found = *header;
  for (int i = 0; lateness(points->pdata[0]) > lateness(points->pdata[1]) && i < COORDINATES; i++)
    header->columns[i] = as_found.columns[(i + 3) % COORDINATES];
  return true;
}

static bool read_header(const char *line, Header *header) {
  for (const char *separator = ",;\t| "; *separator; separator++) {
    g_autoptr(GPtrArray) cells = split_cells(line, *separator);
    Header found = {line, *separator, cells->len};
    if (find_columns(cells, &found)) {
      *header = found;
      return true;
    }
  }
  return false;
}

static bool read_row(const Header *header, const char *line, double *numbers, GError **error) {
  g_autoptr(GPtrArray) cells = split_cells(line, header->separator);
  for (guint i = header->width; i < cells->len; i++)
    if (*(const char *)cells->pdata[i])
      return cw_fail(error, CW_ERROR_INVALID, _("the row has more cells than the header's %u"),
                     header->width);
  for (int i = 0; i < COORDINATES; i++) {
    const char *cell = header->columns[i] < cells->len ? cells->pdata[header->columns[i]] : "";
    g_autofree char *pointed = g_strdup(cell);
    /* Between commas, "1,250" is as likely to be 1250 as 1.25. */
    if (header->separator != ',' || !matches(",\\d{3}$", cell))
      g_strdelimit(pointed, ",", '.');
    if (!cw_parse_number(pointed, &numbers[i]))
      return cw_fail(error, CW_ERROR_INVALID,
                     _("column %u must be a number such as 2.5, not \"%s\""),
                     header->columns[i] + 1, cell);
  }
  return true;
}

static bool read_six(const char *line, double *numbers, GError **error) {
  g_autofree char *plain = g_strstrip(g_strdelimit(g_strdup(line), ";\"", ' '));
  /* Where spaces part six numbers, a comma within one can only be a decimal comma. */
  if (matches("^(?:[^\\s,]+(?:,\\d[^\\s,]*)?(?:\\s+|$)){6}$", plain))
    g_strdelimit(plain, ",", '.');
  g_autoptr(GArray) all = cw_parse_numbers(plain);
  if (!all || all->len != COORDINATES)
    return cw_fail(error, CW_ERROR_INVALID,
                   _("expected six numbers, the start's x, y and z and then the goal's, or a "
                     "header such as x0,y0,z0,x1,y1,z1"));
  memcpy(numbers, all->data, COORDINATES * sizeof(double));
  return true;
}

/* Gives the index of the first line after the header, if one comes before any query. */
static int find_header(char **lines, Header *header) {
  double numbers[COORDINATES];
  for (int i = 0; lines[i] && !read_six(lines[i], numbers, NULL); i++)
    if (read_header(lines[i], header))
      return i + 1;
  return 0;
}

/* A spreadsheet's errors look like comments, and so may a cell of a table, such as "Door #2". */
static void cut_comment(char *line, const Header *header) {
  bool is_table = header->line && header->separator != ' ';
  char *mark = strchr(line, '#');
  if (mark && !matches("(?-i)^\"?#(N/A|[A-Z/0]+[!?])", line) &&
      !(is_table && line[strspn(line, " \t")] != '#' && strchr(mark, header->separator)))
    *mark = '\0';
}

bool cw_queries_load(const char *path, GArray *queries, GError **error) {
  g_autofree char *text = cw_file_read_text(path, NULL, error);
  if (!text)
    return false;
  g_auto(GStrv) lines = g_strsplit_set(text, strchr(text, '\n') ? "\n" : "\r", -1);
  g_auto(GStrv) bare = g_strdupv(lines);
  Header header = {0};
  for (int i = 0; bare[i]; i++)
    cut_comment(bare[i], &header);
  for (int i = find_header(bare, &header); lines[i]; i++) {
    char *line = lines[i];
    cut_comment(line, &header);
    if (!line[strspn(line, ",;\" \t\r")] || g_strcmp0(line, header.line) == 0)
      continue;
    double n[COORDINATES];
    if (!(header.line ? read_row(&header, line, n, error) : read_six(line, n, error))) {
      g_prefix_error(error, "%s:%d: ", path, i + 1);
      return false;
    }
    CwQuery query = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    g_array_append_val(queries, query);
  }
  return queries->len > 0 ||
         cw_fail(error, CW_ERROR_INVALID, _("%s: the file has no queries"), path);
}
