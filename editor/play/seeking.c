/* Moving along a play-test's timeline. A run repeats exactly, so any tick is reached by playing its
 * recording again, unseen. */
#include "play/playtest.h"

#define SLICE_MICROSECONDS 20000

uint32_t cw_playtest_length(const CwPlaytest *playtest) {
  return (playtest->replayed ? playtest->replayed : playtest->run->recording)->ticks;
}

static void rewind_run(CwPlaytest *self) {
  CwLocalRun *run = self->run;
  self->time -= run->recording->ticks * run->arena->tick_seconds;
  self->run = cw_local_run_in(cw_arena_ref(run->arena));
  cw_local_run_free(run);
}

static void skip_tick(CwPlaytest *self) {
  const CwCue *cue = cw_recording_cue(self->replayed, self->run->recording->ticks);
  cw_local_run_tick(self->run, cue->input, cue->channel);
  self->time += self->run->arena->tick_seconds;
  cw_moments_note(self->moments, cw_local_run_sim(self->run));
  CW_EACH_RECORD (CwPlayLayer, layer, self->layers)
    if (layer->skipped)
      layer->skipped(layer->data, self);
}

static gboolean seek_further(void *data) {
  CwPlaytest *self = data;
  int64_t until = g_get_monotonic_time() + SLICE_MICROSECONDS;
  if (self->sought < self->run->recording->ticks)
    rewind_run(self);
  while (self->run->recording->ticks < self->sought && g_get_monotonic_time() < until)
    skip_tick(self);
  if (self->run->recording->ticks != self->sought)
    return G_SOURCE_CONTINUE;
  self->seeker = 0;
  if (self->sought == self->replayed->ticks)
    g_clear_pointer(&self->replayed, cw_recording_free);
  cw_playtest_show_anew(self);
  return G_SOURCE_REMOVE;
}

void cw_playtest_seek(CwPlaytest *playtest, uint32_t tick) {
  if (!playtest->run || playtest->loader.job || playtest->shared ||
      cw_playtest_length(playtest) == 0)
    return;
  cw_playtest_set_paused(playtest, true);
  if (!playtest->replayed) {
    playtest->replayed = cw_recording_copy(cw_local_run_recording(playtest->run));
    cw_recording_free(playtest->last);
    playtest->last = cw_recording_copy(playtest->replayed);
  }
  playtest->sought = MIN(tick, playtest->replayed->ticks);
  if (!playtest->seeker)
    playtest->seeker = g_idle_add(seek_further, playtest);
}

void cw_playtest_finish_seeking(CwPlaytest *playtest) {
  if (!playtest->seeker)
    return;
  g_source_remove(playtest->seeker);
  while (seek_further(playtest))
    continue;
}

struct CwReadAhead {
  CwPlaytest *owner; /* NULL once it is unwanted */
  CwProgress progress;
  CwArena *arena;
  CwRecording *recording;
  GArray *moments;
};

static void read_ahead(void *data) {
  CwReadAhead *reading = data;
  g_autoptr(CwLocalRun) run = cw_local_run_in(g_steal_pointer(&reading->arena));
  for (uint32_t tick = 0;
       tick < reading->recording->ticks && cw_progress_check(&reading->progress, NULL); tick++) {
    const CwCue *cue = cw_recording_cue(reading->recording, tick);
    cw_local_run_tick(run, cue->input, cue->channel);
    cw_moments_note(reading->moments, cw_local_run_sim(run));
  }
}

static void on_read_ahead(void *data) {
  g_autofree CwReadAhead *reading = data;
  CwPlaytest *self = reading->owner;
  cw_recording_free(reading->recording);
  g_array_unref(self ? self->moments : reading->moments);
  if (!self)
    return;
  self->moments = reading->moments;
  self->read_ahead = NULL;
  g_signal_emit_by_name(self, "changed");
}

void cw_playtest_read_ahead(CwPlaytest *playtest) {
  playtest->read_ahead = g_new(CwReadAhead, 1);
  *playtest->read_ahead = (CwReadAhead){playtest, .arena = cw_arena_ref(playtest->run->arena),
                                        cw_recording_copy(playtest->replayed), cw_moments_new()};
  cw_task_start_then(read_ahead, on_read_ahead, playtest->read_ahead);
}

void cw_playtest_drop_future(CwPlaytest *playtest) {
  g_clear_handle_id(&playtest->seeker, g_source_remove);
  g_clear_pointer(&playtest->replayed, cw_recording_free);
  g_clear_pointer(&playtest->bot, cw_bot_free);
  cw_moments_forget_after(playtest->moments, playtest->run ? playtest->run->recording->ticks : 0);
  if (!playtest->read_ahead)
    return;
  playtest->read_ahead->owner = NULL;
  cw_progress_cancel(&g_steal_pointer(&playtest->read_ahead)->progress);
}
