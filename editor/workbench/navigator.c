#include "workbench/navigator.h"

#include "edit/proposals.h"
#include "workbench/job.h"

/* A live bake that is quicker than this doesn't flash a progress bar. */
#define SLOW_MILLISECONDS 300
/* Finer voxels that would make a bake of more columns than this wait for the Bake button. */
#define MOST_UNASKED_COLUMNS 5e7
#define WATCH_MICROSECONDS 20000
#define WATCH_STEPS 1000
/* In metres: how far the camera moves before the views that draw every voxel follow it. */
#define FOCUS_SLACK 8.0

G_DEFINE_FINAL_TYPE(CwNavigator, cw_navigator, G_TYPE_OBJECT)

enum {
  CHANGED,
  REVIEWED,
  SIGNAL_COUNT
};
static unsigned signals[SIGNAL_COUNT];

static void finalize(GObject *object) {
  CwNavigator *self = CW_NAVIGATOR(object);
  g_clear_handle_id(&self->slow_timer, g_source_remove);
  cw_navigation_worker_free(self->worker);
  g_clear_pointer(&self->picture, cw_navigation_picture_free);
  g_clear_pointer(&self->review, cw_navigation_review_free);
  g_clear_pointer(&self->navmesh, cw_navmesh_free);
  G_OBJECT_CLASS(cw_navigator_parent_class)->finalize(object);
}

static void cw_navigator_class_init(CwNavigatorClass *class) {
  static const char *const names[SIGNAL_COUNT] = {"changed", "reviewed"};
  G_OBJECT_CLASS(class)->finalize = finalize;
  for (int i = 0; i < SIGNAL_COUNT; i++)
    signals[i] = g_signal_new(names[i], CW_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static const CwLevel *level_of(CwNavigator *self) {
  return cw_document_level(self->workbench->document);
}
static CwLiveBaker *baker_of(CwNavigator *self) {
  return cw_navigation_worker_baker(self->worker);
}

static void show_picture(CwNavigator *self, CwNavigationPicture *picture) {
  const GError *before = self->picture ? self->picture->error : NULL;
  if (picture->error && !(before && g_str_equal(before->message, picture->error->message)))
    cw_workbench_tell(self->workbench, "%s", picture->error->message);
  g_clear_handle_id(&self->slow_timer, g_source_remove);
  g_clear_pointer(&self->picture, cw_navigation_picture_free);
  self->picture = picture;
  cw_workbench_set_overlay(self->workbench, "navigation", picture->drawings);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void show_route(CwNavigator *self) {
  const CwSolution *solution = self->shows_route && self->review ? self->review->solution : NULL;
  cw_workbench_show(self->workbench, "route",
                    solution && solution->drawing ? cw_debug_draw_ref(solution->drawing)
                                                  : cw_debug_draw_new());
}

static void watch_if_slow(CwNavigator *self);

static gboolean collect(void *data) {
  CwNavigator *self = data;
  CwNavigationPicture *picture = cw_navigation_worker_take_picture(self->worker);
  CwNavigationReview *review = cw_navigation_worker_take_review(self->worker);
  if (picture) {
    show_picture(self, picture);
    watch_if_slow(self);
  }
  if (review) {
    g_clear_pointer(&self->review, cw_navigation_review_free);
    self->review = review;
    show_route(self);
    g_signal_emit(self, signals[REVIEWED], 0);
  }
  return G_SOURCE_CONTINUE;
}

static void cw_navigator_init(CwNavigator *self) {
  self->agent = g_intern_static_string(CW_DEFAULT_AGENT);
  self->live = true;
  self->worker = cw_navigation_worker_new(collect, self);
}

/* The bake itself is the baker's own task. This job only lends it the status line. */
typedef struct {
  CwNavigator *navigator;
  CwLiveBaker *baker;
  bool asked_for;
} Watch;

static bool watch_bake(void *data, CwProgress *progress, GError **error) {
  CwLiveBaker *baker = ((Watch *)data)->baker;
  cw_progress_add_work(progress, WATCH_STEPS);
  for (int steps = 0;; g_usleep(WATCH_MICROSECONDS)) {
    double fraction = cw_live_baker_progress(baker);
    if (fraction < 0)
      return true;
    if (!cw_progress_check(progress, error)) {
      cw_live_baker_cancel(baker);
      return false;
    }
    for (; steps < fraction * WATCH_STEPS; steps++)
      cw_progress_step(progress);
  }
}

static void finish_watch(CwWorkbench *workbench, void *data, const GError *error) {
  CwNavigator *self = ((Watch *)data)->navigator;
  self->watched = false;
  collect(self);
  const CwBake *bake = self->picture && !self->picture->error ? self->picture->bake : NULL;
  /* Otherwise the next edit would begin it all again. */
  if (error && self->live && cw_navigator_is_stale(self)) {
    cw_navigator_set_live(self, false);
    cw_workbench_tell(workbench, _("The bake is cancelled, and live baking is off."));
  } else if (!error && bake && ((Watch *)data)->asked_for) {
    cw_workbench_tell(workbench,
                      dngettext(GETTEXT_PACKAGE, "Baked %zu tile in %.0f ms.",
                                "Baked %zu tiles in %.0f ms.", bake->tiles.count),
                      bake->tiles.count, ceil(bake->milliseconds));
  }
}

static void watch(CwNavigator *self, bool asked_for) {
  static const CwJobKind kind = {watch_bake, finish_watch, g_free, .can_cancel = true};
  if (self->watched)
    return;
  self->watched = true;
  Watch data = {self, baker_of(self), asked_for};
  cw_job_start(self->workbench, &kind, _("Baking"), g_memdup2(&data, sizeof data));
}

static void on_slow(void *data) {
  CwNavigator *self = data;
  self->slow_timer = 0;
  if (cw_live_baker_progress(baker_of(self)) >= 0)
    watch(self, false);
}

static void watch_if_slow(CwNavigator *self) {
  if (!self->slow_timer && cw_live_baker_progress(baker_of(self)) >= 0)
    self->slow_timer = g_timeout_add_once(SLOW_MILLISECONDS, on_slow, self);
}

static void pass_wishes(CwNavigator *self) {
  self->focus = self->workbench->camera.target;
  g_autoptr(GPtrArray) selected =
      self->view == CW_NAV_VIEW_EXPOSURE
          ? cw_selection_entities(cw_document_selection(self->workbench->document), level_of(self))
          : NULL;
  g_autoptr(GArray) viewers = cw_viewers_among(selected);
  cw_navigation_worker_wish(
      self->worker,
      &(CwNavigationWishes){(CwLevel *)level_of(self), self->agent, self->view, self->focus,
                            self->shown && !self->shows_route, cw_navigator_follows_edits(self),
                            self->shows_route, viewers});
}

/* 0 if the settings are unsound. */
static double voxel_of(CwNavigator *self) {
  CwAgent agent;
  return cw_agent_resolve(level_of(self), self->agent, 0, &agent, NULL) ? agent.voxel : 0;
}

static void hold_if_long(CwNavigator *self) {
  double voxel = voxel_of(self);
  const CwBakeCost *cost = self->review && self->review->has_cost ? &self->review->cost : NULL;
  double columns = cost && voxel > 0 ? cost->voxel_columns * pow(cost->agent.voxel / voxel, 2) : 0;
  bool held = self->live && voxel < self->accepted_voxel && columns > MOST_UNASKED_COLUMNS;
  if (held && !self->held)
    cw_workbench_tell(self->workbench,
                      _("With voxels of %.3g m a bake is long. Press Bake when you are ready."),
                      voxel);
  self->held = held;
  if (cw_navigator_follows_edits(self) && voxel > 0)
    self->accepted_voxel = voxel;
}

bool cw_navigator_follows_edits(const CwNavigator *navigator) {
  return navigator->live && !navigator->held;
}

static void refresh(CwNavigator *self) {
  if (!cw_catalog_find(level_of(self)->catalog, "agent", self->agent))
    self->agent = g_intern_static_string(CW_DEFAULT_AGENT);
  hold_if_long(self);
  pass_wishes(self);
  if (cw_navigator_follows_edits(self))
    cw_live_baker_submit(baker_of(self), level_of(self), self->agent, false);
  else
    cw_live_baker_poke(baker_of(self));
  watch_if_slow(self);
  g_signal_emit(self, signals[CHANGED], 0);
}

static void sync_camera(CwNavigator *self) {
  if (self->shown && cw_nav_view_follows_focus(self->view) &&
      cw_distance_across(self->focus, self->workbench->camera.target) > FOCUS_SLACK) {
    pass_wishes(self);
    cw_live_baker_poke(baker_of(self));
  }
}

static void sync_selection(CwNavigator *self) {
  if (self->shown && self->view == CW_NAV_VIEW_EXPOSURE) {
    pass_wishes(self);
    cw_live_baker_poke(baker_of(self));
  }
}

static void sync_tool(CwNavigator *self) {
  if (self->workbench->tool->group == CW_TOOLS_NAVIGATION &&
      self->workbench->tool != self->last_tool)
    cw_navigator_set_shown(self, true);
  self->last_tool = self->workbench->tool;
}

CwNavigator *cw_navigator_new(CwWorkbench *workbench) {
  CwNavigator *self = g_object_new(CW_TYPE_NAVIGATOR, NULL);
  self->workbench = workbench;
  g_signal_connect_object(workbench->document, "changed", G_CALLBACK(refresh), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench->document, "selection-changed", G_CALLBACK(sync_selection),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(sync_camera), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "tool-changed", G_CALLBACK(sync_tool), self,
                          G_CONNECT_SWAPPED);
  refresh(self);
  return self;
}

void cw_navigator_set_agent(CwNavigator *navigator, const char *agent) {
  navigator->agent = g_intern_string(agent);
  refresh(navigator);
}

static void redraw(CwNavigator *self) {
  pass_wishes(self);
  cw_live_baker_poke(baker_of(self));
  g_signal_emit(self, signals[CHANGED], 0);
}

void cw_navigator_set_view(CwNavigator *navigator, CwNavView view) {
  navigator->view = view;
  cw_navigator_set_shown(navigator, true);
}

void cw_navigator_set_shown(CwNavigator *navigator, bool shown) {
  navigator->shown = shown;
  redraw(navigator);
}

void cw_navigator_show_route(CwNavigator *navigator, bool shown) {
  navigator->shows_route = shown;
  show_route(navigator);
  refresh(navigator);
}

void cw_navigator_set_live(CwNavigator *navigator, bool live) {
  navigator->live = live;
  refresh(navigator);
}

void cw_navigator_bake(CwNavigator *navigator) {
  navigator->shown = true;
  navigator->held = false;
  navigator->accepted_voxel = voxel_of(navigator);
  pass_wishes(navigator);
  cw_live_baker_submit(baker_of(navigator), level_of(navigator), navigator->agent, true);
  watch(navigator, true);
  g_signal_emit(navigator, signals[CHANGED], 0);
}

typedef struct {
  CwLevel *level;
  CwBake *bake;
  const char *agent;
  CwValue *operations;
} Proposing;

static bool propose(void *data, CwProgress *progress, GError **error) {
  Proposing *job = data;
  job->operations =
      cw_link_proposals(job->level, job->agent, &(CwBakeOptions){job->bake, 0, progress}, error);
  return job->operations != NULL;
}

static void place_proposals(CwWorkbench *workbench, void *data, const GError *error) {
  Proposing *job = data;
  size_t links = 0;
  for (size_t i = 0; i < cw_value_count(job->operations); i++)
    links += cw_value_get(cw_value_item(job->operations, i), CW_KEY_TO) != NULL;
  if (error)
    cw_workbench_tell(workbench, "%s", error->message);
  else if (!cw_level_same(job->level, cw_document_level(workbench->document)) ||
           cw_document_in_gesture(workbench->document))
    cw_workbench_tell(workbench, _("The level changed meanwhile, so no links were placed."));
  else if (cw_workbench_apply(workbench, _("Propose links"), job->operations))
    cw_workbench_tell(
        workbench, dngettext(GETTEXT_PACKAGE, "Proposed %zu link.", "Proposed %zu links.", links),
        links);
}

static void free_proposing(void *data) {
  Proposing *job = data;
  cw_level_free(job->level);
  g_clear_pointer(&job->bake, cw_bake_unref);
  cw_value_unref(job->operations);
  g_free(job);
}

void cw_navigator_propose_links(CwNavigator *navigator) {
  static const CwJobKind kind = {propose, place_proposals, free_proposing, .can_cancel = true};
  const CwBake *bake = navigator->picture ? navigator->picture->bake : NULL;
  Proposing job = {cw_level_copy(level_of(navigator)), bake ? cw_bake_ref(bake) : NULL,
                   navigator->agent};
  cw_job_start(navigator->workbench, &kind, _("Proposing links"), g_memdup2(&job, sizeof job));
}

CwNavmesh *cw_navigator_navmesh(CwNavigator *navigator) {
  const CwBake *bake = navigator->picture ? navigator->picture->bake : NULL;
  if (bake && !navigator->navmesh)
    navigator->navmesh = cw_navmesh_new(bake, NULL);
  return bake && navigator->navmesh && cw_navmesh_sync(navigator->navmesh, bake, NULL)
             ? navigator->navmesh
             : NULL;
}

bool cw_navigator_is_stale(CwNavigator *navigator) {
  const CwBake *bake = navigator->picture ? navigator->picture->bake : NULL;
  return !bake || bake->agent.name != navigator->agent ||
         !cw_level_same(bake->level, level_of(navigator));
}

void cw_navigator_wait(CwNavigator *navigator) {
  cw_live_baker_wait(baker_of(navigator));
  collect(navigator);
}
