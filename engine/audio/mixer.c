#include "audio/mixer.h"

#include "world/ray.h"

#define FADE_SECONDS 0.04
#define LOOP_FADE_SECONDS 0.25
/* Longer than a sound device's block, so that a gain of 0 is heard before a stop or after a start.
 */
#define SETTLE_SECONDS 0.03
/* A voice keeps its channel until another is this much more audible. */
#define INCUMBENCY 1.4
#define INAUDIBLE 1e-4
#define FASTEST 60.0 /* m/s; anything faster has jumped */

#define WALL_INTERVAL 0.12
#define MUFFLING_SECONDS 0.15
/* A sound that lies on a surface, or within its own prop, isn't behind it. */
#define SURFACE_CLEARANCE 0.15
#define PROP_CLEARANCE 1.0
/* A prop is seldom a whole wall. */
#define PROP_MUFFLING 0.6

struct CwMixer {
  CwOutput *output;
  GPtrArray *voices, *ranking;
  GHashTable *last_clips; /* a profile's name -> the index of the clip, plus one */
  GRand *random;
  int free_channels[CW_OUTPUT_CHANNELS], free_count;
  CwVec3 right, up, back;
};

CwMixer *cw_mixer_new(CwOutput *output) {
  CwMixer *mixer = g_new(CwMixer, 1);
  *mixer = (CwMixer){output, g_ptr_array_new(), g_ptr_array_new(), g_hash_table_new(NULL, NULL),
                     g_rand_new_with_seed(1)};
  for (int i = CW_OUTPUT_CHANNELS; i-- > 0;)
    mixer->free_channels[mixer->free_count++] = i;
  return mixer;
}

static void release_channel(CwMixer *mixer, CwVoice *voice) {
  if (voice->channel < 0)
    return;
  cw_output_stop(mixer->output, voice->channel);
  mixer->free_channels[mixer->free_count++] = voice->channel;
  voice->channel = -1;
}

static void voice_free(CwMixer *mixer, CwVoice *voice) {
  release_channel(mixer, voice);
  cw_profile_unref(voice->profile);
  g_free(voice);
}

void cw_mixer_free(CwMixer *mixer) {
  for (guint i = 0; i < mixer->voices->len; i++)
    voice_free(mixer, mixer->voices->pdata[i]);
  g_ptr_array_unref(mixer->voices);
  g_ptr_array_unref(mixer->ranking);
  g_hash_table_unref(mixer->last_clips);
  g_rand_free(mixer->random);
  g_free(mixer);
}

static double between(CwMixer *mixer, double one, double other) {
  return one + (other - one) * g_rand_double(mixer->random);
}

static void draw_take(CwMixer *mixer, CwVoice *voice, int clip) {
  const CwProfile *profile = voice->profile;
  if (clip < 0 || clip >= (int)profile->clips->len)
    clip =
        cw_choose_clip(mixer->random, (int)profile->clips->len,
                       GPOINTER_TO_INT(g_hash_table_lookup(mixer->last_clips, profile->name)) - 1);
  g_hash_table_insert(mixer->last_clips, (void *)profile->name, GINT_TO_POINTER(clip + 1));
  voice->clip = profile->clips->pdata[clip];
  voice->drawn_gain = between(mixer, profile->gain_min, profile->gain_max);
  voice->pitch = between(mixer, profile->pitch_min, profile->pitch_max);
}

CwVoice *cw_mixer_add(CwMixer *mixer, const CwProfile *profile, int clip) {
  if (profile->clips->len == 0)
    return NULL;
  CwVoice *voice = g_new(CwVoice, 1);
  *voice = (CwVoice){.falloff = profile->falloff,
                     .gain = 1,
                     .positioned = true,
                     .profile = cw_profile_ref(profile),
                     .channel = -1,
                     .wall_age = INFINITY,
                     .fresh = true};
  draw_take(mixer, voice, clip);
  g_ptr_array_add(mixer->voices, voice);
  return voice;
}

const GPtrArray *cw_mixer_voices(const CwMixer *mixer) {
  return mixer->voices;
}

static bool loops(const CwVoice *voice) {
  return voice->repeats && voice->profile->loop;
}

static void grow_older(CwMixer *mixer, CwVoice *voice, double seconds) {
  if (voice->fresh) {
    /* Two torches must not crackle as one. */
    if (voice->repeats)
      voice->age = loops(voice) ? between(mixer, 0, 60) : -between(mixer, 0, voice->profile->pause);
    return;
  }
  bool paused = voice->age < 0;
  voice->age = paused ? fmin(0, voice->age + seconds) : voice->age + seconds;
  if (voice->channel >= 0 && !cw_output_is_playing(mixer->output, voice->channel))
    release_channel(mixer, voice);
  /* With no channel, a clip's moment has passed. */
  if (paused || voice->channel >= 0 || loops(voice) ||
      (voice->repeats && voice->age < voice->length))
    return;
  voice->ended |= !voice->repeats;
  if (voice->repeats) {
    draw_take(mixer, voice, -1);
    voice->age = -voice->profile->pause * between(mixer, 0.5, 1.5);
  }
}

static void locate(CwVoice *voice, const CwEar *ear, double seconds) {
  CwVec3 offset = voice->positioned ? cw_subtract(voice->at, ear->at) : cw_vec3(0, 0, 0);
  if (seconds > 0 && !voice->fresh) {
    CwVec3 velocity = cw_scale(cw_subtract(offset, voice->offset), 1 / seconds);
    voice->velocity = ear->doppler && cw_length(velocity) < FASTEST ? velocity : cw_vec3(0, 0, 0);
  }
  voice->offset = offset;
  voice->distance_gain = voice->positioned ? cw_falloff_gain(voice->falloff, cw_length(offset)) : 1;
}

static double wall_between(const CwLevel *level, CwVec3 ear, CwVec3 offset) {
  CwRay ray = {ear, cw_normalize(offset)};
  double distance = cw_length(offset);
  CwHit hit;
  if (distance > SURFACE_CLEARANCE &&
      cw_level_cast(level, ray, distance - SURFACE_CLEARANCE, CW_RAY_SOLID, &hit))
    return 1;
  return distance > PROP_CLEARANCE &&
                 cw_level_cast(level, ray, distance - PROP_CLEARANCE, CW_RAY_SHAPES, &hit)
             ? PROP_MUFFLING
             : 0;
}

static void look_for_walls(CwVoice *voice, const CwEar *ear, const CwLevel *level, double seconds) {
  voice->wall_age += seconds;
  if (voice->positioned && voice->wall_age >= WALL_INTERVAL) {
    /* A sound goes over a kerb or a swell in the ground that hides where it is made. */
    voice->wall = wall_between(level, ear->at, voice->offset);
    if (voice->wall > 0)
      voice->wall = fmin(voice->wall,
                         wall_between(level, ear->at, cw_add(voice->offset, cw_vec3(0, 0.6, 0))));
    voice->wall_age = 0;
  }
  double step = voice->channel < 0 ? 1 : seconds / MUFFLING_SECONDS;
  voice->muffling += CLAMP(voice->wall - voice->muffling, -step, step);
}

static double audibility_of(const CwVoice *voice) {
  bool playing = voice->channel >= 0;
  if (voice->ended || !(playing || loops(voice) || voice->age == 0))
    return 0;
  /* Most clips die away. */
  double left = playing && !loops(voice) ? fmax(0.05, 1 - voice->age / voice->length) : 1;
  return voice->gain * voice->drawn_gain * voice->distance_gain * left *
         (1 - 0.6 * voice->muffling) * (playing ? INCUMBENCY : 1);
}

static int most_audible_first(const void *a, const void *b) {
  double one = (*(CwVoice *const *)a)->audibility, other = (*(CwVoice *const *)b)->audibility;
  return (one < other) - (one > other);
}

static CwVec3 in_head(const CwMixer *mixer, CwVec3 vector) {
  return cw_vec3(cw_dot(vector, mixer->right), cw_dot(vector, mixer->up),
                 cw_dot(vector, mixer->back));
}

static CwSourceSettings state_of(const CwMixer *mixer, const CwVoice *voice) {
  return (CwSourceSettings){in_head(mixer, voice->offset), in_head(mixer, voice->velocity),
                            voice->gain * voice->drawn_gain * voice->distance_gain *
                                fmax(0, voice->fade),
                            voice->pitch, voice->muffling};
}

static void take_channel(CwMixer *mixer, CwVoice *voice) {
  const CwWave *wave = cw_asset_wave(voice->clip);
  voice->channel = mixer->free_channels[--mixer->free_count];
  voice->length = cw_wave_seconds(wave) / voice->pitch;
  voice->fade = loops(voice) ? -SETTLE_SECONDS / LOOP_FADE_SECONDS : 1;
  voice->silence = 0;
  CwSourceSettings state = state_of(mixer, voice);
  cw_output_start(
      mixer->output, voice->channel,
      &(CwTake){wave, voice->positioned, voice->dry, loops(voice), voice->age * voice->pitch},
      &state);
}

static void keep_channel(CwMixer *mixer, CwVoice *voice, bool wins, double seconds) {
  double step = seconds / (loops(voice) ? LOOP_FADE_SECONDS : FADE_SECONDS);
  voice->silence = wins || voice->fade > 0 ? 0 : voice->silence + seconds;
  voice->fade = wins ? fmin(1, voice->fade + step) : fmax(0, voice->fade - step);
  CwSourceSettings state = state_of(mixer, voice);
  if (voice->silence >= SETTLE_SECONDS)
    release_channel(mixer, voice);
  else
    cw_output_set(mixer->output, voice->channel, &state);
}

/* Rays are dear, so only the voices that may win are tested for walls. */
static void rank(CwMixer *mixer, const CwEar *ear, const CwLevel *level, double seconds) {
  GPtrArray *ranking = mixer->ranking;
  g_ptr_array_set_size(ranking, 0);
  for (guint i = 0; i < mixer->voices->len; i++) {
    CwVoice *voice = mixer->voices->pdata[i];
    grow_older(mixer, voice, seconds);
    locate(voice, ear, seconds);
    voice->fresh = false;
    voice->audibility = audibility_of(voice);
    if (voice->audibility > INAUDIBLE || voice->channel >= 0)
      g_ptr_array_add(ranking, voice);
  }
  g_ptr_array_sort(ranking, most_audible_first);
  for (guint i = 0; i < MIN(ranking->len, 2 * CW_AUDIBLE_VOICES); i++) {
    CwVoice *voice = ranking->pdata[i];
    look_for_walls(voice, ear, level, seconds);
    voice->audibility = audibility_of(voice);
  }
  g_ptr_array_sort(ranking, most_audible_first);
}

void cw_mixer_update(CwMixer *mixer, const CwEar *ear, const CwLevel *level, double seconds) {
  mixer->back = cw_scale(cw_direction(ear->yaw, ear->pitch), -1);
  mixer->right = cw_direction(ear->yaw - 90, 0);
  mixer->up = cw_cross(mixer->back, mixer->right);
  rank(mixer, ear, level, seconds);
  for (guint i = 0; i < mixer->ranking->len; i++) {
    CwVoice *voice = mixer->ranking->pdata[i];
    bool wins = i < CW_AUDIBLE_VOICES && voice->audibility > INAUDIBLE;
    if (voice->channel >= 0)
      keep_channel(mixer, voice, wins, seconds);
    else if (wins && mixer->free_count > 0)
      take_channel(mixer, voice);
  }
  guint kept = 0;
  for (guint i = 0; i < mixer->voices->len; i++) {
    CwVoice *voice = mixer->voices->pdata[i];
    if (voice->channel >= 0 || (voice->repeats && !voice->ended))
      mixer->voices->pdata[kept++] = voice;
    else
      voice_free(mixer, voice);
  }
  g_ptr_array_set_size(mixer->voices, (int)kept);
}
