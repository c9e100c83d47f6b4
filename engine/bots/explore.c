#include "bots/explore.h"

#include "base/disjoint_sets.h"
#include "base/noise.h"
#include "base/text.h"
#include "bots/bot.h"
#include "bots/footholds.h"
#include "net/local_run.h"
#include "sim/logic/signals.h"
#include "sim/player/contact.h"

#define MOST_OF_A_KIND 25
#define MOST_PROOFS 4     /* that are tried for one finding */
#define LONGEST_TOUR 3600 /* seconds */
/* In metres. */
#define NEIGHBOURHOOD 1.5 /* places in squares of this size that touch are one finding */
#define AS_FORESEEN 0.5
#define WITHIN_A_BLOW 1.2
#define HAVEN_COLOR 0xb36bffa0U

static const CwChannelSettings direct = {.predict = true};

typedef struct {
  const CwCourse *course;
  CwProgress *progress;
  CwFootholds *footholds;
  CwRecording *tour;
  CwExploration *found;
  guint unproven;
} Explorer;

/* A place, and for an escape the hop that leaves it. */
typedef CwFall Lead;

const char *cw_exploit_name(CwExploitKind kind) {
  static const char *const names[] = {"escape", "trap", "skip"};
  return names[kind];
}

static void clear_exploit(void *data) {
  g_free(((CwExploit *)data)->message);
  cw_recording_free(((CwExploit *)data)->recording);
}

void cw_exploration_free(CwExploration *exploration) {
  if (!exploration)
    return;
  g_array_unref(exploration->exploits);
  g_array_unref(exploration->havens);
  g_ptr_array_unref(exploration->caveats);
  g_free(exploration);
}

static void make_tour(Explorer *explorer) {
  const CwCourse *course = explorer->course;
  g_autoptr(CwLocalRun) run = cw_local_run_in(cw_arena_ref(course->arena));
  g_autoptr(CwBot) bot = cw_bot_new(course, (CwSkill){"", 0.1, 0, 1440}, 1);
  const CwSim *sim = cw_local_run_sim(run);
  const CwObjective *last = cw_course_objective(course, course->objectives->len - 1);
  bool is_over = false, is_through = false;
  while (!is_over && cw_progress_check(explorer->progress, NULL)) {
    cw_footholds_spread(explorer->footholds, sim);
    is_through = cw_sim_tally(sim)->outcome == CW_OUTCOME_WON ||
                 (cw_bot_objective(bot) == last && explorer->footholds->places->len > 0);
    is_over = is_through || cw_sim_tally(sim)->outcome != CW_OUTCOME_NONE ||
              cw_bot_has_given_up(bot) ||
              sim->tick > (uint32_t)cw_arena_ticks(sim->arena, LONGEST_TOUR);
    cw_local_run_tick(run, cw_bot_act(bot, sim), direct);
  }
  explorer->tour = cw_recording_copy(run->recording);
  g_autofree char *step = cw_bot_describe(bot);
  if (!is_through)
    cw_warn(explorer->found->caveats,
            _("The bot didn't get past the step “%s”, so what lies beyond that was not explored."),
            step);
  if (!explorer->footholds->is_complete)
    cw_warn(explorer->found->caveats,
            _("The level is too large to explore whole: only the nearest %d places were visited."),
            CW_MOST_FOOTHOLDS);
}

/* The search took the doors that open for anyone to be open. */
static void play_hop(CwLocalRun *run, CwHop hop) {
  const CwPlayer *player = cw_first_player(cw_local_run_sim(run));
  for (int tick = 0; tick < hop.ticks; tick++) {
    CwScene scene = cw_client_scene(run->client);
    const CwActor *usable = cw_scene_usable(&scene, player->body.at, player->yaw);
    CwInput input = cw_hop_input(hop, tick, player, run->arena);
    input.use = usable && usable->kind == CW_ACTOR_DOOR && !player->has_used;
    cw_local_run_tick(run, input, direct);
  }
}

static CwLocalRun *play_to(const Explorer *explorer, uint32_t place) {
  CwLocalRun *run = cw_local_run_in(cw_arena_ref(explorer->course->arena));
  g_autoptr(GArray) hops = g_array_new(FALSE, FALSE, sizeof(CwHop));
  const CwFoothold *foothold = cw_foothold(explorer->footholds, place);
  for (; foothold->parent != CW_NO_FOOTHOLD;
       foothold = cw_foothold(explorer->footholds, foothold->parent))
    g_array_append_val(hops, foothold->hop);
  for (uint32_t tick = 0; tick < foothold->tick && cw_progress_check(explorer->progress, NULL);
       tick++)
    cw_local_run_tick(run, cw_recording_cue(explorer->tour, tick)->input, direct);
  for (guint i = hops->len; i-- > 0;)
    play_hop(run, g_array_index(hops, CwHop, i));
  return run;
}

static bool falls_out(CwLocalRun *run, CwHop hop) {
  const CwPlayer *player = cw_first_player(cw_local_run_sim(run));
  play_hop(run, hop);
  for (int tick = 0;
       !player->body.grounded && player->health > 0 && tick < 60 * run->arena->setup.tick_rate;
       tick++)
    cw_local_run_tick(run, (CwInput){0}, direct);
  return player->body.at.y < run->arena->kill_height;
}

static char *describe(const Explorer *explorer, const CwExploit *exploit, int gate) {
  if (exploit->kind == CW_EXPLOIT_ESCAPE)
    return g_strdup(_("The player can leave the world here, and falls to their death."));
  if (exploit->kind == CW_EXPLOIT_TRAP)
    return g_strdup(_("The player can get in here, and has no way out."));
  g_autofree char *name = cw_part_name(cw_arena_part(explorer->course->arena, gate));
  return g_strdup_printf(exploit->outcome == CW_OUTCOME_WON
                             ? _("The player can get round %s here while it bars the way, and win.")
                             : _("The player can get round %s here while it bars the way."),
                         name);
}

/* The last place before it was behind the gate. */
static CwVec3 find_crossing(const CwFootholds *footholds, const CwFoothold *place) {
  int gate = place->gate;
  while (place->parent != CW_NO_FOOTHOLD && place->gate == gate)
    place = cw_foothold(footholds, place->parent);
  return place->body.at;
}

/* The search moves the body alone, so triggers, lifts and NPCs may yet spoil what it found. */
static bool prove(Explorer *explorer, CwExploitKind kind, Lead lead) {
  const CwFoothold *place = cw_foothold(explorer->footholds, lead.from);
  g_autoptr(CwLocalRun) run = play_to(explorer, lead.from);
  const CwSim *sim = cw_local_run_sim(run);
  CwExploit exploit = {kind, place->body.at};
  if (cw_first_player(sim)->health <= 0 ||
      cw_distance(cw_first_player(sim)->body.at, place->body.at) > AS_FORESEEN ||
      (kind == CW_EXPLOIT_ESCAPE && !falls_out(run, lead.hop)))
    return false;
  if (kind == CW_EXPLOIT_SKIP) {
    CwPartRef gate = cw_arena_part(sim->arena, place->gate);
    if (!cw_device_shuts(*cw_sim_device(sim, place->gate), gate.part))
      return false;
    exploit.entity = gate.entity->id;
    exploit.at = find_crossing(explorer->footholds, place);
  }
  cw_local_run_tick(run, (CwInput){0}, direct);
  exploit.outcome = (CwOutcome)cw_sim_tally(sim)->outcome;
  exploit.message = describe(explorer, &exploit, place->gate);
  exploit.recording = cw_recording_copy(cw_local_run_recording(run));
  g_array_append_val(explorer->found->exploits, exploit);
  return true;
}

static void *square_of(CwVec3 at, int shift) {
  const double sides[] = {at.x, at.y, at.z};
  uint64_t hash = 0;
  for (int i = 0; i < 3; i++, shift /= 3)
    hash = cw_hash_number(hash, floor(sides[i] / NEIGHBOURHOOD) + shift % 3);
  return GSIZE_TO_POINTER(hash);
}

static uint32_t *group_neighbours(const CwFootholds *footholds, const GArray *leads) {
  uint32_t *groups = cw_sets_new(leads->len);
  g_autoptr(GHashTable) squares = g_hash_table_new(NULL, NULL);
  for (uint32_t i = 0; i < leads->len; i++) {
    CwVec3 at = cw_foothold(footholds, g_array_index(leads, Lead, i).from)->body.at;
    for (int shift = 0; shift < 27; shift++) {
      uint32_t other = GPOINTER_TO_UINT(g_hash_table_lookup(squares, square_of(at, shift)));
      if (other)
        cw_sets_join(groups, i, other - 1);
    }
    g_hash_table_insert(squares, square_of(at, 13), GUINT_TO_POINTER(i + 1));
  }
  return groups;
}

/* One finding for each group. Neighbours share most of their way, so the tries are spread out. */
static void prove_groups(Explorer *explorer, CwExploitKind kind, const GArray *leads,
                         uint32_t *groups) {
  g_autofree uint32_t *seen = g_new0(uint32_t, leads->len + 1);
  g_autofree bool *is_proven = g_new0(bool, leads->len + 1);
  guint count = 0, proven = 0;
  for (uint32_t i = 0; i < leads->len && cw_progress_check(explorer->progress, NULL); i++) {
    uint32_t group = cw_sets_find(groups, i), number = ++seen[group];
    count += number == 1;
    bool is_due = false;
    for (uint32_t tries = 0, due = 1; tries < MOST_PROOFS; tries++, due = 6 * due - 4)
      is_due |= number == due;
    if (is_due && !is_proven[group] && proven < MOST_OF_A_KIND)
      proven += is_proven[group] = prove(explorer, kind, g_array_index(leads, Lead, i));
  }
  explorer->unproven += count - proven;
}

static void find_escapes(Explorer *explorer) {
  const GArray *leads = explorer->footholds->falls;
  g_autofree uint32_t *groups = group_neighbours(explorer->footholds, leads);
  prove_groups(explorer, CW_EXPLOIT_ESCAPE, leads, groups);
}

static void find_traps(Explorer *explorer) {
  g_autofree bool *is_dead = cw_footholds_dead_ends(explorer->footholds);
  g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(Lead));
  for (uint32_t i = 0; i < explorer->footholds->places->len; i++)
    if (is_dead[i])
      g_array_append_vals(leads, &(Lead){i}, 1);
  g_autofree uint32_t *groups = group_neighbours(explorer->footholds, leads);
  prove_groups(explorer, CW_EXPLOIT_TRAP, leads, groups);
}

static bool is_at_goal(const CwArena *arena, CwVec3 feet) {
  CW_EACH_RECORD (int, index, arena->goals) {
    const CwPart *goal = cw_arena_part(arena, *index).part;
    if (cw_distance(goal->transform.origin, feet) <
        cw_part_number(goal, CW_KEY_RADIUS) + arena->rules.radius)
      return true;
  }
  return false;
}

/* One for each gate, and if it can one that wins. */
static void find_skips(Explorer *explorer) {
  const CwArena *arena = explorer->course->arena;
  const CwFootholds *footholds = explorer->footholds;
  g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(Lead));
  g_autofree uint32_t *firsts = g_new0(uint32_t, arena->parts->len + 1),
                      *groups = cw_sets_new(footholds->places->len + arena->parts->len);
  for (int wins = 1; wins >= 0; wins--)
    for (uint32_t i = 0; i < footholds->places->len; i++) {
      const CwFoothold *place = cw_foothold(footholds, i);
      if (place->gate < 0 || (wins && (firsts[place->gate] || !is_at_goal(arena, place->body.at))))
        continue;
      g_array_append_vals(leads, &(Lead){i}, 1);
      firsts[place->gate] = firsts[place->gate] ? firsts[place->gate] : leads->len;
      cw_sets_join(groups, leads->len - 1, firsts[place->gate] - 1);
    }
  prove_groups(explorer, CW_EXPLOIT_SKIP, leads, groups);
}

/* The islands of a mesh that NPCs start on; with no spawner, that of the player's start. */
static GHashTable *list_islands(const CwArena *arena, const CwCrowdMesh *mesh, int number) {
  GHashTable *islands = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < MAX(arena->spawners->len, 1); i++) {
    const CwPart *spawner = arena->spawners->len
                                ? cw_arena_part(arena, g_array_index(arena->spawners, int, i)).part
                                : NULL;
    CwSpot spot =
        cw_crowd_mesh_locate(mesh, spawner ? spawner->transform.origin : arena->start, 4, 4);
    if (spot.polygon != CW_NO_POLYGON &&
        (!spawner ||
         cw_roster_type(arena->roster, cw_roster_type_of(arena->roster, spawner))->agent_mesh ==
             number))
      g_hash_table_add(islands, GUINT_TO_POINTER(mesh->polygons[spot.polygon].island));
  }
  return islands;
}

static void find_havens(const Explorer *explorer) {
  const CwArena *arena = explorer->course->arena;
  GArray *havens = explorer->found->havens;
  CW_EACH_RECORD (CwFoothold, place, explorer->footholds->places)
    g_array_append_val(havens, place->body.at);
  for (int i = 0; i < (arena->spawners->len ? (int)arena->roster->meshes->len : 1); i++) {
    const CwCrowdMesh *mesh = arena->spawners->len
                                  ? g_array_index(arena->roster->meshes, CwAgentMesh, i).mesh
                                  : explorer->course->plan->mesh;
    g_autoptr(GHashTable) islands = list_islands(arena, mesh, i);
    for (guint j = havens->len; j-- > 0;) {
      CwSpot spot = cw_crowd_mesh_locate(mesh, g_array_index(havens, CwVec3, j), WITHIN_A_BLOW,
                                         arena->rules.climb + 0.2);
      if (spot.polygon != CW_NO_POLYGON &&
          g_hash_table_contains(islands, GUINT_TO_POINTER(mesh->polygons[spot.polygon].island)))
        g_array_remove_index_fast(havens, j);
    }
  }
}

CwExploration *cw_explore(const CwCourse *course, CwProgress *progress, GError **error) {
  g_autoptr(CwExploration) found = g_new(CwExploration, 1);
  *found = (CwExploration){g_array_new(FALSE, FALSE, sizeof(CwExploit)),
                           g_array_new(FALSE, FALSE, sizeof(CwVec3)),
                           g_ptr_array_new_with_free_func(g_free)};
  g_array_set_clear_func(found->exploits, clear_exploit);
  g_autoptr(CwFootholds) footholds = cw_footholds_new(course, progress);
  Explorer explorer = {course, progress, footholds, NULL, found};
  make_tour(&explorer);
  g_autoptr(CwRecording) tour = explorer.tour;
  find_skips(&explorer);
  find_escapes(&explorer);
  find_traps(&explorer);
  if (!cw_progress_check(progress, error))
    return NULL;
  find_havens(&explorer);
  found->places = footholds->places->len;
  if (explorer.unproven > 0)
    cw_warn(found->caveats,
            _("Suspect places that aren't listed, since no recording of them was made: %u."),
            explorer.unproven);
  return g_steal_pointer(&found);
}

void cw_draw_havens(CwDebugDraw *drawing, const CwExploration *exploration) {
  CW_EACH_RECORD (CwVec3, at, exploration->havens) {
    CwVec3 corners[4];
    for (int i = 0; i < 4; i++)
      corners[i] = cw_vec3(
          (floor(at->x / CW_FOOTHOLD_SPACING) + (i == 1 || i == 2)) * CW_FOOTHOLD_SPACING,
          at->y + 0.1, (floor(at->z / CW_FOOTHOLD_SPACING) + (i >= 2)) * CW_FOOTHOLD_SPACING);
    cw_draw_polygon(drawing, cw_pen(HAVEN_COLOR, 1, CW_DEPTH_HIDDEN), corners,
                    G_N_ELEMENTS(corners));
  }
}
