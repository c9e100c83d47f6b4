/* The swarm in the edit view. Its target is a player who is carried, and can't be hurt. */
#include "tools/swarm_view.h"

#include "tools/navigator.h"
#include "tools/swarm_sketch.h"

#define FRAME_MILLISECONDS 16
#define MOST_TICKS_A_FRAME 15

void cw_rehearsal_clear(CwRehearsal *rehearsal) {
  cw_stager_cancel(&rehearsal->stager);
  g_clear_handle_id(&rehearsal->timer, g_source_remove);
  cw_sim_free(rehearsal->sim);
  cw_value_unref(rehearsal->drops);
  cw_level_free(rehearsal->followed);
  cw_puppets_free(rehearsal->puppets);
  g_clear_pointer(&rehearsal->figures, g_array_unref);
  *rehearsal = (CwRehearsal){0};
}

void cw_rehearsal_stop(CwSwarmView *view) {
  if (!view->rehearsal.drops)
    return;
  cw_rehearsal_clear(&view->rehearsal);
  view->picked = 0;
  cw_workbench_set_overlay(view->workbench, "swarm", NULL);
  cw_swarm_view_publish(view);
}

/* While the navmesh follows edits by itself, the swarm follows that, and so waits for no bake. */
static const CwLevel *level_to_follow(const CwSwarmView *view) {
  const CwNavigator *navigator = cw_navigator_of(view->workbench);
  const CwNavigationPicture *picture = navigator->picture;
  if (view->rehearsal.sim && cw_navigator_follows_edits(navigator) && picture && picture->bake &&
      !picture->error)
    return picture->bake->level;
  return view->rehearsal.sim && cw_document_in_gesture(view->workbench->document)
             ? view->rehearsal.followed
             : cw_document_level(view->workbench->document);
}

typedef struct {
  const CwRehearsal *rehearsal;
  CwLevel *stage;
} Staging;

static void leave_out(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  const Staging *staging = data;
  bool spawns = false;
  for (size_t i = 0; i < entity->part_count; i++)
    spawns |= g_str_equal(entity->parts[i].type, "spawner");
  if (spawns && entity->part_count == 1 && !staging->rehearsal->with_spawners)
    cw_level_set_entity(staging->stage, entity->id, NULL);
}

static void give_up(CwSwarmView *view, const GError *error) {
  if (!g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    cw_workbench_tell(view->workbench, _("The swarm can't run: %s"), error->message);
  cw_rehearsal_stop(view);
}

static void resume(CwWorkbench *workbench, const GError *error);

/* Goes on from the present state, on this level. False if it has stopped, or waits for a bake. */
static bool restage(CwSwarmView *view, const CwLevel *level) {
  CwRehearsal *rehearsal = &view->rehearsal;
  g_autoptr(CwLevel) stage = cw_level_copy(level);
  g_autoptr(CwLevel) before = rehearsal->followed;
  rehearsal->followed = cw_level_copy(level);
  cw_tree_each(&level->entities, 0, UINT64_MAX, leave_out, &(Staging){rehearsal, stage});
  for (size_t i = 0; i < cw_value_count(rehearsal->drops); i++)
    cw_level_set_entity(stage, CW_MAX_ID - 1 - (CwId)i, cw_value_item(rehearsal->drops, i));
  g_autoptr(CwValue) state = rehearsal->sim ? cw_sim_save(rehearsal->sim) : NULL;
  CwSetup setup = cw_setup_default();
  setup.elsewhere = setup.invulnerable = true;
  setup.at = rehearsal->target;
  setup.state = state;
  g_autoptr(GError) error = NULL;
  g_autoptr(CwArena) arena =
      cw_stager_make(&rehearsal->stager, view->workbench, stage, setup,
                     rehearsal->sim ? rehearsal->sim->arena : NULL, resume, &error);
  if (!arena) {
    if (!rehearsal->stager.job)
      give_up(view, error);
    return false;
  }
  cw_sim_free(rehearsal->sim);
  rehearsal->sim = cw_sim_new(arena);
  return true;
}

void cw_rehearsal_compose(CwSwarmView *view) {
  CwRehearsal *rehearsal = &view->rehearsal;
  const CwSim *sim = rehearsal->sim;
  const CwSwarm *swarm = cw_sim_swarm(sim);
  const CwBodyRules *rules = &sim->arena->rules;
  g_autoptr(GPtrArray) sketches = g_ptr_array_new_with_free_func((GDestroyNotify)cw_sketch_unref);
  CwSketch *sketch = cw_sketch_new();
  g_ptr_array_add(sketches, sketch);
  g_array_set_size(rehearsal->figures, 0);
  rehearsal->composed_for = view->workbench->camera;
  cw_puppets_show(rehearsal->puppets,
                  &(CwPuppetShow){sim->arena, sim->actors, &rehearsal->composed_for, swarm->seconds,
                                  rehearsal->figures, sketch});
  cw_sketch_swarm(sketch, swarm, view->options, view->picked, rehearsal->composed_for.target);
  const CwModel *model = cw_catalog_model(sim->arena->level->catalog, rules->model);
  double top = cw_transform_box(&model->transform, cw_asset_mesh(model->asset)->bounds).high.y,
         scale = rules->height / MAX(top, 0.01);
  CwFigure target =
      cw_figure_of(model, cw_transform_make(rehearsal->target, rehearsal->composed_for.yaw + 180, 0,
                                            0, cw_vec3(scale, scale, scale)));
  g_array_append_val(rehearsal->figures, target);
  cw_sketch_circle(sketch, cw_pen(0x62c8ffff, 3, CW_DEPTH_FAINT),
                   cw_add(rehearsal->target, cw_vec3(0, 0.1, 0)), cw_vec3(0, 1, 0),
                   rules->radius + 0.1);
  cw_workbench_set_overlay(view->workbench, "swarm", sketches);
}

void cw_rehearsal_advance(CwSwarmView *view, int ticks) {
  CwRehearsal *rehearsal = &view->rehearsal;
  const CwLevel *level = level_to_follow(view);
  if (!cw_level_same(level, rehearsal->followed) && !restage(view, level))
    return;
  CwSim *sim = rehearsal->sim;
  CwVec3 from = sim->player.body.at;
  for (int tick = 1; tick <= ticks; tick++) {
    /* A drag is spread over the ticks, and a click elsewhere is one jump. */
    CwVec3 at = cw_mix(from, rehearsal->target,
                       cw_distance(from, rehearsal->target) < 2 ? (double)tick / ticks : 1);
    sim->player.body = (CwBody){at, 0, at.y, at.y, true};
    cw_sim_begin_tick(sim);
    cw_sim_end_tick(sim);
    for (guint i = 0; i < sim->events->len; i++)
      cw_puppets_hear(rehearsal->puppets, &g_array_index(sim->events, CwEvent, i),
                      cw_sim_swarm(sim)->seconds);
    cw_swarm_view_note(view, sim);
  }
  cw_rehearsal_compose(view);
}

static gboolean on_timer(void *data) {
  CwSwarmView *view = data;
  int64_t now = g_get_monotonic_time(), length = G_USEC_PER_SEC / CW_TICK_RATE;
  int64_t due = (now - view->rehearsal.last_time) / length;
  view->rehearsal.last_time += due * length;
  if (due > 0)
    cw_rehearsal_advance(view, (int)MIN(due, MOST_TICKS_A_FRAME));
  return G_SOURCE_CONTINUE;
}

void cw_rehearsal_set_paused(CwSwarmView *view, bool paused) {
  CwRehearsal *rehearsal = &view->rehearsal;
  if (!rehearsal->sim)
    return;
  rehearsal->paused = paused;
  rehearsal->last_time = g_get_monotonic_time();
  g_clear_handle_id(&rehearsal->timer, g_source_remove);
  /* Below drawing and input, so that a large swarm slows down rather than locking the window. */
  if (!paused)
    rehearsal->timer =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MILLISECONDS, on_timer, view, NULL);
  cw_swarm_view_publish(view);
}

void cw_rehearsal_move_target(CwSwarmView *view, CwVec3 target) {
  view->rehearsal.target = target;
  if (view->rehearsal.paused)
    cw_rehearsal_compose(view);
}

typedef struct {
  CwVec3 at;
  bool found;
} StartSearch;

static void find_start(uint64_t id, const void *value, void *data) {
  const CwEntity *entity = value;
  StartSearch *search = data;
  if (!search->found && g_str_equal(entity->type, "player_start"))
    *search = (StartSearch){entity->at, true};
}

static void resume(CwWorkbench *workbench, const GError *error) {
  CwSwarmView *view = cw_swarm_view_of(workbench);
  if (error) {
    give_up(view, error);
  } else if (restage(view, level_to_follow(view))) {
    cw_rehearsal_compose(view);
    cw_rehearsal_set_paused(view, view->rehearsal.paused);
  }
}

void cw_rehearsal_drop(CwSwarmView *view, const CwValue *spawner, bool with_spawners) {
  CwRehearsal *rehearsal = &view->rehearsal;
  if (!rehearsal->drops) {
    StartSearch start = {cw_value_get_point(spawner, "at")};
    cw_tree_each(&cw_document_level(view->workbench->document)->entities, 0, UINT64_MAX, find_start,
                 &start);
    *rehearsal = (CwRehearsal){.target = start.at,
                               .figures = g_array_new(FALSE, FALSE, sizeof(CwFigure)),
                               .drops = cw_value_new_list(),
                               .puppets = cw_puppets_new()};
  }
  rehearsal->with_spawners = with_spawners;
  cw_value_append(rehearsal->drops, cw_value_ref(spawner));
  cw_rehearsal_set_paused(view, false);
  resume(view->workbench, NULL);
}
