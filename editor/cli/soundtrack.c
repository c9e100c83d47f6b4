#include "cli/soundtrack.h"

#include "audio/soundscape.h"
#include "base/file.h"
#include "formats/wave_file.h"

#define LONGEST_SECONDS 3600

struct CwSoundtrack {
  CwOutput *output;
  CwSoundscape *scape;
  CwWave *wave;
  uint32_t ticks;
  CwValue *failures; /* a set */
};

static size_t frame_at(const CwLocalRun *run, uint32_t tick) {
  return (size_t)tick * CW_OUTPUT_RATE / (size_t)run->arena->setup.tick_rate;
}

CwSoundtrack *cw_soundtrack_new(const CwLocalRun *run, uint32_t ticks, bool hrtf, GError **error) {
  if (frame_at(run, ticks) > (size_t)LONGEST_SECONDS * CW_OUTPUT_RATE)
    return cw_fail_null(error, CW_ERROR_LIMIT, _("--audio can render at most %d seconds"),
                        LONGEST_SECONDS);
  CwOutput *output = cw_output_open_loopback(error);
  if (!output)
    return NULL;
  cw_output_set_hrtf(output, hrtf);
  CwSoundtrack *track = g_new(CwSoundtrack, 1);
  *track =
      (CwSoundtrack){output, cw_soundscape_new(output, run->arena->level, run->client->player.id),
                     cw_wave_new(CW_OUTPUT_RATE, 2, frame_at(run, ticks)), 0, cw_value_new_map()};
  return track;
}

void cw_soundtrack_free(CwSoundtrack *track) {
  if (!track)
    return;
  cw_soundscape_free(track->scape);
  cw_output_free(track->output);
  cw_wave_unref(track->wave);
  cw_value_unref(track->failures);
  g_free(track);
}

void cw_soundtrack_add(CwSoundtrack *track, const CwLocalRun *run) {
  const CwClient *client = run->client;
  for (guint i = 0; i < client->events->len; i++)
    cw_soundscape_hear(track->scape, &g_array_index(client->events, CwEvent, i), client->actors);
  cw_soundscape_sync(track->scape, cw_client_scene(client).level);
  CwMuzzle eyes = cw_player_muzzle(&client->player, client->arena);
  CwHearing hearing = {
      {eyes.at, eyes.yaw, eyes.pitch, true}, client->player.body.at, client->actors, true};
  cw_soundscape_update(track->scape, &hearing, client->arena->tick_seconds);
  const GPtrArray *voices = cw_soundscape_voices(track->scape);
  for (guint i = 0; i < voices->len; i++) {
    const char *failure = cw_asset_failure(((const CwVoice *)voices->pdata[i])->clip);
    if (failure)
      cw_value_set_bool(track->failures, failure, true);
  }
  size_t first = frame_at(run, track->ticks++), count = frame_at(run, track->ticks) - first;
  g_autofree float *levels = g_new(float, 2 * count);
  cw_output_render(track->output, levels, count);
  for (size_t i = 0; i < 2 * count; i++)
    track->wave->samples[2 * first + i] = cw_sample_of(levels[i]);
}

bool cw_soundtrack_save(const CwSoundtrack *track, const char *path, GPtrArray *warnings,
                        GError **error) {
  for (size_t i = 0; i < cw_value_count(track->failures); i++)
    g_ptr_array_add(warnings, g_strdup_printf(_("%s; a beep stands in for it"),
                                              cw_value_key(track->failures, i)));
  g_autoptr(GBytes) bytes = cw_wave_format(track->wave);
  return cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
