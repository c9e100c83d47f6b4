#include "formats/git_markers.h"

#include "merge/merge.h"

#define MARKER_LENGTH 7

/* In the order of their markers. */
typedef enum {
  OURS,
  BASE,
  THEIRS,
  COMMON,
} Section;

static bool is_marker(const char *line, Section section) {
  const char sign[] = {"<|=>"[section], '\0'};
  return strspn(line, sign) == MARKER_LENGTH && strchr(" \r\n", line[MARKER_LENGTH]);
}

static Section next_section(Section section, const char *line) {
  if (section == OURS && is_marker(line, THEIRS))
    return THEIRS;
  Section next = (section + 1) % (COMMON + 1);
  return is_marker(line, next) ? next : section;
}

/* Counts the times that each section begins. `texts` may be NULL. Each gets blank lines for those
 * that it lacks, so that errors name the right line. */
static void split(const char *text, GString *const *texts, size_t begun[COMMON + 1]) {
  Section section = COMMON;
  for (const char *line = text; *line;) {
    size_t length = strcspn(line, "\n");
    Section next = next_section(section, line);
    begun[next] += next != section;
    for (Section each = 0; texts && each < COMMON; each++) {
      if (next == section && (section == COMMON || section == each))
        g_string_append_len(texts[each], line, (gssize)length);
      g_string_append_c(texts[each], '\n');
    }
    section = next;
    line += length + (line[length] != '\0');
  }
}

bool cw_has_git_markers(const char *text) {
  size_t begun[COMMON + 1] = {0};
  split(text, NULL, begun);
  return begun[COMMON] > 0 && begun[COMMON] == begun[OURS];
}

/* XML allows nothing before its declaration, not even a blank line. */
static GBytes *finish(GString *text) {
  const char *first = text->str + strspn(text->str, "\n");
  if (g_str_has_prefix(first, "<?xml"))
    g_string_erase(text, 0, first - text->str);
  return g_string_free_to_bytes(text);
}

CwLevel *cw_merge_marked(const char *text, const char *path, CwVersionParser parse,
                         const void *data, GPtrArray *notes, GError **error) {
  GString *texts[COMMON] = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
  size_t begun[COMMON + 1] = {0};
  split(text, texts, begun);
  g_autoptr(GBytes) our = finish(texts[OURS]), their = finish(texts[THEIRS]),
                    old = finish(texts[BASE]);
  g_autoptr(CwLevel) ours = parse(our, path, data, error);
  g_autoptr(CwLevel) theirs = ours ? parse(their, path, data, error) : NULL;
  /* Lines that git merged round the old ones may not fit them. */
  g_autoptr(CwLevel) base =
      theirs && begun[BASE] == begun[OURS] ? parse(old, path, data, NULL) : NULL;
  CwLevel *merged = theirs ? cw_level_merge(base, ours, theirs, notes, error) : NULL;
  if (theirs && !merged)
    g_prefix_error(error, "%s: ", path);
  return merged;
}
