/* A generated world of 10 km, with a harbour village, and a beacon and a jetty added by hand. */
#include "builder.h"

#include "document/operation.h"
#include "formats/level_file.h"

static const char operations[] = "{'op':'world', 'preset':'isles', 'seed':1, 'size':10000, "
                                 "'region':[-90,-90,90,90], 'scenery':true}\n"
                                 "{'op':'settings', 'title':'Isles'}\n";

CwLevel *isles_new(const CwAssetLoader *loader) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_HEX, 0.75), loader);
  g_autofree char *lines = g_strdelimit(g_strdup(operations), "'", '"');
  g_autoptr(GError) error = NULL;
  size_t applied = 0;
  if (!cw_edit_apply_lines(&(CwEdit){level}, lines, "isles", &applied, &error))
    g_error("%s", error->message);
  return level;
}
