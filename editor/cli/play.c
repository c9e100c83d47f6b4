#include "base/file.h"
#include "cli/navigation.h"
#include "cli/soundtrack.h"
#include "cli/together.h"
#include "formats/package.h"
#include "import/import.h"
#include "net/local_run.h"
#include "online/sent_level.h"
#include "sim/logic/outcome.h"
#include "sim/npc/swarm.h"

static const CwField flags[] = {
    {"seconds", CW_FIELD_NUMBER, N_("Seconds"),
     N_("How long to play; a recording knows its own length"), NULL, 0, CW_LONGEST_RUN, "s"},
    {"inputs", CW_FIELD_FILE, N_("Inputs"),
     N_("A recording, or a file with one input on each line")},
    {"weapon", CW_FIELD_TEXT, N_("Weapon"), N_("What the player has in hand at first")},
    {"start", CW_FIELD_INTEGER, N_("Start"), N_("The id of the player start, if not the first"),
     NULL, 1, CW_MAX_ID},
    {"invulnerable", CW_FIELD_BOOL, N_("Invulnerable"), N_("The player takes no damage")},
    {"seed", CW_FIELD_INTEGER, N_("Seed"), N_("Decides which messages are late or lost"), NULL, 0,
     UINT32_MAX},
    {"tick_rate", CW_FIELD_INTEGER, N_("Tick rate"), N_("Ticks a second, if not 60"), NULL, 10,
     1000},
    {"record", CW_FIELD_FILE, N_("Record"), N_("Saves the run as a recording")},
    {"audio", CW_FIELD_FILE, N_("Audio"), N_("Saves what the player hears as a WAV file")},
    {"hrtf", CW_FIELD_BOOL, N_("HRTF"), N_("Renders that for headphones")},
    {"join", CW_FIELD_TEXT, N_("Join"),
     N_("Plays in real time at HOST:PORT, in the level that is sent from there")},
    CW_PASSWORD_FLAG,
    CW_TIMEOUT_FLAG,
    CW_THREADS_FLAG,
    {NULL},
};

/* Inputs are in seconds, so they keep their meaning at another rate. */
static void change_tick_rate(CwRecording *script, int rate) {
  double factor = (double)rate / script->setup.tick_rate;
  for (guint i = 0; i < script->cues->len; i++) {
    CwCue *cue = &g_array_index(script->cues, CwCue, i);
    cue->tick = (uint32_t)round(cue->tick * factor);
    cue->input.turn = (float)(cue->input.turn / factor);
    cue->input.look = (float)(cue->input.look / factor);
  }
  script->ticks = (uint32_t)round(script->ticks * factor);
  script->setup.tick_rate = rate;
}

/* The inputs, with the flags laid over them. */
static CwRecording *read_script(CwCall *call, GError **error) {
  const CwValue *given = call->flags, *inputs = cw_value_get(given, CW_KEY_INPUTS);
  g_autoptr(CwRecording) script =
      inputs ? cw_recording_load(cw_value_text(inputs), error) : cw_recording_parse("", "", error);
  if (!script)
    return NULL;
  CwSetup *setup = &script->setup;
  if (cw_value_get(given, CW_KEY_TICK_RATE))
    change_tick_rate(script, (int)cw_value_get_number(given, CW_KEY_TICK_RATE));
  if (cw_value_get(given, CW_KEY_JOIN))
    change_tick_rate(script, CW_TICK_RATE);
  if (cw_value_get(given, CW_KEY_SECONDS)) {
    script->ticks = (uint32_t)round(cw_value_get_number(given, CW_KEY_SECONDS) * setup->tick_rate);
  } else if (!*script->state_hash && script->ticks == 0) {
    (void)cw_fail_usage(call, error, _("--seconds is missing"));
    return NULL;
  }
  if (cw_value_get(given, CW_KEY_WEAPON))
    setup->weapon = g_intern_string(cw_value_get_text(given, CW_KEY_WEAPON));
  if (cw_value_get(given, CW_KEY_START))
    setup->start = (CwId)cw_value_get_number(given, CW_KEY_START);
  if (cw_value_get(given, CW_KEY_SEED))
    setup->seed = (uint32_t)cw_value_get_number(given, CW_KEY_SEED);
  setup->invulnerable |= cw_value_get_bool(given, CW_KEY_INVULNERABLE);
  setup->threads = (int)cw_value_get_number(given, CW_KEY_THREADS);
  for (guint i = 0; i < script->cues->len; i++) {
    CwCue *cue = &g_array_index(script->cues, CwCue, i);
    cue->channel = cw_channel_settings_with(cue->channel, given);
  }
  return g_steal_pointer(&script);
}

/* printf would count bytes, and so pad a label with an accent too little. */
static char *padded(const char *label) {
  return g_strdup_printf("%s%*s", label, (int)MAX(1, 12 - g_utf8_strlen(label, -1)), "");
}

static void report_counts(CwCall *call, const char *key, const char *label, GHashTable *counts) {
  CwValue *map = cw_value_new_map();
  GHashTableIter each;
  g_hash_table_iter_init(&each, counts);
  for (void *name, *count; g_hash_table_iter_next(&each, &name, &count);)
    cw_value_set_number(map, name, (double)GPOINTER_TO_SIZE(count));
  g_autofree char *heading = padded(label);
  for (size_t i = 0; i < cw_value_count(map); i++)
    g_string_append_printf(call->text, "%-12s%.0f %s\n", i == 0 ? heading : "",
                           cw_value_number(cw_value_item(map, i)), cw_value_key(map, i));
  cw_value_set(call->result, key, map);
}

static void report_player(CwCall *call, const CwPlayer *player) {
  CwValue *map = cw_value_new_map();
  cw_value_set_point(map, "at", player->body.at);
  cw_value_set_number(map, "yaw", player->yaw);
  cw_value_set_number(map, "pitch", player->pitch);
  cw_value_set_number(map, "health", player->health);
  cw_value_set(call->result, "player", map);
  CwVec3 at = cw_round_to_millimetres(player->body.at);
  g_string_append_printf(call->text, _("Player      at %.10g,%.10g,%.10g with %.0f health\n"), at.x,
                         at.y, at.z, ceil(player->health));
}

static void report_slots(CwCall *call, const CwSwarm *swarm, CwRingKind ring, const char *key,
                         const char *label) {
  int counts[CW_SLOT_ABSENT + 1] = {0};
  for (int slot = 0; slot < cw_ring_sizes[ring]; slot++)
    counts[cw_swarm_slot(swarm, CW_FIRST_PLAYER, ring, slot, NULL)]++;
  CwValue *map = cw_value_new_map();
  cw_value_set_number(map, "free", counts[CW_SLOT_FREE]);
  cw_value_set_number(map, "held", counts[CW_SLOT_HELD]);
  cw_value_set_number(map, "blocked", counts[CW_SLOT_BLOCKED]);
  cw_value_set(call->result, key, map);
  g_autofree char *heading = padded(label);
  if (counts[CW_SLOT_ABSENT] == 0)
    g_string_append_printf(call->text, _("%-12s%d held, %d free, %d blocked\n"), heading,
                           counts[CW_SLOT_HELD], counts[CW_SLOT_FREE], counts[CW_SLOT_BLOCKED]);
}

/* The end of a run, with the slots that knights would find. NULL if they have no navmesh. */
static CwSim *survey_for_knights(const CwSim *sim) {
  g_autoptr(CwValue) state = cw_sim_carry_over(sim);
  CwSetup setup = sim->arena->setup;
  setup.state = state;
  setup.at = cw_first_player(sim)->body.at;
  setup.surveyed = "knight";
  g_autoptr(CwArena) arena = cw_arena_new(sim->arena->source, &setup, NULL);
  return arena ? cw_sim_new(arena) : NULL;
}

static void report_npcs(CwCall *call, const CwSim *sim) {
  const CwSwarm *swarm = cw_sim_swarm(sim);
  CwValue *list = cw_value_new_list();
  int counts[CW_NPC_STATES] = {0};
  for (int i = 0; i < cw_swarm_count(swarm); i++) {
    CwNpcInfo npc = cw_swarm_npc(swarm, i);
    const CwActor *actor = cw_sim_actor(sim, npc.actor);
    CwValue *map = cw_value_new_map();
    cw_value_set_point(map, "at", actor->at);
    cw_value_set_text(map, "state", cw_npc_state_name(npc.state));
    cw_value_set_text(map, "type", npc.type->name);
    cw_value_set_number(map, "health", actor->health);
    cw_value_append(list, map);
    cw_value_set_text(map, "team", npc.team);
    counts[npc.state]++;
    if (npc.state != CW_NPC_STUCK)
      continue;
    cw_value_set_text(map, "why", cw_stuck_reason_text(npc.reason));
    if (npc.culprit)
      cw_value_set_number(map, "stuck_by", npc.culprit);
    if (counts[CW_NPC_STUCK] == 1)
      g_string_append_printf(call->text, _("Stuck       first at %.1f,%.1f,%.1f: %s\n"),
                             actor->at.x, actor->at.y, actor->at.z,
                             cw_stuck_reason_text(npc.reason));
  }
  cw_value_set(call->result, "npcs", list);
  const char *label = _("NPCs");
  for (CwNpcState state = 0; state < CW_NPC_STATES; state++) {
    if (counts[state] == 0)
      continue;
    g_string_append_printf(call->text, "%-12s%d %s\n", label, counts[state],
                           cw_npc_state_name(state));
    label = "";
  }
  bool met = cw_swarm_first_contact(swarm) >= 0;
  cw_value_set(call->result, "first_contact",
               met ? cw_value_new_number(cw_swarm_first_contact(swarm)) : cw_value_new_null());
  if (met)
    g_string_append_printf(call->text, _("Contact     after %.1f s\n"),
                           cw_swarm_first_contact(swarm));
  g_autoptr(CwSim) survey =
      cw_swarm_slot(swarm, CW_FIRST_PLAYER, CW_RING_MELEE, 0, NULL) == CW_SLOT_ABSENT
          ? survey_for_knights(sim)
          : NULL;
  report_slots(call, survey ? cw_sim_swarm(survey) : swarm, CW_RING_MELEE, "slots", _("Slots"));
  report_slots(call, swarm, CW_RING_RANGED, "ranged_slots", _("Far slots"));
}

static void report_client(CwCall *call, const CwLocalRun *run) {
  const CwClient *client = run->client;
  double up = (double)cw_channel_bytes(run->up), down = (double)cw_channel_bytes(run->down),
         seconds = MAX(run->recording->ticks, 1) * run->arena->tick_seconds;
  cw_value_set_number(call->result, "ticks", run->recording->ticks);
  cw_value_set_number(call->result, "shots", (double)run->shots);
  cw_value_set_number(call->result, "mispredicted_shots", (double)client->mispredicted_shots);
  cw_value_set_number(call->result, "corrections", (double)client->corrections);
  cw_value_set_number(call->result, "bytes_up", up);
  cw_value_set_number(call->result, "bytes_down", down);
  g_string_append_printf(call->text,
                         _("Shots       %zu, %zu mispredicted\nLink        %.0f bytes a second up, "
                           "%.0f down; %zu corrections\n"),
                         run->shots, client->mispredicted_shots, up / seconds, down / seconds,
                         client->corrections);
  report_counts(call, "impacts", _("Impacts"), run->impacts);
  report_counts(call, "footsteps", _("Footsteps"), run->footsteps);
}

static void report(CwCall *call, const CwLocalRun *run) {
  const CwRecording *recording = run->recording;
  const CwSim *sim = cw_local_run_sim(run);
  double tick_ms = cw_server_seconds(run->server) * 1000 / MAX(recording->ticks, 1);
  cw_value_set_number(call->result, "tick_ms", tick_ms);
  cw_value_set_text(call->result, "state_hash", recording->state_hash);
  g_string_append_printf(call->text, _("Ticks       %u, %.3f ms each\nState hash  %s\n"),
                         recording->ticks, tick_ms, recording->state_hash);
  cw_call_report_outcome(call, cw_sim_tally(sim)->outcome,
                         cw_sim_tally(sim)->ticks * sim->arena->tick_seconds);
  report_player(call, cw_first_player(sim));
  report_client(call, run);
  report_npcs(call, sim);
}

static CwLocalRun *begin(CwCall *call, CwSetup setup, GError **error) {
  const char *path = call->operands->pdata[0];
  bool is_package = cw_path_has_extension(path, ".cwmap");
  g_autoptr(CwPackage) package =
      is_package ? cw_package_load(path, &cw_import_loader, error) : NULL;
  g_autoptr(CwLevel) level = is_package ? NULL : cw_call_open_level(call, error);
  if (!package && !level)
    return NULL;
  setup.progress = call->progress;
  setup.navmeshes = package ? package->navmeshes : NULL;
  CwLocalRun *run = cw_local_run_new(package ? package->level : level, &setup, error);
  if (!run)
    g_prefix_error(error, "%s: ", path);
  return run;
}

/* Sets `*track` only if --audio asks for one. */
static bool begin_track(CwCall *call, const CwLocalRun *run, uint32_t ticks, CwSoundtrack **track,
                        GError **error) {
  if (!cw_value_get(call->flags, CW_KEY_AUDIO))
    return true;
  *track = cw_soundtrack_new(run, ticks, cw_value_get_bool(call->flags, CW_KEY_HRTF), error);
  return *track != NULL;
}

static bool save_track(CwCall *call, const CwSoundtrack *track, GError **error) {
  return !track || cw_soundtrack_save(track, cw_value_get_text(call->flags, CW_KEY_AUDIO),
                                      call->warnings, error);
}

/* A guest knows of them only what it draws. */
static void report_seen_npcs(CwCall *call, const CwClient *client) {
  CwValue *list = cw_value_new_list();
  CW_EACH_RECORD (CwActor, actor, client->actors) {
    if (actor->kind != CW_ACTOR_NPC)
      continue;
    CwValue *map = cw_value_new_map();
    cw_value_set_point(map, "at", actor->at);
    cw_value_set_text(map, "state", cw_npc_state_name(cw_npc_pose(actor).state));
    cw_value_set_number(map, "health", actor->health);
    cw_value_append(list, map);
  }
  cw_value_set(call->result, "npcs", list);
}

/* The host has the last word on where the player is. */
static void report_guest(CwCall *call, const CwGuest *guest) {
  CwPlayer player = guest->run->client->player;
  CW_EACH_RECORD (CwScore, score, guest->board.scores)
    if (score->number == guest->number) {
      player.body.at = score->at;
      player.health = score->health;
    }
  cw_value_set_number(call->result, "number", guest->number);
  report_player(call, &player);
  report_client(call, guest->run);
  report_seen_npcs(call, guest->run->client);
  cw_call_report_scores(call, &guest->board);
}

static void play_as_guest(CwCall *call, CwGuest *guest, const CwRecording *script,
                          CwSoundtrack *track) {
  const CwRecording *played = guest->run->recording;
  CwPacer pacer = {0};
  cw_progress_add_work(call->progress, (int)script->ticks);
  while (guest->stage != CW_GUEST_GONE) {
    if (cw_call_take_interrupt(call) || played->ticks == script->ticks)
      cw_guest_leave(guest);
    cw_guest_listen(guest, cw_pacer_wait(&pacer, guest->transport));
    if (guest->stage == CW_GUEST_GONE && !guest->error && !guest->has_left)
      g_ptr_array_add(call->warnings, g_strdup_printf(_("the host ended the game after %.1f s"),
                                                      (double)played->ticks / CW_TICK_RATE));
    if (!cw_pacer_take_tick(&pacer) || guest->stage != CW_GUEST_PLAYING)
      continue;
    const CwCue *cue = cw_recording_cue(script, played->ticks);
    cw_guest_tick(guest, cue->input, cue->channel);
    cw_events_warn(guest->run->client->events, call->warnings);
    if (track)
      cw_soundtrack_add(track, guest->run);
    cw_progress_step(call->progress);
  }
}

static bool join(CwCall *call, GError **error) {
  static const char *const hosts[] = {"weapon", "start", "invulnerable", "tick_rate", "record"};
  for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++) {
    g_autofree char *flag = g_strdelimit(g_strdup(hosts[i]), "_", '-');
    if (cw_value_get(call->flags, hosts[i]))
      return cw_fail_usage(call, error,
                           _("--%s doesn't go with --join, since the host runs the game"), flag);
  }
  g_autoptr(CwRecording) script = read_script(call, error);
  if (!script)
    return false;
  CwJoinRequest request = {cw_value_get_text(call->flags, CW_KEY_JOIN), cw_call_password(call),
                           cw_value_get_number(call->flags, CW_KEY_TIMEOUT), &cw_import_loader,
                           script->setup};
  request.setup.progress = call->progress;
  g_autoptr(CwGuest) guest = cw_join(&request, error);
  g_autoptr(CwSoundtrack) track = NULL;
  if (!guest || !begin_track(call, guest->run, script->ticks, &track, error))
    return false;
  play_as_guest(call, guest, script, track);
  report_guest(call, guest);
  if (guest->error)
    return cw_fail(error, guest->error->code, "%s: %s", request.address, guest->error->message);
  return save_track(call, track, error);
}

static bool run(CwCall *call, GError **error) {
  const char *audio = cw_value_get_text(call->flags, CW_KEY_AUDIO);
  if (cw_value_get(call->flags, CW_KEY_AUDIO) && !cw_path_has_extension(audio, ".wav"))
    return cw_fail_usage(call, error, _("%s: the name must end in .wav"), audio);
  if (cw_value_get(call->flags, CW_KEY_JOIN))
    return join(call, error);
  if (call->operands->len == 0)
    return cw_fail_usage(call, error, _("expected %s"), "MAP");
  g_autoptr(CwRecording) script = read_script(call, error);
  g_autoptr(CwLocalRun) run = script ? begin(call, script->setup, error) : NULL;
  g_autoptr(CwSoundtrack) track = NULL;
  if (!run || !begin_track(call, run, script->ticks, &track, error))
    return false;
  cw_progress_add_work(call->progress, (int)script->ticks);
  for (uint32_t tick = 0; tick < script->ticks; tick++) {
    if (!cw_progress_check(call->progress, error))
      return false;
    const CwCue *cue = cw_recording_cue(script, tick);
    cw_local_run_tick(run, cue->input, cue->channel);
    cw_events_warn(run->client->events, call->warnings);
    if (track)
      cw_soundtrack_add(track, run);
    cw_progress_step(call->progress);
  }
  const CwRecording *recording = cw_local_run_recording(run);
  if (*script->state_hash && !g_str_equal(script->state_hash, recording->state_hash))
    g_ptr_array_add(call->warnings,
                    g_strdup_printf(_("the recorded run ended with the state hash %s: %s"),
                                    script->state_hash,
                                    cw_recording_why_differs(script, recording)));
  cw_local_run_settle(run);
  report(call, run);
  if (!save_track(call, track, error))
    return false;
  const CwValue *path = cw_value_get(call->flags, CW_KEY_RECORD);
  return !path || cw_recording_save(recording, cw_value_text(path), error);
}

static void append_note(GString *text) {
  g_string_append(text, _("\nThe defaults apply where --inputs says nothing else.\n"));
  g_string_append(text, _("With --join, MAP is not read, and may be left out.\n"));
}

const CwVerb cw_play_verb = {"play",
                             "MAP",
                             N_("Runs a play-test with no window, as fast as it can"),
                             0,
                             1,
                             flags,
                             cw_channel_fields,
                             run,
                             append_note};
