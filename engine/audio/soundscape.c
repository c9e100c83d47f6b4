#include "audio/soundscape.h"

#include "present/event_sounds.h"
#include "present/fixtures.h"
#include "schema/schemas.h"

/* Twenty pellets on one wall sound like a few. */
#define MOST_ALIKE_IMPACTS 3
#define HARD_LANDING 3.0 /* the fall, in metres, that is heard at full gain */
#define REVERB_SECONDS 0.25

/* No fixture has these keys. */
enum {
  AUDITION_KEY = 1,
  LEVEL_AMBIENCE_KEY
};

/* In the order of cw_reverbs. */
static const CwReverb rooms[] = {
    {0, 1, 0.5, 0.03}, {0.035, 1.3, 0.35, 0.12}, {0.22, 1.9, 0.7, 0.022}, {0.36, 3.4, 1.05, 0.045}};

struct CwSoundscape {
  CwActorId player; /* who listens */
  CwOutput *output;
  CwMixer *mixer;
  CwFixtures fixtures;
  CwValue *settings;    /* the level's, with the defaults */
  GHashTable *profiles; /* name -> CwProfile, under the present catalog */
  GHashTable *impacts;  /* CwProfile -> how often the latest shot has started it */
  GHashTable *held;     /* during an update: key -> a CwVoice that no one has asked for yet */
  CwReverb reverb;
};

CwSoundscape *cw_soundscape_new(CwOutput *output, const CwLevel *level, CwActorId player) {
  CwSoundscape *scape = g_new(CwSoundscape, 1);
  *scape = (CwSoundscape){
      player,
      output,
      cw_mixer_new(output),
      .profiles =
          g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)cw_profile_unref),
      .impacts = g_hash_table_new(NULL, NULL),
      .held = g_hash_table_new(g_int64_hash, g_int64_equal),
  };
  cw_soundscape_sync(scape, level);
  return scape;
}

void cw_soundscape_free(CwSoundscape *scape) {
  if (!scape)
    return;
  cw_mixer_free(scape->mixer);
  cw_fixtures_clear(&scape->fixtures);
  cw_value_unref(scape->settings);
  g_hash_table_unref(scape->profiles);
  g_hash_table_unref(scape->impacts);
  g_hash_table_unref(scape->held);
  g_free(scape);
}

void cw_soundscape_sync(CwSoundscape *scape, const CwLevel *level) {
  if (!scape->settings || scape->fixtures.level->settings != level->settings) {
    cw_value_unref(scape->settings);
    scape->settings = cw_fields_complete(cw_level_fields, level->settings);
  }
  if (cw_fixtures_sync(&scape->fixtures, level)) {
    g_hash_table_remove_all(scape->profiles);
    cw_output_sweep(scape->output);
  }
}

void cw_soundscape_set_player(CwSoundscape *scape, CwActorId player) {
  scape->player = player;
}

const GPtrArray *cw_soundscape_voices(const CwSoundscape *scape) {
  return cw_mixer_voices(scape->mixer);
}

/* NULL for no name. */
static const CwProfile *profile_of(CwSoundscape *scape, const char *name) {
  CwProfile *profile = name && *name ? g_hash_table_lookup(scape->profiles, name) : NULL;
  if (!profile && name && *name) {
    profile = cw_profile_new(scape->fixtures.level, name);
    g_hash_table_insert(scape->profiles, (char *)profile->name, profile);
  }
  return profile;
}

static const char *field_of(const CwSoundscape *scape, const char *kind, const char *name,
                            const char *field) {
  return name
             ? cw_value_get_text(cw_catalog_find(scape->fixtures.level->catalog, kind, name), field)
             : NULL;
}

static bool is_one_too_many(CwSoundscape *scape, const CwProfile *profile) {
  int count = GPOINTER_TO_INT(g_hash_table_lookup(scape->impacts, profile)) + 1;
  g_hash_table_insert(scape->impacts, (void *)profile, GINT_TO_POINTER(count));
  return count > MOST_ALIKE_IMPACTS;
}

void cw_soundscape_hear(CwSoundscape *scape, const CwEvent *event, const GArray *actors) {
  bool is_impact = event->kind == CW_EVENT_IMPACT;
  if (event->kind == CW_EVENT_SHOT)
    g_hash_table_remove_all(scape->impacts);
  const CwProfile *profile =
      profile_of(scape, cw_event_sound(scape->fixtures.level->catalog, event, actors));
  CwVoice *voice = profile && !(is_impact && is_one_too_many(scape, profile))
                       ? cw_mixer_add(scape->mixer, profile, -1)
                       : NULL;
  if (!voice)
    return;
  int maker = cw_event_sound_maker(event);
  voice->at = event->at;
  voice->positioned = profile->anchor != CW_ANCHOR_LOCAL || maker != scape->player;
  voice->body = profile->anchor == CW_ANCHOR_STAY ? CW_NOBODY : maker;
  if (event->kind == CW_EVENT_LAND)
    voice->gain = CLAMP(event->amount / HARD_LANDING, 0.25, 1);
}

void cw_soundscape_audition(CwSoundscape *scape, const char *name, int clip, double distance) {
  const GPtrArray *voices = cw_mixer_voices(scape->mixer);
  for (guint i = 0; i < voices->len; i++) {
    CwVoice *voice = voices->pdata[i];
    voice->ended |= voice->key == AUDITION_KEY;
  }
  const CwProfile *profile = profile_of(scape, name);
  CwVoice *voice = profile ? cw_mixer_add(scape->mixer, profile, clip) : NULL;
  if (!voice)
    return;
  voice->key = AUDITION_KEY;
  voice->positioned = false;
  voice->dry = true;
  voice->gain = cw_falloff_gain(profile->falloff, distance);
}

static void follow_body(CwVoice *voice, CwActorId player, const CwHearing *hearing) {
  const CwActor *actor = cw_actor_in(hearing->actors, voice->body);
  if (!hearing->actors || (voice->body != player && (!actor || actor->kind == CW_ACTOR_GONE))) {
    voice->body = CW_NOBODY;
    return;
  }
  CwVec3 feet = actor ? actor->at : hearing->player;
  if (voice->fresh)
    voice->height = fmax(0, voice->at.y - feet.y);
  voice->at = cw_add(feet, cw_vec3(0, voice->height, 0));
}

/* The voice that goes on under a key for as long as each update asks for it; may be NULL. */
static CwVoice *hold(CwSoundscape *scape, uint64_t key, const CwProfile *profile) {
  CwVoice *voice = g_hash_table_lookup(scape->held, &key);
  if (voice && cw_profile_equal(voice->profile, profile)) {
    g_hash_table_remove(scape->held, &key);
    return voice;
  }
  voice = cw_mixer_add(scape->mixer, profile, -1);
  if (voice) {
    voice->key = key;
    voice->repeats = true;
  }
  return voice;
}

static void hold_source(CwSoundscape *scape, const CwPartRef *fixture, bool is_emitter,
                        CwVec3 ear) {
  const CwPart *part = fixture->part;
  const CwProfile *profile = profile_of(
      scape, is_emitter ? field_of(scape, "emitter", cw_part_text(part, CW_KEY_EFFECT), "sound")
                        : cw_part_text(part, CW_KEY_SOUND));
  if (!profile || !cw_part_bool(part, CW_KEY_ON))
    return;
  CwFalloff falloff = profile->falloff;
  if (!is_emitter) {
    falloff.near = cw_part_number(part, CW_KEY_NEAR);
    falloff.far = cw_part_number(part, CW_KEY_FAR);
  }
  CwVoice *voice = cw_distance(ear, part->transform.origin) < falloff.far
                       ? hold(scape, cw_part_key(*fixture), profile)
                       : NULL;
  if (!voice)
    return;
  voice->at = part->transform.origin;
  voice->falloff = falloff;
  voice->gain = is_emitter ? 1 : cw_part_number(part, CW_KEY_GAIN);
}

static void hold_sources(CwSoundscape *scape, CwFixtureKind kind, CwVec3 ear) {
  const GArray *fixtures = scape->fixtures.lists[kind];
  for (guint i = 0; i < fixtures->len; i++)
    hold_source(scape, &g_array_index(fixtures, CwPartRef, i), kind == CW_FIXTURE_EMITTER, ear);
}

static void hold_ambience(CwSoundscape *scape, uint64_t key, const CwValue *name, double fraction) {
  const CwProfile *profile = fraction > 0 ? profile_of(scape, cw_value_text(name)) : NULL;
  CwVoice *voice = profile ? hold(scape, key, profile) : NULL;
  if (!voice)
    return;
  voice->positioned = false;
  voice->dry = true;
  voice->gain = fraction;
}

static void add_reverb(CwReverb *sum, const CwReverb *reverb, double fraction) {
  sum->gain += reverb->gain * fraction;
  sum->decay += reverb->decay * fraction;
  sum->brightness += reverb->brightness * fraction;
  sum->delay += reverb->delay * fraction;
}

static const CwReverb *room_of(const CwValue *name) {
  return &rooms[MAX(0, cw_choice_index(cw_reverbs, cw_value_text(name)))];
}

/* A later zone lies over an earlier one, and the level gets what they leave. */
static CwReverb enter_zones(CwSoundscape *scape, const CwHearing *hearing) {
  const GArray *zones = scape->fixtures.lists[CW_FIXTURE_ZONE];
  CwReverb reverb = {0};
  double left = 1;
  for (guint i = zones->len; i-- > 0 && left > 0;) {
    const CwPartRef *zone = &g_array_index(zones, CwPartRef, i);
    double fraction = left * cw_sound_zone_fraction(zone->part, hearing->ear.at);
    left -= fraction;
    add_reverb(&reverb, room_of(cw_part_get(zone->part, CW_KEY_REVERB)), fraction);
    hold_ambience(scape, cw_part_key(*zone), cw_part_get(zone->part, CW_KEY_AMBIENCE),
                  fraction * hearing->surroundings);
  }
  add_reverb(&reverb, room_of(cw_value_get(scape->settings, CW_KEY_REVERB)), left);
  hold_ambience(scape, LEVEL_AMBIENCE_KEY, cw_value_get(scape->settings, CW_KEY_AMBIENCE),
                left * hearing->surroundings);
  return reverb;
}

static void ease_reverb(CwSoundscape *scape, CwReverb wanted, double seconds) {
  double kept = scape->reverb.decay > 0 ? exp(-seconds / REVERB_SECONDS) : 0;
  CwReverb eased = {0};
  add_reverb(&eased, &scape->reverb, kept);
  add_reverb(&eased, &wanted, 1 - kept);
  scape->reverb = eased;
  cw_output_set_reverb(scape->output, eased);
}

static gboolean let_go(void *key, void *voice, void *unused) {
  ((CwVoice *)voice)->ended = true;
  return TRUE;
}

void cw_soundscape_update(CwSoundscape *scape, const CwHearing *hearing, double seconds) {
  const GPtrArray *voices = cw_mixer_voices(scape->mixer);
  for (guint i = 0; i < voices->len; i++) {
    CwVoice *voice = voices->pdata[i];
    if (voice->body != CW_NOBODY)
      follow_body(voice, scape->player, hearing);
    if (voice->repeats && !voice->ended)
      g_hash_table_insert(scape->held, &voice->key, voice);
  }
  if (hearing->surroundings) {
    hold_sources(scape, CW_FIXTURE_EMITTER, hearing->ear.at);
    hold_sources(scape, CW_FIXTURE_SOUND, hearing->ear.at);
  }
  ease_reverb(scape, enter_zones(scape, hearing), seconds);
  g_hash_table_foreach_remove(scape->held, let_go, NULL);
  g_hash_table_remove_all(scape->impacts);
  cw_mixer_update(scape->mixer, &hearing->ear, scape->fixtures.level, seconds);
}
