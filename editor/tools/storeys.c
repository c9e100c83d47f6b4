#include "tools/storeys.h"

#include "edit/ops/ops.h"
#include "gen/building.h"

#define USUAL_HEIGHT 3.0

static const CwLevel *level_of(CwWorkbench *workbench) {
  return cw_document_level(workbench->document);
}

double cw_storey_elevation(const CwLevel *level, const char *name) {
  return cw_value_get_number(cw_catalog_find(level->catalog, "storey", name), CW_KEY_ELEVATION);
}

static int lowest_first(const void *a, const void *b, void *level) {
  double first = cw_storey_elevation(level, *(const char *const *)a),
         second = cw_storey_elevation(level, *(const char *const *)b);
  return (first > second) - (first < second);
}

GPtrArray *cw_storeys(const CwLevel *level) {
  const CwValue *named = cw_catalog_list(level->catalog, "storey");
  GPtrArray *names = g_ptr_array_new();
  for (size_t i = 0; i < cw_value_count(named); i++)
    g_ptr_array_add(names, (void *)g_intern_string(cw_value_key(named, i)));
  g_ptr_array_sort_with_data(names, lowest_first, (void *)level);
  return names;
}

const char *cw_storey_current(CwWorkbench *workbench) {
  return isfinite(workbench->planes.cut_height)
             ? g_intern_string(
                   cw_storey_at(level_of(workbench)->catalog, workbench->planes.working_height))
             : NULL;
}

void cw_storey_visit(CwWorkbench *workbench, const char *name) {
  double height =
      name ? cw_storey_elevation(level_of(workbench), name) : workbench->planes.working_height;
  cw_workbench_set_planes(workbench,
                          (CwPlanes){height, name ? height + CW_CUT_ABOVE_FLOOR : INFINITY});
}

void cw_storey_step(CwWorkbench *workbench, int way) {
  g_autoptr(GPtrArray) names = cw_storeys(level_of(workbench));
  guint index = names->len;
  g_ptr_array_find(names, cw_storey_current(workbench), &index);
  int next = MAX(0, (int)index + way);
  cw_storey_visit(workbench, (guint)next < names->len ? names->pdata[next] : NULL);
}

CwValue *cw_storey_definition(const CwLevel *level, double elevation) {
  if (cw_storey_at(level->catalog, elevation))
    return NULL;
  g_autoptr(GPtrArray) names = cw_storeys(level);
  unsigned under = 0;
  while (under < names->len && cw_storey_elevation(level, names->pdata[under]) < elevation)
    under++;
  g_autofree char *wanted = names->len == 0 ? g_strdup(_("Ground floor"))
                            : under == 0    ? g_strdup(_("Cellar"))
                                            : g_strdup_printf(_("Floor %u"), under);
  g_autofree char *name = cw_catalog_free_name(level->catalog, "storey", wanted);
  CwValue *define = cw_operation_new("define");
  cw_value_set_text(define, CW_KEY_KIND, "storey");
  cw_value_set_text(define, CW_KEY_NAME, name);
  cw_value_set_number(define, CW_KEY_ELEVATION, elevation);
  return define;
}

void cw_storey_add(CwWorkbench *workbench) {
  const CwLevel *level = level_of(workbench);
  g_autoptr(GPtrArray) names = cw_storeys(level);
  const char *under = cw_storey_current(workbench);
  under = under || names->len == 0 ? under : names->pdata[names->len - 1];
  double elevation = -INFINITY;
  CW_EACH_STRUCTURE (room, under ? cw_level_structures(level) : NULL)
    if (room->points && g_strcmp0(cw_storey_at(level->catalog, room->bottom), under) == 0)
      elevation = fmax(elevation, room->top);
  if (isinf(elevation))
    elevation =
        under ? cw_storey_elevation(level, under) + USUAL_HEIGHT : workbench->planes.working_height;
  g_autoptr(CwValue) define = cw_storey_definition(level, elevation);
  if (!define || cw_workbench_apply(workbench, _("New storey"), define))
    cw_storey_visit(workbench, cw_storey_at(level_of(workbench)->catalog, elevation));
}

void cw_storey_raise(CwWorkbench *workbench, double elevation) {
  const char *name = cw_storey_current(workbench);
  if (!name)
    return;
  g_autoptr(CwValue) operation = cw_operation_new("storey");
  cw_value_set_text(operation, CW_KEY_NAME, name);
  cw_value_set_number(operation, CW_KEY_BY,
                      elevation - cw_storey_elevation(level_of(workbench), name));
  cw_workbench_apply(workbench, NULL, operation);
  cw_storey_visit(workbench, name);
}
