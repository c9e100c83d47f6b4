/* Hunt: a game for the terminal, built on Causeway's installed API alone. Each key is a turn.
 *
 *   cc hunt.c $(pkg-config --cflags --libs causeway) -lm -o hunt && ./hunt range.cwmap */
#include <causeway/causeway.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define RADIANS 0.017453292519943295

enum {
  TURN_TICKS = CAUSEWAY_TICK_RATE / 2,
  COLUMNS = 41,
  ROWS = 15
};

typedef struct {
  CausewayMap *map;
  CausewayGame *game;
  double score;
} Hunt;

static const CausewayActor *player(const Hunt *hunt) {
  return causeway_actor(hunt->game, CAUSEWAY_PLAYER);
}

static bool is_prey(const CausewayActor *actor) {
  return actor->health > 0 &&
         (strcmp(actor->kind, "npc") == 0 || strcmp(actor->kind, "dummy") == 0);
}

static double distance(CausewayPoint a, CausewayPoint b) {
  return hypot(a.x - b.x, a.z - b.z);
}

static const CausewayActor *nearest_prey(const Hunt *hunt, CausewayPoint to) {
  const CausewayActor *nearest = NULL;
  for (int number = 1; causeway_actor(hunt->game, number); number++) {
    const CausewayActor *actor = causeway_actor(hunt->game, number);
    if (is_prey(actor) && (!nearest || distance(actor->at, to) < distance(nearest->at, to)))
      nearest = actor;
  }
  return nearest;
}

/* A game with a window would upload these vertices and textures. */
static void introduce(const Hunt *hunt) {
  const CausewayValue *scene = causeway_scene(hunt->map), *terrain = causeway_get(scene, "terrain");
  size_t triangles = 0;
  for (size_t i = 0; i < causeway_count(terrain); i++) {
    const CausewayMesh *mesh =
        causeway_mesh(hunt->map, causeway_text(causeway_get(causeway_item(terrain, i), "mesh")));
    triangles += mesh ? mesh->triangle_count : 0;
  }
  printf("%s: %zu entities on %zu triangles.\n",
         causeway_text(causeway_get(causeway_get(scene, "settings"), "title")),
         causeway_count(causeway_get(scene, "entities")), triangles);
  puts(
      "w, a, s and d move, h hunts the nearest prey, f fires at it, and q ends. Then press Enter.");
}

/* The world ahead is up the screen, as rays from above find it. */
static void draw(const Hunt *hunt) {
  CausewayPoint feet = player(hunt)->at;
  double sine = sin(player(hunt)->yaw * RADIANS), cosine = cos(player(hunt)->yaw * RADIANS);
  for (int row = -ROWS / 2; row <= ROWS / 2; row++) {
    for (int column = -COLUMNS / 2; column <= COLUMNS / 2; column++) {
      double right = column * 0.5;
      CausewayPoint above = {feet.x + right * cosine + row * sine, feet.y + 20,
                             feet.z - right * sine + row * cosine};
      const CausewayHit *hit = causeway_cast(hunt->map, above, (CausewayPoint){0, -1, 0}, 40);
      const CausewayActor *prey = nearest_prey(hunt, above);
      if (row == 0 && column == 0)
        putchar('@');
      else if (prey && distance(prey->at, above) < 0.6)
        putchar('&');
      else
        putchar(!hit ? ' ' : hit->entity ? 'o' : hit->point.y > feet.y + 1 ? '#' : '.');
    }
    putchar('\n');
  }
  printf("Health %.0f, score %.0f\n", player(hunt)->health, hunt->score);
}

static float turn_toward(const Hunt *hunt, CausewayPoint goal) {
  CausewayPoint feet = player(hunt)->at;
  return (float)remainder(atan2(feet.x - goal.x, feet.z - goal.z) / RADIANS - player(hunt)->yaw,
                          360);
}

static CausewayInput input_for(const Hunt *hunt, int key) {
  CausewayInput input = {.size = sizeof input,
                         .forward = (float)((key == 'w') - (key == 's')),
                         .turn = (float)((key == 'a') - (key == 'd')) * 45 / TURN_TICKS};
  CausewayPoint feet = player(hunt)->at;
  const CausewayActor *prey = nearest_prey(hunt, feet);
  if (prey && key == 'f') {
    input.turn = turn_toward(hunt, prey->at);
    input.fire = true;
  }
  const CausewayPath *path =
      prey && key == 'h' ? causeway_find_path(hunt->map, NULL, feet, prey->at) : NULL;
  for (size_t i = 0; path && path->length > 2 && i < path->point_count && input.forward == 0; i++)
    if (distance(path->points[i], feet) > 0.3) {
      input.turn = turn_toward(hunt, path->points[i]);
      input.forward = 1;
    }
  return input;
}

static void take_turn(Hunt *hunt, int key) {
  for (int tick = 0; tick < TURN_TICKS; tick++) {
    CausewayInput input = input_for(hunt, key);
    causeway_step(hunt->game, &input);
    for (size_t i = 0; causeway_event(hunt->game, i); i++) {
      const CausewayEvent *event = causeway_event(hunt->game, i);
      if (strcmp(event->kind, "damage") == 0 && event->other == CAUSEWAY_PLAYER) {
        hunt->score += event->amount;
        printf("Your %s deals %.0f damage.\n", event->name, event->amount);
      }
      if (strcmp(event->kind, "death") == 0)
        puts(event->actor == CAUSEWAY_PLAYER ? "You fall." : "The prey falls.");
    }
  }
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("Usage: hunt MAP.cwmap\n", stderr);
    return 2;
  }
  Hunt hunt = {.map = causeway_open(argv[1])};
  hunt.game = hunt.map ? causeway_start(hunt.map, 0) : NULL;
  if (!hunt.game) {
    fprintf(stderr, "hunt: %s\n", causeway_error());
    causeway_close(hunt.map);
    return 1;
  }
  introduce(&hunt);
  draw(&hunt);
  for (int key = getchar(); key != EOF && key != 'q'; key = getchar())
    if (key == '\n')
      draw(&hunt);
    else
      take_turn(&hunt, key);
  printf("Score %.0f, state %016" PRIx64 "\n", hunt.score, causeway_state_hash(hunt.game));
  causeway_stop(hunt.game);
  causeway_close(hunt.map);
  return 0;
}
