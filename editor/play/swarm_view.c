#include "play/swarm_view.h"

#include "sim/npc/swarm_draw.h"
#include "sim/weapons/shot.h"

#define REPORT_TICKS 30

G_DEFINE_FINAL_TYPE(CwSwarmView, cw_swarm_view, G_TYPE_OBJECT)

/* After the first, in the order of CwHeatKind. */
static const CwChoice heat_maps[] = {{"none", N_("None")},           {"traffic", N_("Traffic")},
                                     {"jams", N_("Jams")},           {"deaths", N_("Deaths")},
                                     {"damage", N_("Damage taken")}, {NULL}};

const CwField cw_swarm_view_fields[] = {
    {"slots", CW_FIELD_BOOL, N_("Slots"),
     N_("The battle positions and their rays: green is free, orange held and red blocked"),
     "false"},
    {"routes", CW_FIELD_BOOL, N_("Routes"), N_("The way that each NPC means to go"), "false"},
    {"velocities", CW_FIELD_BOOL, N_("Velocities"), N_("Which way each moves, and how fast"),
     "false"},
    {"neighbours", CW_FIELD_BOOL, N_("Neighbours"), N_("Whom each steers by"), "false"},
    {"heat", CW_FIELD_CHOICE, N_("Heat map"),
     N_("What happened where; it shows once the run is paused or stopped"), "none",
     .choices = heat_maps},
    {NULL},
};

static void finalize(GObject *object) {
  CwSwarmView *self = CW_SWARM_VIEW(object);
  cw_swarm_preview_clear(&self->preview);
  cw_value_unref(self->options);
  cw_heat_free(self->heat);
  g_ptr_array_unref(self->problems);
  cw_level_free(self->shown);
  cw_live_level_free(self->live);
  G_OBJECT_CLASS(cw_swarm_view_parent_class)->finalize(object);
}

static void cw_swarm_view_class_init(CwSwarmViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_signal_new("changed", CW_TYPE_SWARM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void cw_swarm_view_init(CwSwarmView *self) {
  self->options = cw_fields_complete(cw_swarm_view_fields, NULL);
  self->live = cw_live_level_new();
  self->problems = cw_problems_new();
}

static void list_problems(CwSwarmView *self) {
  g_ptr_array_set_size(self->problems, 0);
  for (guint i = 0; self->heat && i < self->heat->stuck->len; i++) {
    const CwStuckPlace *place = &g_array_index(self->heat->stuck, CwStuckPlace, i);
    CwProblem problem = {
        CW_SEVERITY_WARNING, "stuck",
        g_strdup_printf(dngettext(GETTEXT_PACKAGE, "In the last run %d NPC (%s) stuck here: %s",
                                  "In the last run %d NPCs (%s) stuck here: %s", place->count),
                        place->count, place->type, cw_stuck_reason_text(place->reason)),
        true, place->at};
    g_ptr_array_add(self->problems, g_memdup2(&problem, sizeof problem));
  }
}

void cw_swarm_view_publish(CwSwarmView *view) {
  int map = cw_choice_index(heat_maps, cw_value_get_text(view->options, CW_KEY_HEAT));
  CwDebugDraw *drawing = cw_debug_draw_new();
  if (view->heat && map > 0)
    cw_draw_heat(drawing, view->heat, (CwHeatKind)(map - 1),
                 cw_document_level(view->workbench->document));
  cw_workbench_show(view->workbench, "run-heat", drawing);
  list_problems(view);
  g_signal_emit_by_name(view, "changed");
}

void cw_swarm_view_note(CwSwarmView *view, const CwSim *sim) {
  /* The swarm's clock runs on across edits, and begins again with a new run. */
  if (view->heat && cw_swarm_seconds(cw_sim_swarm(sim)) <= 1.5 * sim->arena->tick_seconds) {
    cw_swarm_view_forget(view);
    view->picked = 0;
  }
  if (!view->heat)
    view->heat = cw_heat_new();
  cw_heat_note(view->heat, sim);
  if (sim->tick % REPORT_TICKS != 0)
    return;
  list_problems(view);
  g_signal_emit_by_name(view, "changed");
}

static void on_play_ticked(void *view, CwPlaytest *playtest) {
  if (playtest->run->server)
    cw_swarm_view_note(view, cw_local_run_sim(playtest->run));
}

static void on_play_changed(CwSwarmView *self) {
  const CwPlaytest *playtest = self->playtest;
  if (playtest->run)
    cw_swarm_preview_stop(self);
  if (playtest->mode != CW_PLAY_RUNNING)
    cw_swarm_view_publish(self);
}

/* Only the NPCs in sight have mesh instances. */
static void sync_camera(CwSwarmView *self) {
  if (self->preview.sim && self->preview.paused &&
      !cw_camera_equal(&self->preview.composed_for, &self->workbench->camera))
    cw_swarm_preview_compose(self);
}

void cw_swarm_view_draw(const CwSwarmView *view, CwDebugDraw *drawing) {
  const CwValue *options = view->options;
  CwSwarmAspects shown = {
      cw_value_get_bool(options, CW_KEY_SLOTS), cw_value_get_bool(options, CW_KEY_ROUTES),
      cw_value_get_bool(options, CW_KEY_VELOCITIES), cw_value_get_bool(options, CW_KEY_NEIGHBOURS)};
  cw_draw_swarm(drawing, cw_sim_swarm(cw_swarm_view_sim(view)), shown, view->picked,
                view->workbench->camera.target);
}

static void show(void *data, CwPlaytest *playtest, CwPlayFrame *frame) {
  if (playtest->run->server)
    cw_swarm_view_draw(data, frame->drawing);
}

CwSwarmView *cw_swarm_view_new(CwPlaytest *playtest) {
  CwSwarmView *self = g_object_new(CW_TYPE_SWARM_VIEW, NULL);
  CwWorkbench *workbench = self->workbench = playtest->workbench;
  self->playtest = playtest;
  cw_playtest_add_layer(playtest, (CwPlayLayer){self, NULL, on_play_ticked, show, on_play_ticked});
  g_signal_connect_object(playtest, "changed", G_CALLBACK(on_play_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(workbench, "redraw", G_CALLBACK(sync_camera), self, G_CONNECT_SWAPPED);
  return self;
}

static void redraw(CwSwarmView *self) {
  CwPlaytest *playtest = self->playtest;
  if (playtest->run)
    cw_playtest_compose(playtest, 0);
  else if (self->preview.sim)
    cw_swarm_preview_compose(self);
}

void cw_swarm_view_set_option(CwSwarmView *view, const char *name, CwValue *value) {
  g_autoptr(CwValue) before = view->options;
  g_autoptr(CwValue) changed = cw_value_copy(before);
  cw_value_set(changed, name, value);
  view->options = cw_fields_complete(cw_swarm_view_fields, changed);
  redraw(view);
  cw_swarm_view_publish(view);
}

const CwSim *cw_swarm_view_sim(const CwSwarmView *view) {
  const CwLocalRun *run = view->playtest->run;
  return run ? cw_local_run_sim(run) : view->preview.sim;
}

CwActorId cw_swarm_view_npc_under(const CwSwarmView *view, const CwPointer *pointer) {
  static const CwWeapon finger = {.hits_bodies = true, .hits_corpses = true};
  const CwSim *sim = cw_swarm_view_sim(view);
  if (!sim)
    return 0;
  CwScene scene = cw_scene(sim->arena, sim->actors);
  CwRay ray = pointer->ray;
  /* What is above the cut hides nothing. */
  double cut = view->workbench->planes.cut_height;
  if (ray.origin.y > cut && ray.direction.y < 0)
    ray.origin = cw_ray_at(ray, (cut - ray.origin.y) / ray.direction.y);
  CwEvent hit;
  return cw_trace(&scene, CW_FIRST_PLAYER, &finger, ray, CW_MAX_COORDINATE, &hit) &&
                 hit.other > 0 && cw_sim_actor(sim, hit.other)->kind == CW_ACTOR_NPC
             ? hit.other
             : 0;
}

void cw_swarm_view_pick(CwSwarmView *view, CwActorId actor) {
  if (view->picked == actor)
    return;
  view->picked = actor;
  redraw(view);
}

void cw_swarm_view_forget(CwSwarmView *view) {
  g_clear_pointer(&view->heat, cw_heat_free);
  cw_swarm_view_publish(view);
}

const CwLevel *cw_swarm_view_level(CwSwarmView *view, const CwLevel *level) {
  const CwPlaytest *playtest = view->playtest;
  const CwSim *sim = view->preview.sim;
  const CwArena *arena = playtest->run ? playtest->run->arena : sim ? sim->arena : NULL;
  const GArray *props = arena ? arena->roster->pushables : NULL;
  if (playtest->shared && playtest->mode == CW_PLAY_RUNNING)
    level = cw_playtest_level(playtest);
  if (arena)
    level =
        cw_live_level_sync(view->live, level, playtest->run ? playtest->frame.actors : sim->actors);
  g_clear_pointer(&view->shown, cw_level_free);
  for (guint i = 0; props && i < props->len; i++) {
    const CwPushable *prop = &g_array_index(props, CwPushable, i);
    if (!prop->light)
      continue;
    view->shown = view->shown ? view->shown : cw_level_copy(level);
    cw_level_set_entity(view->shown, prop->entity->id, NULL);
  }
  return view->shown ? view->shown : level;
}
