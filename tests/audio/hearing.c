/* Listens to what OpenAL renders through its loopback device. */
#include "audio/soundscape.h"
#include "base/file.h"
#include "formats/wave_file.h"
#include "import/import.h"
#include "net/local_run.h"
#include "present/particles.h"
#include "sim/weapons/shot.h"
#include "support/program.h"

#include <malloc.h>

#define TICK (1.0 / CW_TICK_RATE)
#define BLOCK 800 /* frames in a tick */

typedef struct {
  CwLevel *level;
  CwOutput *output;
  CwSoundscape *scape;
  CwHearing hearing;
  double before[2]; /* the last two samples on the left */
} Rig;

typedef struct {
  double left, right, both; /* root mean squares */
  double kink;              /* the greatest second difference, which a click stands out in */
} Heard;

/* A lawn with no reverb, and ears over its middle. */
static Rig rig_new(void) {
  Rig rig = {cw_level_create(cw_grid(CW_GRID_SQUARE, 2), &cw_import_loader),
             cw_output_open_loopback(NULL), .hearing = {{{0, 1.5, 0}}, .surroundings = true}};
  g_autoptr(CwValue) settings = cw_test_value("{'reverb':'none'}");
  cw_level_set_settings(rig.level, settings);
  cw_test_add_slab(rig.level, -40, -40, 40, 40, -1, 0, "grass");
  cw_test_place(rig.level, "{'type':'player_start'}");
  rig.scape = cw_soundscape_new(rig.output, rig.level, CW_FIRST_PLAYER);
  return rig;
}

static void rig_clear(Rig *rig) {
  cw_soundscape_free(rig->scape);
  cw_output_free(rig->output);
  cw_level_free(rig->level);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, rig_clear)

/* A tone in the first channel, whose ends are eased over a fiftieth of a second. */
static void define_tone(Rig *rig, const char *name, double pitch, double seconds, int channels,
                        const char *fields) {
  g_autoptr(CwWave) wave =
      cw_wave_new(CW_OUTPUT_RATE, channels, (size_t)(seconds * CW_OUTPUT_RATE));
  for (size_t i = 0; i < wave->frames; i++) {
    double time = (double)i / CW_OUTPUT_RATE, ease = fmin(1, 50 * fmin(time, seconds - time));
    wave->samples[i * (size_t)channels] = cw_sample_of(0.4 * ease * sin(2 * G_PI * pitch * time));
  }
  g_autofree char *path = cw_test_path(name),
                  *json = g_strdup_printf("{'clips':['%s'],%s}", path, fields);
  g_autoptr(GBytes) bytes = cw_wave_format(wave);
  g_assert_true(cw_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL));
  cw_test_define(rig->level, "sound", name, json);
  cw_soundscape_sync(rig->scape, rig->level);
}

static Heard listen_for(Rig *rig, int ticks) {
  Heard heard = {0};
  cw_soundscape_sync(rig->scape, rig->level);
  for (int tick = 0; tick < ticks; tick++) {
    float frames[BLOCK][2];
    cw_soundscape_update(rig->scape, &rig->hearing, TICK);
    cw_output_render(rig->output, frames[0], BLOCK);
    for (int i = 0; i < BLOCK; i++) {
      heard.left += pow(frames[i][0], 2) / (ticks * BLOCK);
      heard.right += pow(frames[i][1], 2) / (ticks * BLOCK);
      heard.kink = fmax(heard.kink, fabs(frames[i][0] - 2 * rig->before[1] + rig->before[0]));
      rig->before[0] = rig->before[1];
      rig->before[1] = frames[i][0];
    }
  }
  return (Heard){sqrt(heard.left), sqrt(heard.right), sqrt(heard.left + heard.right), heard.kink};
}

static Heard settle(Rig *rig) {
  listen_for(rig, 24);
  return listen_for(rig, 3);
}

static void sound(Rig *rig, const char *name, int actor, CwVec3 at) {
  cw_soundscape_hear(rig->scape, &(CwEvent){CW_EVENT_FOOTSTEP, actor, .at = at, .name = name},
                     rig->hearing.actors);
}

/* The player's first step rings on, through a second of running and turning 90 degrees left. */
static void run_and_swing(Rig *rig, const char *anchor, Heard heard[CW_TICK_RATE]) {
  g_autofree char *fields = g_strdup_printf("'anchor':'%s'", anchor);
  define_tone(rig, "step_soft", 600, 2, 1, fields);
  CwSetup setup = cw_setup_default();
  g_autoptr(CwLocalRun) run = cw_local_run_new(rig->level, &setup, NULL);
  const CwClient *client = run->client;
  for (int tick = -1; tick < CW_TICK_RATE;) {
    cw_local_run_tick(run, (CwInput){.forward = 1, .turn = tick < 0 ? 0 : 90.0F / CW_TICK_RATE},
                      (CwChannelSettings){.predict = true});
    CwMuzzle eyes = cw_player_muzzle(&client->player, client->arena);
    rig->hearing =
        (CwHearing){{eyes.at, eyes.yaw, eyes.pitch, true}, client->player.body.at, client->actors};
    if (tick >= 0) {
      heard[tick++] = listen_for(rig, 1);
    } else if (g_hash_table_size(run->footsteps) > 0) {
      cw_soundscape_hear(rig->scape, &g_array_index(client->events, CwEvent, 0), client->actors);
      listen_for(rig, 3);
      tick++;
    }
  }
  g_assert_cmpfloat_with_epsilon(client->player.yaw, 90, 1e-3);
  rig->hearing.actors = NULL;
}

static void test_follow_stays_centred(void) {
  g_auto(Rig) rig = rig_new();
  Heard heard[CW_TICK_RATE];
  run_and_swing(&rig, "follow", heard);
  g_assert_cmpfloat(heard[0].both, >, 0.05);
  for (int i = 0; i < CW_TICK_RATE; i++) {
    g_assert_cmpfloat_with_epsilon(heard[i].left / heard[i].right, 1, 0.01);
    g_assert_cmpfloat_with_epsilon(heard[i].both / heard[0].both, 1, 0.01);
  }
}

static void test_stay_falls_behind(void) {
  g_auto(Rig) rig = rig_new();
  Heard heard[CW_TICK_RATE];
  run_and_swing(&rig, "stay", heard);
  Heard last = heard[CW_TICK_RATE - 1];
  g_assert_cmpfloat_with_epsilon(heard[0].left / heard[0].right, 1, 0.02);
  g_assert_cmpfloat(last.left, >, 2 * last.right);
  g_assert_cmpfloat(last.both, <, 0.6 * heard[0].both);
  /* The chord of a quarter circle points 135 degrees to the left: facing that way centres the step,
   * and makes it louder than facing away does. */
  rig.hearing.ear.yaw += 135;
  listen_for(&rig, 2);
  Heard facing = listen_for(&rig, 1);
  rig.hearing.ear.yaw += 180;
  listen_for(&rig, 2);
  g_assert_cmpfloat_with_epsilon(facing.left / facing.right, 1, 0.03);
  g_assert_cmpfloat(facing.both, >, 1.2 * listen_for(&rig, 1).both);
}

static void test_local(void) {
  g_auto(Rig) rig = rig_new();
  define_tone(&rig, "click", 600, 0.5, 1, "'anchor':'local'");
  sound(&rig, "click", CW_FIRST_PLAYER, cw_vec3(6, 1.5, 0));
  Heard own = settle(&rig);
  g_assert_cmpfloat_with_epsilon(own.left / own.right, 1, 0.01);
  listen_for(&rig, 10);
  sound(&rig, "click", 3, cw_vec3(6, 1.5, 0));
  Heard other = settle(&rig);
  g_assert_cmpfloat(other.right, >, 10 * other.left);
  g_assert_cmpfloat(other.both, <, own.both / 2);
}

/* A guest hears the first player's one step ring on, as that player walks past from left to right.
 */
static void test_another_player(void) {
  g_auto(Rig) rig = rig_new();
  define_tone(&rig, "step_soft", 600, 3, 1, "'anchor':'local'");
  CwSetup setup = cw_setup_default();
  g_autoptr(CwLocalRun) run = cw_local_run_new(rig.level, &setup, NULL);
  CwConnection *connection = cw_server_join_remote(run->server);
  CwSim *sim = cw_local_run_sim(run);
  cw_first_player(sim)->body.at = cw_vec3(-5, 0, -2);
  g_autoptr(GBytes) welcome = cw_server_report(connection);
  CwClient *guest = cw_client_new_remote(run->arena, welcome);
  cw_soundscape_set_player(rig.scape, guest->player.id);
  Heard first = {0}, last = {0};
  for (int tick = 0, ringing = 0; tick < 2 * CW_TICK_RATE; tick++) {
    cw_local_run_tick(run, (CwInput){.right = 1}, (CwChannelSettings){.predict = true});
    g_autoptr(GBytes) report = cw_server_report(connection);
    cw_client_receive(guest, report);
    cw_client_look(guest);
    rig.hearing = (CwHearing){{{1, 1.5, 0}}, guest->player.body.at, guest->actors};
    if (guest->events->len > 0 && ringing++ == 0)
      cw_soundscape_hear(rig.scape, &g_array_index(guest->events, CwEvent, 0), guest->actors);
    last = listen_for(&rig, 1);
    first = ringing == 10 ? last : first;
  }
  g_assert_cmpfloat(first.left, >, 1.5 * first.right);
  g_assert_cmpfloat(last.right, >, 1.5 * last.left);
  cw_client_free(guest);
}

static void test_gain_follows_the_curve(void) {
  static const double distances[] = {1, 2, 3, 5, 9, 14, 19, 21};
  g_auto(Rig) rig = rig_new();
  define_tone(&rig, "hum", 600, 5, 1, "'near':2,'far':20,'rolloff':0.5");
  g_autoptr(CwProfile) profile = cw_profile_new(rig.level, "hum");
  sound(&rig, "hum", CW_NOBODY, cw_vec3(0, 1.5, -1));
  double whole = settle(&rig).both;
  for (size_t i = 0; i < G_N_ELEMENTS(distances); i++) {
    double beyond = CLAMP(distances[i] - 2, 0, 18),
           wanted = (1 - pow(beyond / 18, 2)) / (1 + beyond / 4);
    rig.hearing.ear.at.z = distances[i] - 1;
    g_assert_cmpfloat_with_epsilon(cw_falloff_gain(profile->falloff, distances[i]), wanted, 1e-12);
    g_assert_cmpfloat_with_epsilon(settle(&rig).both / whole, wanted, 0.002);
  }
}

static void test_stereo(void) {
  g_auto(Rig) rig = rig_new();
  define_tone(&rig, "left_only", 600, 1, 2, "'loop':true");
  cw_soundscape_audition(rig.scape, "left_only", -1, 0);
  Heard plain = settle(&rig);
  g_assert_cmpfloat(plain.left, >, 10 * plain.right);
  cw_soundscape_audition(rig.scape, NULL, -1, 0);
  cw_test_place(rig.level, "{'type':'sound','sound':'left_only','at':[2,1.5,0]}");
  Heard placed = settle(&rig);
  g_assert_cmpfloat(placed.right, >, 10 * placed.left);
  /* A head doesn't keep all of a sound from the far ear. */
  cw_output_set_hrtf(rig.output, true);
  Heard by_head = settle(&rig);
  g_assert_cmpfloat(by_head.right, >, 1.2 * by_head.left);
  g_assert_cmpfloat(by_head.right, <, 10 * by_head.left);
}

static double left_by_wall(double pitch) {
  g_auto(Rig) rig = rig_new();
  define_tone(&rig, "hum", pitch, 3, 1, "'far':100");
  sound(&rig, "hum", CW_NOBODY, cw_vec3(0, 0, -10));
  double open = settle(&rig).both;
  cw_test_add_slab(rig.level, -10, -6, 10, -4, 0, 4, "stone");
  return settle(&rig).both / open;
}

static void test_walls_muffle(void) {
  g_assert_cmpfloat_with_epsilon(left_by_wall(120), 0.45, 0.03);
  g_assert_cmpfloat(left_by_wall(6000), <, 0.05);
}

static double tail_at(Rig *rig, double x) {
  rig->hearing.ear.at.x = x;
  listen_for(rig, 90);
  sound(rig, "clap", CW_NOBODY, cw_vec3(x, 1.5, -1));
  listen_for(rig, 50);
  return listen_for(rig, 10).both;
}

static void test_zones(void) {
  g_auto(Rig) rig = rig_new();
  define_tone(&rig, "clap", 900, 0.05, 1, "'near':2");
  define_tone(&rig, "hum", 600, 5, 1, "'loop':true");
  cw_test_place(rig.level, "{'type':'sound_zone','at':[10,0,0],'reverb':'open'}");
  cw_test_place(rig.level, "{'type':'sound_zone','at':[20,0,0],'reverb':'hall'}");
  cw_test_place(rig.level, "{'type':'sound_zone','at':[30,0,0],'reverb':'cave'}");
  double none = tail_at(&rig, 0), open = tail_at(&rig, 10), hall = tail_at(&rig, 20),
         cave = tail_at(&rig, 30);
  g_assert_cmpfloat(none, <, 1e-7);
  g_assert_cmpfloat(open, >, 1e-6);
  g_assert_cmpfloat(hall, >, 2 * open);
  g_assert_cmpfloat(cave, >, 1.5 * hall);

  cw_test_place(rig.level,
                "{'type':'sound_zone','at':[-20,0,0],'reverb':'none','ambience':'hum','fade':4}");
  rig.hearing.ear.at.x = -20;
  listen_for(&rig, 60);
  double within = settle(&rig).both;
  rig.hearing.ear.at.x = -15;
  g_assert_cmpfloat_with_epsilon(settle(&rig).both / within, 0.75, 0.02);
  rig.hearing.surroundings = false;
  listen_for(&rig, 30);
  g_assert_cmpuint(cw_soundscape_voices(rig.scape)->len, ==, 0);
}

static void test_pauses(void) {
  g_auto(Rig) rig = rig_new();
  define_tone(&rig, "chirp", 600, 0.1, 1, "'pause':0.4");
  cw_test_place(rig.level, "{'type':'sound','sound':'chirp','at':[0,1.5,-1]}");
  int starts = 0;
  bool sounding = false;
  for (int tick = 0; tick < 10 * CW_TICK_RATE; tick++) {
    bool now = listen_for(&rig, 1).both > 0.01;
    starts += now && !sounding;
    sounding = now;
  }
  g_assert_cmpint(abs(starts - 20), <=, 3);
}

static void test_thousand_npcs(void) {
  g_auto(Rig) rig = rig_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(GArray) actors = g_array_new(FALSE, FALSE, sizeof(CwActor));
  define_tone(&rig, "cheer", 150, 1.5, 1,
              "'anchor':'follow','gain_min':0.2,'gain_max':0.2,'pitch_min':0.8,'near':2,'far':80");
  for (int i = 0; i < 1000; i++) {
    CwActor npc = {cw_scale(cw_direction(137.5 * i, 0), 2 + 0.035 * i), .kind = CW_ACTOR_NPC,
                   .id = i + 1};
    g_array_append_val(actors, npc);
  }
  rig.hearing.actors = actors;
  for (int i = 1000; i > 0; i--)
    cw_soundscape_hear(rig.scape, &(CwEvent){CW_EVENT_CHEER, i}, actors);
  listen_for(&rig, 1);
  const GPtrArray *voices = cw_soundscape_voices(rig.scape);
  g_assert_cmpuint(voices->len, ==, CW_AUDIBLE_VOICES);
  for (guint i = 0; i < voices->len; i++)
    g_assert_cmpint(((const CwVoice *)voices->pdata[i])->body, <=, CW_AUDIBLE_VOICES);

  /* Each cheers about once a second, so channels change hands all the time. */
  int fading = 0;
  for (int tick = 0; tick < 3 * CW_TICK_RATE; tick++) {
    for (int i = 0; i < 17; i++)
      cw_soundscape_hear(rig.scape, &(CwEvent){CW_EVENT_CHEER, g_rand_int_range(random, 1, 1001)},
                         actors);
    Heard heard = listen_for(&rig, 1);
    g_assert_cmpfloat(heard.both, >, 0.01);
    g_assert_cmpfloat(heard.kink, <, 1e-3);
    for (guint i = 0; i < voices->len; i++)
      fading += ((const CwVoice *)voices->pdata[i])->fade < 1;
  }
  g_assert_cmpint(fading, >, 500);
}

/* Under a sanitizer this is 0, and the sanitizer looks for leaks itself. */
static size_t bytes_in_use(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

static void shoot_and_wait(Rig *rig, CwParticles *particles, const CwArena *arena, int shots) {
  g_autoptr(GArray) events = cw_events_new();
  uint8_t index = 0;
  for (int shot = 0; shot < shots; shot++) {
    cw_shoot(&(CwScene){arena, .level = arena->level}, CW_FIRST_PLAYER,
             cw_arena_weapon(arena, g_intern_string(shot % 20 ? "rifle" : "shotgun")),
             (CwMuzzle){{0, 1.5, 0}, shot * 137.5, -20}, &index, g_array_set_size(events, 0));
    for (guint i = 0; i < events->len; i++) {
      cw_particles_hear(particles, &g_array_index(events, CwEvent, i));
      cw_soundscape_hear(rig->scape, &g_array_index(events, CwEvent, i), NULL);
    }
    if (shot % 50 == 49) {
      cw_particles_advance(particles, TICK);
      listen_for(rig, 1);
    }
  }
  g_assert_cmpuint(cw_particles_sprites(particles, cw_vec3(0, 0, 0))->len, >=, CW_PARTICLE_BUDGET);
  g_assert_cmpuint(cw_soundscape_voices(rig->scape)->len, >=, CW_AUDIBLE_VOICES);
  cw_particles_advance(particles, 30);
  listen_for(rig, 90);
  g_assert_cmpuint(cw_particles_count(particles).hits + cw_particles_count(particles).marks, ==, 0);
  g_assert_cmpuint(cw_soundscape_voices(rig->scape)->len, ==, 0);
  for (int channel = 0; channel < CW_OUTPUT_CHANNELS; channel++)
    g_assert_false(cw_output_is_playing(rig->output, channel));
}

static void test_ten_thousand_shots(void) {
  g_auto(Rig) rig = rig_new();
  cw_test_add_slab(rig.level, 2, -8, 6, 8, 0, 0.25, "metal");
  cw_test_add_slab(rig.level, -6, -8, -2, 8, 0, 0.25, "water");
  CwSetup setup = cw_setup_default();
  g_autoptr(CwArena) arena = cw_arena_new(rig.level, &setup, NULL);
  g_autoptr(CwParticles) particles = cw_particles_new(rig.level);
  shoot_and_wait(&rig, particles, arena, 2000);
  size_t warm = bytes_in_use();
  shoot_and_wait(&rig, particles, arena, 10000);
  g_assert_cmpuint(bytes_in_use(), <, warm + 10000);
}

static void test_command_line(void) {
  g_auto(Rig) rig = rig_new();
  g_autofree char *level = cw_test_path("a.cwlevel"), *path = cw_test_path("run.wav");
  g_assert_true(cw_level_save(rig.level, level, NULL));
  cw_test_write_json("inputs", "{'time':1,'fire':true}");
  g_autoptr(CwValue) silent = cw_test_cli(0, "play a.cwlevel --seconds 2 --inputs inputs");
  g_autoptr(CwValue) loud =
      cw_test_cli(0, "play a.cwlevel --seconds 2 --inputs inputs --audio run.wav");
  g_assert_cmpstr(cw_value_get_text(silent, "state_hash"), ==,
                  cw_value_get_text(loud, "state_hash"));
  g_autoptr(CwWave) wave = cw_import_loader.load_wave(path, NULL, NULL);
  g_assert_cmpint(wave->channels, ==, 2);
  g_assert_cmpfloat(cw_wave_seconds(wave), ==, 2);
  size_t first = 0;
  while (first < wave->frames && abs(wave->samples[2 * first]) < 1000)
    first++;
  g_assert_cmpfloat_with_epsilon((double)first / wave->rate, 1, 0.01);
  cw_test_cli_fails(2, "play a.cwlevel --seconds 1 --audio run.mp3", "must end in .wav");
  cw_test_cli_fails(1, "play a.cwlevel --seconds 3601 --audio run.wav", "at most 3600 seconds");
}

/* As a program of its own, since OpenAL chooses its drivers once. */
static void test_no_device(void) {
  if (g_test_subprocess()) {
    g_setenv("ALSOFT_DRIVERS", "alsa", true);
    g_setenv("ALSA_CONFIG_PATH", "/dev/null", true);
    GError *error = NULL;
    g_assert_null(cw_output_open(&error));
    cw_test_assert_error_says(&error, "no sound device");
    g_printerr("the terminal is back");
    return;
  }
  g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed();
  g_test_trap_assert_stderr("the terminal is back");
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_setenv("ALSOFT_DRIVERS", "null", true);
  g_test_add_func("/hearing/follow-stays-centred", test_follow_stays_centred);
  g_test_add_func("/hearing/stay-falls-behind", test_stay_falls_behind);
  g_test_add_func("/hearing/local", test_local);
  g_test_add_func("/hearing/another-player", test_another_player);
  g_test_add_func("/hearing/gain-follows-the-curve", test_gain_follows_the_curve);
  g_test_add_func("/hearing/stereo", test_stereo);
  g_test_add_func("/hearing/walls-muffle", test_walls_muffle);
  g_test_add_func("/hearing/zones", test_zones);
  g_test_add_func("/hearing/pauses", test_pauses);
  g_test_add_func("/hearing/thousand-npcs", test_thousand_npcs);
  g_test_add_func("/hearing/ten-thousand-shots", test_ten_thousand_shots);
  g_test_add_func("/hearing/command-line", test_command_line);
  g_test_add_func("/hearing/no-device", test_no_device);
  return g_test_run();
}
