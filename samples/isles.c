/* A generated world of 10 km, with a village, and a jetty built by hand. */
#include "builder.h"

#include "edit/operation.h"
#include "formats/level_file.h"

static const char operations[] =
    "{'op':'world', 'preset':'isles', 'seed':1, 'size':10000, "
    "'region':[-90,-90,90,90], 'scenery':true}\n"
    "{'op':'place', 'type':'feature', 'pattern':'road', 'name':'Bridge', 'at':[27,0,27], "
    "'points':[[22,0,48],[40,0,88]]}\n"
    "{'op':'place', 'type':'feature', 'pattern':'wall', 'at':[-42,0,-8], "
    "'points':[[-44,0,10],[-38,0,30]]}\n"
    "{'op':'fill', 'rect':[-6,42,-3,58], 'bottom':1, 'top':1.25, 'material':'planks'}\n"
    "{'op':'place', 'type':'prop', 'model':'boat', 'at':[0,0,55], 'yaw':10}\n"
    "{'op':'place', 'type':'prop', 'model':'lighthouse', 'at':[-54,3,38]}\n"
    "{'op':'place', 'type':'prop', 'model':'boulder', 'at':[-30.15,11.7,0.66]}\n"
    "{'op':'drop', 'ids':[14]}\n"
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
