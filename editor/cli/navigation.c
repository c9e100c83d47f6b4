#include "cli/navigation.h"

#include "base/file.h"
#include "document/formats.h"
#include "formats/navmesh_file.h"
#include "formats/package.h"
#include "import/import.h"
#include "nav/diagnose/warnings.h"

CwLevel *cw_call_open_map(CwCall *call, const char *path, GError **error) {
  if (cw_path_has_extension(path, ".navmesh"))
    return cw_fail_null(error, CW_ERROR_INVALID,
                        _("%s: this needs the level, which a navmesh doesn't hold"), path);
  return cw_call_open(call, path, NULL, error);
}

CwLevel *cw_call_open_level(CwCall *call, GError **error) {
  return cw_call_open_map(call, call->operands->pdata[0], error);
}

CwNavmesh *cw_call_bake(CwCall *call, const CwLevel *level, GError **error) {
  CwBakeOptions options = {.threads = (int)cw_value_get_number(call->flags, CW_KEY_THREADS),
                           .progress = call->progress};
  CwNavmesh *navmesh =
      cw_navmesh_bake(level, cw_value_get_text(call->flags, CW_KEY_AGENT), &options, error);
  if (navmesh)
    cw_navmesh_add_warnings(navmesh, call->warnings);
  else
    g_prefix_error(error, "%s: ", (const char *)call->operands->pdata[0]);
  return navmesh;
}

static CwNavmesh *take_from_package(const char *path, const char *agent, GError **error) {
  g_autoptr(CwPackage) package = cw_package_load(path, &cw_import_loader, error);
  CwNavmesh *navmesh = package ? cw_package_take_navmesh(package, agent, error) : NULL;
  if (package && !navmesh)
    g_prefix_error(error, "%s: ", path);
  return navmesh;
}

CwNavmesh *cw_call_open_navmesh(CwCall *call, GError **error) {
  const char *path = call->operands->pdata[0];
  if (cw_path_has_extension(path, ".navmesh"))
    return cw_navmesh_load(path, error);
  if (cw_path_has_extension(path, ".cwmap"))
    return take_from_package(path, cw_value_get_text(call->flags, CW_KEY_AGENT), error);
  g_autoptr(CwLevel) level = cw_call_open_level(call, error);
  return level ? cw_call_bake(call, level, error) : NULL;
}

void cw_call_describe_navmesh(CwCall *call, CwNavmesh *navmesh) {
  CwNavmeshStats stats = cw_navmesh_stats(navmesh);
  cw_value_set_text(call->result, "agent", cw_navmesh_agent(navmesh)->name);
  cw_value_set_number(call->result, "tiles", (double)stats.tiles);
  cw_value_set_number(call->result, "polygons", (double)stats.polygons);
  cw_value_set_number(call->result, "area", round(stats.area * 1000) / 1000);
  cw_value_set_number(call->result, "islands", (double)stats.islands);
  cw_value_set_number(call->result, "links", (double)stats.links);
  g_string_append_printf(call->text,
                         _("Agent     %s\nTiles     %zu\nPolygons  %zu\nArea      %.1f m²\nIslands "
                           "  %zu\nLinks     %zu\n"),
                         cw_navmesh_agent(navmesh)->name, stats.tiles, stats.polygons, stats.area,
                         stats.islands, stats.links);
}
