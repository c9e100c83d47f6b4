#include "formats/cover_file.h"

/* To the nearest thousandth, whatever the locale. */
static void append_number(GString *text, double number, const char *after) {
  long long thousandths = llround(fabs(number) * 1000);
  g_string_append_printf(text, "%s%lld.%03lld%s", number < 0 && thousandths ? "-" : "",
                         thousandths / 1000, thousandths % 1000, after);
}

GBytes *cw_cover_format(const GArray *points) {

  GString *text = g_string_new("[");
  for (guint i = 0; i < points->len; i++) {
    const CwCoverPoint *point = &g_array_index(points, CwCoverPoint, i);
    g_string_append(text, i ? ",\n{\"at\": [" : "\n{\"at\": [");
    append_number(text, point->at.x, ", ");
    append_number(text, point->at.y, ", ");
    append_number(text, point->at.z, "], \"facing\": [");
    append_number(text, point->facing.x, ", 0, ");
    append_number(text, point->facing.z, "], \"height\": ");
    g_string_append_printf(text, "\"%s\", \"peek\": \"%s\"}", point->is_high ? "high" : "low",
                           cw_cover_peek_name(point));
  }
  return g_string_free_to_bytes(g_string_append(text, "\n]\n"));
}
