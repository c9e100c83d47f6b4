/* The swarm in the edit view. Its target is a player who is carried, and can't be hurt. */
#include "play/swarm_view.h"

#define FRAME_MILLISECONDS 16
#define MOST_TICKS_A_FRAME 15

void cw_swarm_preview_clear(CwSwarmPreview *preview) {
  cw_arena_loader_cancel(&preview->loader);
  g_clear_handle_id(&preview->timer, g_source_remove);
  cw_sim_free(preview->sim);
  cw_value_unref(preview->drops);
  cw_level_free(preview->followed);
  cw_animator_free(preview->animator);
  g_clear_pointer(&preview->instances, g_array_unref);
  *preview = (CwSwarmPreview){0};
}

void cw_swarm_preview_stop(CwSwarmView *view) {
  if (!view->preview.drops)
    return;
  cw_swarm_preview_clear(&view->preview);
  view->picked = 0;
  cw_workbench_set_overlay(view->workbench, "swarm", NULL);
  cw_swarm_view_publish(view);
}

/* While the navmesh follows edits by itself, the swarm follows that, and so waits for no bake. */
static const CwLevel *level_to_follow(const CwSwarmView *view) {
  const CwNavigator *navigator = view->preview.loader.navigator;
  const CwNavigationPicture *picture = navigator->picture;
  if (view->preview.sim && cw_navigator_follows_edits(navigator) && picture && picture->bake &&
      !picture->error)
    return picture->bake->level;
  return view->preview.sim && cw_document_in_gesture(view->workbench->document)
             ? view->preview.followed
             : cw_document_level(view->workbench->document);
}

static void give_up(CwSwarmView *view, const GError *error) {
  if (!g_error_matches(error, CW_ERROR, CW_ERROR_CANCELLED))
    cw_workbench_tell(view->workbench, _("The swarm can't run: %s"), error->message);
  cw_swarm_preview_stop(view);
}

static void resume(void *owner, const GError *error);

/* Goes on from the present state, on this level. False if it has stopped, or waits for a bake. */
static bool restage(CwSwarmView *view, const CwLevel *level) {
  CwSwarmPreview *preview = &view->preview;
  g_autoptr(CwLevel) stage = cw_level_copy(level);
  g_autoptr(CwLevel) before = preview->followed;
  preview->followed = cw_level_copy(level);
  g_autoptr(GArray) spawners = cw_level_parts(level, &cw_spawner_type);
  CW_EACH_PART (spawner, spawners)
    if (spawner->entity->part_count == 1 && !preview->with_spawners)
      cw_level_set_entity(stage, spawner->entity->id, NULL);
  for (size_t i = 0; i < cw_value_count(preview->drops); i++)
    cw_level_set_entity(stage, CW_MAX_ID - 1 - (CwId)i, cw_value_item(preview->drops, i));
  g_autoptr(CwValue) state = preview->sim ? cw_sim_carry_over(preview->sim) : NULL;
  CwSetup setup = cw_setup_default();
  setup.elsewhere = setup.invulnerable = true;
  setup.at = preview->target;
  setup.state = state;
  g_autoptr(GError) error = NULL;
  g_autoptr(CwArena) arena = cw_arena_loader_make(
      &preview->loader, stage, setup, preview->sim ? preview->sim->arena : NULL, resume, &error);
  if (!arena) {
    if (!preview->loader.job)
      give_up(view, error);
    return false;
  }
  if (preview->sim && cw_sim_swap_arena(preview->sim, arena))
    return true;
  cw_sim_free(preview->sim);
  preview->sim = cw_sim_new(arena);
  return true;
}

void cw_swarm_preview_compose(CwSwarmView *view) {
  CwSwarmPreview *preview = &view->preview;
  const CwSim *sim = preview->sim;
  const CwSwarm *swarm = cw_sim_swarm(sim);
  const CwBodyRules *rules = &sim->arena->rules;
  CwDebugDraw *drawing = cw_debug_draw_new();
  g_array_set_size(preview->instances, 0);
  preview->composed_for = view->workbench->camera;
  cw_animator_show(preview->animator,
                   &(CwAnimatorFrame){sim->arena, sim->actors, &preview->composed_for,
                                      cw_swarm_seconds(swarm), preview->instances, drawing});
  cw_swarm_view_draw(view, drawing);
  const CwModel *model = cw_catalog_model(sim->arena->level->catalog, rules->model);
  CwTransform stance = cw_transform_make(preview->target, preview->composed_for.yaw + 180, 0, 0,
                                         cw_vec3(1, 1, 1)),
              fit = cw_model_fit(model, rules->height);
  CwMeshInstance target =
      cw_instance_of(model, cw_transform_compose(&stance, &fit), cw_swarm_seconds(swarm));
  g_array_append_val(preview->instances, target);
  cw_draw_circle(drawing, cw_pen(0x62c8ffff, 3, CW_DEPTH_FAINT),
                 cw_add(preview->target, cw_vec3(0, 0.1, 0)), cw_vec3(0, 1, 0),
                 rules->radius + 0.1);
  cw_workbench_show(view->workbench, "swarm", drawing);
}

void cw_swarm_preview_advance(CwSwarmView *view, int ticks) {
  CwSwarmPreview *preview = &view->preview;
  const CwLevel *level = level_to_follow(view);
  if (!cw_level_same(level, preview->followed) && !restage(view, level))
    return;
  CwSim *sim = preview->sim;
  CwVec3 from = cw_first_player(sim)->body.at;
  for (int tick = 1; tick <= ticks; tick++) {
    /* A drag is spread over the ticks, and a click elsewhere is one jump. */
    CwVec3 at = cw_mix(from, preview->target,
                       cw_distance(from, preview->target) < 2 ? (double)tick / ticks : 1);
    cw_first_player(sim)->body = (CwBody){at, 0, at.y, at.y, true};
    cw_sim_begin_tick(sim);
    cw_sim_end_tick(sim);
    for (guint i = 0; i < sim->events->len; i++)
      cw_animator_hear(preview->animator, &g_array_index(sim->events, CwEvent, i),
                       cw_swarm_seconds(cw_sim_swarm(sim)));
    cw_swarm_view_note(view, sim);
  }
  cw_swarm_preview_compose(view);
}

static gboolean on_timer(void *data) {
  CwSwarmView *view = data;
  int64_t now = g_get_monotonic_time(), length = G_USEC_PER_SEC / CW_TICK_RATE;
  int64_t due = (now - view->preview.last_time) / length;
  view->preview.last_time += due * length;
  if (due > 0)
    cw_swarm_preview_advance(view, (int)MIN(due, MOST_TICKS_A_FRAME));
  return G_SOURCE_CONTINUE;
}

void cw_swarm_preview_set_paused(CwSwarmView *view, bool paused) {
  CwSwarmPreview *preview = &view->preview;
  if (!preview->sim)
    return;
  preview->paused = paused;
  preview->last_time = g_get_monotonic_time();
  g_clear_handle_id(&preview->timer, g_source_remove);
  /* Below drawing and input, so that a large swarm slows down rather than locking the window. */
  if (!paused)
    preview->timer =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MILLISECONDS, on_timer, view, NULL);
  cw_swarm_view_publish(view);
}

void cw_swarm_preview_move_target(CwSwarmView *view, CwVec3 target) {
  view->preview.target = target;
  if (view->preview.paused)
    cw_swarm_preview_compose(view);
}

static void resume(void *owner, const GError *error) {
  CwSwarmView *view = owner;
  if (error) {
    give_up(view, error);
  } else if (restage(view, level_to_follow(view))) {
    cw_swarm_preview_compose(view);
    cw_swarm_preview_set_paused(view, view->preview.paused);
  }
}

void cw_swarm_preview_drop(CwSwarmView *view, const CwValue *spawner, bool with_spawners) {
  CwSwarmPreview *preview = &view->preview;
  if (!preview->drops) {
    g_autoptr(GArray) starts =
        cw_level_parts(cw_document_level(view->workbench->document), &cw_player_start_type);
    *preview =
        (CwSwarmPreview){.target = starts->len > 0 ? cw_part_at(g_array_index(starts, CwPartRef, 0))
                                                   : cw_value_get_point(spawner, CW_KEY_AT),
                         .instances = g_array_new(FALSE, FALSE, sizeof(CwMeshInstance)),
                         .drops = cw_value_new_list(),
                         .loader = {view->playtest->loader.navigator, view},
                         .animator = cw_animator_new()};
  }
  preview->with_spawners = with_spawners;
  cw_value_append(preview->drops, cw_value_ref(spawner));
  cw_swarm_preview_set_paused(view, false);
  resume(view, NULL);
}
