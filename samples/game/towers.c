/* Towers: a tower defence for the terminal, built on Causeway's installed API alone. 500 raiders go
 * from the level's first spawner to its first player start. Export the level again while it runs,
 * and it plays on in the new one.
 *
 *   cc towers.c $(pkg-config --cflags --libs causeway) -lm -o towers && ./towers keep.cwmap */
#include <causeway/causeway.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  RAIDERS = 500,
  MOST_TOWERS = 16,
  TICK_RATE = 30,
  COLUMNS = 72,
  ROWS = 22
};

#define TOWER_RANGE 7.0
#define BASE_RADIUS 2.0

typedef struct {
  const char *path;
  CausewayMap *map;
  CausewayWorld *world;
  CausewayQuery *query;
  CausewayCrowd *crowd;
  CausewayPoint camp, base, towers[MOST_TOWERS];
  int32_t raiders[RAIDERS]; /* 0 once gone */
  int tower_count, slain, through, tick;
} Siege;

static double distance(CausewayPoint a, CausewayPoint b) {
  return hypot(a.x - b.x, a.z - b.z);
}

static bool find_entity(const CausewayMap *map, const char *type, CausewayPoint *at) {
  const CausewayValue *entities = causeway_get(causeway_scene(map), "entities");
  for (size_t i = 0; i < causeway_count(entities); i++) {
    *at = causeway_point(causeway_get(causeway_item(entities, i), "at"));
    if (strcmp(causeway_text(causeway_get(causeway_item(entities, i), "type")), type) == 0)
      return true;
  }
  fprintf(stderr, "towers: the level has no %s\n", type);
  return false;
}

static void muster(Siege *siege) {
  for (int i = 0; i < RAIDERS; i++) {
    CausewayPoint at = siege->camp;
    causeway_query_random(siege->query, siege->camp, 16, (uint64_t)i, &at);
    siege->raiders[i] = causeway_crowd_add(siege->crowd, "knight", at);
    causeway_crowd_go(siege->crowd, siege->raiders[i], siege->base);
  }
}

/* A wall that would shut the raiders out is taken down again. */
static void build_wall(Siege *siege, const double *ends) {
  CausewayPoint middle = {(ends[0] + ends[2]) / 2, siege->base.y, (ends[1] + ends[3]) / 2};
  CausewayPoint size = {fabs(ends[2] - ends[0]) + 0.5, 3, fabs(ends[3] - ends[1]) + 0.5};
  uint32_t wall = causeway_world_add_box(siege->world, middle, size, 0);
  causeway_world_wait(siege->world);
  if (!wall) {
    puts(causeway_error());
  } else if (!causeway_query_reaches(siege->query, siege->camp, siege->base)) {
    puts("That would leave the raiders no way in.");
    causeway_world_remove(siege->world, wall);
    causeway_world_wait(siege->world);
  }
}

static void build_tower(Siege *siege, const double *place) {
  CausewayPoint at = {place[0], siege->base.y, place[1]};
  if (siege->tower_count < MOST_TOWERS && causeway_world_add_cylinder(siege->world, at, 0.6, 3))
    siege->towers[siege->tower_count++] = at;
  else
    puts("No tower can go there.");
  causeway_world_wait(siege->world);
}

static bool can_shoot(const Siege *siege, CausewayPoint tower, CausewayPoint raider) {
  CausewayPoint top = {tower.x, tower.y + 3, tower.z},
                way = {raider.x - top.x, raider.y + 1 - top.y, raider.z - top.z};
  return distance(tower, raider) < TOWER_RANGE &&
         !causeway_query_cast(siege->query, top, way, hypot(distance(tower, raider), way.y),
                              CAUSEWAY_MEET_TERRAIN | CAUSEWAY_MEET_PROPS | CAUSEWAY_MEET_DOORS);
}

/* Each tower fells one raider a second. */
static void run_tick(Siege *siege) {
  causeway_crowd_step(siege->crowd);
  bool is_loaded[MOST_TOWERS];
  for (int i = 0; i < siege->tower_count; i++)
    is_loaded[i] = (siege->tick + i) % TICK_RATE == 0;
  siege->tick++;
  for (int i = 0; i < RAIDERS; i++) {
    if (!siege->raiders[i])
      continue;
    CausewayPoint at = causeway_crowd_agent(siege->crowd, siege->raiders[i])->at;
    bool is_through = distance(at, siege->base) < BASE_RADIUS, is_hit = false;
    for (int j = 0; !is_through && !is_hit && j < siege->tower_count; j++) {
      is_hit = is_loaded[j] && can_shoot(siege, siege->towers[j], at);
      is_loaded[j] &= !is_hit;
    }
    siege->through += is_through;
    siege->slain += is_hit;
    if ((is_through || is_hit) && causeway_crowd_remove(siege->crowd, siege->raiders[i]))
      siege->raiders[i] = 0;
  }
}

static void follow_the_editor(Siege *siege) {
  CausewayMap *newer =
      causeway_is_outdated(siege->map) ? causeway_open_for_navigation(siege->path) : NULL;
  if (!newer)
    return;
  puts(causeway_world_rebase(siege->world, newer) ? "The level has changed." : causeway_error());
  causeway_world_wait(siege->world);
  causeway_close(siege->map);
  siege->map = newer;
}

static void draw(const Siege *siege) {
  double step = (distance(siege->camp, siege->base) + 30) / COLUMNS,
         left = (siege->camp.x + siege->base.x - COLUMNS * step) / 2,
         top = (siege->camp.z + siege->base.z) / 2 - ROWS * step, route = 0;
  char screen[ROWS][COLUMNS + 1] = {{0}};
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++) {
      CausewayPoint at = {left + (column + 0.5) * step, siege->base.y, top + (2 * row + 1) * step},
                    nearest;
      bool is_open =
          causeway_query_nearest(siege->query, at, 1, &nearest) && distance(at, nearest) < 0.1;
      screen[row][column] = (char)(distance(at, siege->base) < BASE_RADIUS ? '@'
                                   : is_open                               ? '.'
                                                                           : '#');
    }
  int left_over = 0;
  for (int i = 0; i < RAIDERS; i++) {
    const CausewayAgent *raider =
        siege->raiders[i] ? causeway_crowd_agent(siege->crowd, siege->raiders[i]) : NULL;
    if (!raider)
      continue;
    left_over++;
    route += raider->remaining;
    int column = (int)floor((raider->at.x - left) / step),
        row = (int)floor((raider->at.z - top) / step / 2);
    if (column >= 0 && column < COLUMNS && row >= 0 && row < ROWS)
      screen[row][column] = raider->state == CAUSEWAY_STUCK ? '!' : 'r';
  }
  for (int row = 0; row < ROWS; row++)
    puts(screen[row]);
  printf("x from %.0f, z from %.0f. %d raiders, %.0f m away; %d slain, %d through.\n", left, top,
         left_over, left_over ? route / left_over : 0, siege->slain, siege->through);
}

static void obey(Siege *siege, char *line) {
  double numbers[4] = {0};
  char *rest = line + strcspn(line, " ");
  for (int i = 0; i < 4; i++)
    numbers[i] = strtod(rest, &rest);
  if (strncmp(line, "wall ", 5) == 0)
    build_wall(siege, numbers);
  if (strncmp(line, "tower ", 6) == 0)
    build_tower(siege, numbers);
  int seconds = strncmp(line, "wait ", 5) == 0 ? (int)fmin(fabs(numbers[0]), 600) : 0;
  for (int tick = 0; tick <= seconds * TICK_RATE; tick++)
    run_tick(siege);
}

static bool begin(Siege *siege) {
  siege->map = causeway_open_for_navigation(siege->path);
  siege->world = siege->map ? causeway_world_new(siege->map) : NULL;
  siege->query = siege->world ? causeway_query_new(siege->world, NULL) : NULL;
  siege->crowd = siege->query ? causeway_crowd_new(siege->world, "knight", TICK_RATE) : NULL;
  if (!siege->crowd)
    fprintf(stderr, "towers: %s\n", causeway_error());
  return siege->crowd && find_entity(siege->map, "spawner", &siege->camp) &&
         find_entity(siege->map, "player_start", &siege->base);
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("Usage: towers MAP.cwmap\n", stderr);
    return 2;
  }
  Siege siege = {.path = argv[1]};
  bool has_begun = begin(&siege);
  if (has_begun) {
    puts("Type: wall X Z X Z, tower X Z, or wait SECONDS. Ctrl+D ends.");
    muster(&siege);
  }
  for (char line[128] = ""; has_begun;) {
    follow_the_editor(&siege);
    obey(&siege, line);
    draw(&siege);
    fflush(stdout);
    if (!fgets(line, sizeof line, stdin))
      break;
  }
  causeway_crowd_free(siege.crowd);
  causeway_query_free(siege.query);
  causeway_world_free(siege.world);
  causeway_close(siege.map);
  return has_begun ? 0 : 1;
}
