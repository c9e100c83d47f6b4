#include "document/consequences.h"

#include "nav/bake/markers.h"
#include "nav/diagnose/exposure.h"
#include "nav/query/path.h"
#include "nav/query/probe.h"

/* Less than these is the noise of a bake. */
#define LEAST_LENGTH 1.0
#define LEAST_AREA 2.0
#define MOST_ROUTES 256
#define MOST_PROBLEMS 10
#define VIEWPOINTS 48

typedef struct {
  const CwLevel *level;
  GPtrArray *problems;
  const CwSolution *solution;
  CwNavmesh *navmesh; /* NULL if it can't be baked */
} Version;

typedef struct {
  Version before, after;
  GArray *found;
  const CwProgress *progress;
} Review;

static void version_clear(Version *version) {
  g_clear_pointer(&version->problems, g_ptr_array_unref);
  g_clear_pointer(&version->navmesh, cw_navmesh_free);
}

static bool examine(Version *version, CwChecker *checker, const CwCheckOptions *options,
                    GError **error) {
  version->problems = cw_checker_run(checker, version->level, options, error);
  version->solution = cw_checker_solution(checker);
  g_autoptr(GPtrArray) bakes = cw_checker_bakes(checker);
  for (guint i = 0; version->problems && !version->navmesh && i < bakes->len; i++) {
    const CwBake *bake = bakes->pdata[i];
    /* The agents' own come before those for NPCs of another size. */
    if (g_str_equal(bake->agent.name, "default"))
      version->navmesh = cw_navmesh_new(bake, NULL);
  }
  return version->problems != NULL;
}

/* Takes the message over. `at` may be NULL. */
static void say(const Review *review, CwId entity, const CwVec3 *at, char *message) {
  CwDifference found = {CW_CHANGED, entity, at != NULL, at ? *at : (CwVec3){0}, message};
  g_array_append_val(review->found, found);
}

static void compare_verdicts(const Review *review) {
  const CwSolution *was = review->before.solution, *is = review->after.solution;
  CwWinnability before = was ? was->winnability : CW_NOTHING_TO_WIN,
                after = is ? is->winnability : CW_NOTHING_TO_WIN;
  if (before == CW_WINNABLE && after != CW_WINNABLE && after != CW_UNDECIDED)
    say(review, 0, NULL, g_strdup(_("The level can no longer be won.")));
  else if (before != CW_WINNABLE && before != CW_UNDECIDED && after == CW_WINNABLE)
    say(review, 0, NULL, g_strdup(_("The level can now be won.")));
}

static bool opens(uint64_t door, const void *unused) {
  return true;
}

/* A promise has both its ends. Anything else is walked to from the start, through every door. */
static double route_length(const Version *version, const CwEntity *entity) {
  CwPartRef ref = {entity, entity->parts};
  g_autoptr(GArray) starts = cw_level_parts(version->level, &cw_player_start_type);
  if (entity->type != &cw_promise_type && starts->len == 0)
    return NAN;
  g_autoptr(CwPath) path =
      entity->type == &cw_promise_type
          ? cw_path_find(version->navmesh, entity->at, cw_marker_to(ref))
          : cw_path_find_through(version->navmesh, cw_part_at(g_array_index(starts, CwPartRef, 0)),
                                 entity->at, opens, NULL);
  return path->status == CW_PATH_REACHED ? path->length : INFINITY;
}

static void compare_route(const Review *review, const CwEntity *was, const CwEntity *is) {
  double before = route_length(&review->before, was), after = route_length(&review->after, is);
  g_autofree char *name = cw_entity_heading(review->after.level->catalog, is->id, is->values);
  char *message = NULL;
  if (isfinite(before) && isinf(after))
    message = g_strdup_printf(is->type == &cw_promise_type ? _("%s no longer has a route.")
                                                           : _("%s can no longer be reached."),
                              name);
  else if (isinf(before) && isfinite(after))
    message = g_strdup_printf(_("%s can now be reached, by a route of %.0f m."), name, after);
  else if (isfinite(after - before) && fabs(after - before) >= LEAST_LENGTH)
    message = g_strdup_printf(after > before
                                  ? _("%s: its route is %.0f m longer (%.0f m, from %.0f m).")
                                  : _("%s: its route is %.0f m shorter (%.0f m, from %.0f m)."),
                              name, fabs(after - before), after, before);
  if (message)
    say(review, is->id, &is->at, message);
}

static bool is_destination(const CwEntity *entity) {
  const CwEntityType *type = entity->type;
  bool is_named = *cw_value_get_text(entity->values, CW_KEY_NAME);
  return type == &cw_promise_type || type == &cw_goal_type || type == &cw_spawner_type ||
         type == &cw_switch_type || type == &cw_pickup_type ||
         (is_named && (type == &cw_point_type || type == &cw_door_type ||
                       type == &cw_trigger_type || type == &cw_custom_type));
}

static void compare_routes(const Review *review) {
  g_autoptr(GPtrArray) entities = cw_level_entities(review->after.level);
  guint count = 0;
  for (guint i = 0; i < entities->len && cw_progress_check(review->progress, NULL); i++) {
    const CwEntity *is = entities->pdata[i], *was = cw_level_entity(review->before.level, is->id);
    if (was && was->type == is->type && is_destination(is) && count++ < MOST_ROUTES)
      compare_route(review, was, is);
  }
  if (count > MOST_ROUTES)
    say(review, 0, NULL,
        g_strdup_printf(_("Only the first %d of %u routes are compared."), MOST_ROUTES, count));
}

static void compare_areas(const Review *review, double before, double after, const char *more,
                          const char *less) {
  if (fabs(after - before) >= LEAST_AREA)
    say(review, 0, NULL, g_strdup_printf(after > before ? more : less, fabs(after - before)));
}

/* Seen by any of the viewers, or else by one of them on average. */
static double exposed_area(const CwNavmesh *navmesh, const GArray *viewers, bool by_any) {
  g_autoptr(CwExposure) exposure = cw_exposure_new(navmesh, viewers);
  double area = 0;
  for (guint i = 0; i < exposure->pieces->len; i++) {
    const CwExposedPiece *piece = &g_array_index(exposure->pieces, CwExposedPiece, i);
    area += cw_piece_area(piece) * (by_any ? piece->exposure > 0 : piece->exposure);
  }
  return area;
}

static GArray *spawner_places(const CwLevel *level) {
  GArray *places = g_array_new(false, false, sizeof(CwVec3));
  g_autoptr(GArray) spawners = cw_level_parts(level, &cw_spawner_type);
  CW_EACH_PART (spawner, spawners)
    g_array_append_vals(places, (CwVec3[]){cw_part_at(*spawner)}, 1);
  return places;
}

/* Places that are ground in both versions, so that only the level differs between the two views. */
static GArray *common_viewpoints(const Review *review) {
  GArray *places = g_array_new(false, false, sizeof(CwVec3));
  g_autoptr(GArray) anywhere = g_array_new(false, true, sizeof(CwVec3));
  g_autoptr(CwExposure) ground =
      cw_exposure_new(review->before.navmesh, g_array_set_size(anywhere, 1));
  for (guint i = 0; i < ground->pieces->len; i += ground->pieces->len / VIEWPOINTS + 1) {
    CwVec3 at = g_array_index(ground->pieces, CwExposedPiece, i).corners[0], found;
    if (cw_probe_nearest(review->after.navmesh, at, 0.25, &found))
      g_array_append_val(places, at);
  }
  return places;
}

static void compare_exposure(const Review *review) {
  g_autoptr(GArray) were = spawner_places(review->before.level),
                    are = spawner_places(review->after.level);
  if (were->len > 0 && are->len > 0) {
    compare_areas(review, exposed_area(review->before.navmesh, were, true),
                  exposed_area(review->after.navmesh, are, true),
                  _("%.0f m² more is exposed to the spawners."),
                  _("%.0f m² less is exposed to the spawners."));
    return;
  }
  g_autoptr(GArray) places = common_viewpoints(review);
  if (places->len > 0)
    compare_areas(review, exposed_area(review->before.navmesh, places, false),
                  exposed_area(review->after.navmesh, places, false),
                  _("%.0f m² more is exposed to a typical place."),
                  _("%.0f m² less is exposed to a typical place."));
}

/* Its message may have figures that have changed. */
static bool has_like(const GPtrArray *problems, const CwProblem *wanted) {
  for (guint i = 0; i < problems->len; i++) {
    const CwProblem *problem = problems->pdata[i];
    if (problem->severity == wanted->severity && g_str_equal(problem->kind, wanted->kind) &&
        (wanted->entity ? problem->entity == wanted->entity
                        : g_str_equal(problem->message, wanted->message)))
      return true;
  }
  return false;
}

static void list_errors(const Review *review, const Version *with, const Version *without,
                        const char *format, const char *rest) {
  guint count = 0;
  for (guint i = 0; i < with->problems->len; i++) {
    const CwProblem *problem = with->problems->pdata[i];
    if (problem->severity == CW_SEVERITY_ERROR && !has_like(without->problems, problem) &&
        count++ < MOST_PROBLEMS)
      say(review, problem->entity, problem->has_place ? &problem->at : NULL,
          g_strdup_printf(format, problem->message));
  }
  if (count > MOST_PROBLEMS)
    say(review, 0, NULL, g_strdup_printf(rest, count));
}

static void compare(const Review *review) {
  compare_verdicts(review);
  if (review->before.navmesh && review->after.navmesh) {
    compare_routes(review);
    compare_areas(review, cw_navmesh_stats(review->before.navmesh).area,
                  cw_navmesh_stats(review->after.navmesh).area, _("%.0f m² more can be walked on."),
                  _("%.0f m² less can be walked on."));
    compare_exposure(review);
  }
  list_errors(review, &review->after, &review->before, _("New error: %s"),
              _("New errors in all: %u."));
  list_errors(review, &review->before, &review->after, _("Mended: %s"),
              _("Errors mended in all: %u."));
}

GArray *cw_diff_consequences(const CwDiff *diff, CwChecker *const checkers[2],
                             const CwCheckOptions *options, GError **error) {
  g_autoptr(GArray) found = cw_differences_new();
  if (diff->differences->len == 0)
    return g_steal_pointer(&found);
  Review review = {{diff->before}, {diff->after}, found, options->progress};
  bool examined = examine(&review.before, checkers[0], options, error) &&
                  examine(&review.after, checkers[1], options, error);
  if (examined)
    compare(&review);
  version_clear(&review.before);
  version_clear(&review.after);
  return examined && cw_progress_check(options->progress, error) ? g_steal_pointer(&found) : NULL;
}
