#include "nav/query/path.h"
#include "base/text.h"
#include "cli/navigation.h"
#include "cli/queries.h"
#include "nav/diagnose/gap.h"

/* Explaining a failure takes far longer than finding a path. */
#define MOST_EXPLAINED 50

static const CwField flags[] = {
    {"from", CW_FIELD_POINT, N_("From"), N_("The start, as x,y,z")},
    {"to", CW_FIELD_POINT, N_("To"), N_("The goal, as x,y,z")},
    {"queries", CW_FIELD_FILE, N_("Queries"),
     N_("A file with a start and a goal, six numbers, on each line")},
    CW_AGENT_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

static bool gather_queries(CwCall *call, GArray *queries, GError **error) {
  const CwValue *from = cw_value_get(call->flags, CW_KEY_FROM),
                *to = cw_value_get(call->flags, CW_KEY_TO),
                *file = cw_value_get(call->flags, CW_KEY_QUERIES);
  if (file ? from || to : !from || !to)
    return cw_fail_usage(call, error, _("give either --from and --to, or --queries"));
  if (file)
    return cw_queries_load(cw_value_text(file), queries, error);
  CwQuery query = {cw_value_point(from), cw_value_point(to)};
  g_array_append_val(queries, query);
  return true;
}

static CwValue *describe_points(const CwVec3 *points, size_t count) {
  CwValue *list = cw_value_new_list();
  for (size_t i = 0; i < count; i++)
    cw_value_append(list, cw_value_new_point(cw_round_to_millimetres(points[i])));
  return list;
}

static CwValue *describe_links(const GArray *links) {
  CwValue *list = cw_value_new_list();
  for (guint i = 0; i < links->len; i++) {
    const CwPathLink *link = &g_array_index(links, CwPathLink, i);
    CwValue *item = cw_value_new_map();
    cw_value_set_number(item, "id", link->id);
    cw_value_set_text(item, "kind", cw_link_kind_name(link->kind));
    cw_value_set_point(item, "from", cw_round_to_millimetres(link->from));
    cw_value_set_point(item, "to", cw_round_to_millimetres(link->to));
    cw_value_append(list, item);
  }
  return list;
}

static void explain(CwNavmesh *navmesh, CwQuery query, const CwPath *path, CwValue *item) {
  g_auto(CwGap) gap = {0};
  g_autofree char *message = cw_path_explain(navmesh, query.from, query.to, path, &gap);
  cw_value_set_text(item, "message", message);
  if (gap.why.message)
    cw_value_set(item, "gap", describe_points(gap.ends, 2));
}

static void append_text(GString *text, const CwValue *item, bool with_points) {
  const CwValue *points = cw_value_get(item, CW_KEY_POINTS);
  g_string_append_printf(text, "%-12s", cw_value_get_text(item, "status"));
  if (cw_value_count(points) > 0)
    g_string_append_printf(text, _("%.2f m"), cw_value_get_number(item, CW_KEY_LENGTH));
  g_string_append_printf(text, "%s\n", cw_value_get_text(item, "message"));
  for (size_t i = 0; with_points && i < cw_value_count(points); i++) {
    CwVec3 point = cw_value_point(cw_value_item(points, i));
    g_string_append_printf(text, "  %.10g,%.10g,%.10g\n", point.x, point.y, point.z);
  }
}

static bool run(CwCall *call, GError **error) {
  g_autoptr(GArray) queries = g_array_new(FALSE, FALSE, sizeof(CwQuery));
  g_autoptr(CwNavmesh) navmesh =
      gather_queries(call, queries, error) ? cw_call_open_navmesh(call, error) : NULL;
  if (!navmesh)
    return false;
  g_autoptr(CwValue) paths = cw_value_new_list();
  cw_progress_add_work(call->progress, (int)queries->len);
  for (guint i = 0, explained = 0; i < queries->len; i++) {
    if (!cw_progress_check(call->progress, error))
      return false;
    CwQuery query = g_array_index(queries, CwQuery, i);
    g_autoptr(CwPath) path = cw_path_find(navmesh, query.from, query.to);
    CwValue *item = cw_value_new_map();
    cw_value_set_text(item, "status", cw_path_status_name(path->status));
    cw_value_set_number(item, "length", round(path->length * 1000) / 1000);
    cw_value_set_number(item, "cost", round(path->cost * 1000) / 1000);
    cw_value_set(item, "points",
                 describe_points((const CwVec3 *)(void *)path->points->data, path->points->len));
    cw_value_set(item, "links", describe_links(path->links));
    if (path->status != CW_PATH_REACHED && explained++ < MOST_EXPLAINED)
      explain(navmesh, query, path, item);
    append_text(call->text, item, queries->len == 1);
    cw_value_append(paths, item);
    cw_progress_step(call->progress);
  }
  cw_value_set(call->result, "paths", g_steal_pointer(&paths));
  return true;
}

const CwVerb cw_path_verb = {
    "path", "MAP", N_("Finds paths, and says what stops those that fail"), 1, 1, flags, NULL, run};
