#include "net/motion.h"

#define PLACE_STEP 20 /* millimetres */
#define YAW_STEP 2    /* degrees */
#define MOST_STEPS 1e9

typedef struct {
  int x, y, z, yaw, state;
  int skipped; /* the actors since the last that moved */
} Motion;

#define STEPS(member) CW_MEMBER(Motion, member, INT, -MOST_STEPS, MOST_STEPS)
static const CwMember motion_layout[] = {STEPS(x),
                                         STEPS(y),
                                         STEPS(z),
                                         STEPS(yaw),
                                         CW_MEMBER(Motion, state, INT),
                                         CW_MEMBER(Motion, skipped, INT, 0, INT32_MAX),
                                         {NULL}};

static int steps_of(double amount, double step) {
  return (int)CLAMP(floor(amount / step + 0.5), -MOST_STEPS, MOST_STEPS);
}

static Motion motion_of(const CwActor *actor) {
  return (Motion){
      steps_of(actor->at.x * 1000, PLACE_STEP), steps_of(actor->at.y * 1000, PLACE_STEP),
      steps_of(actor->at.z * 1000, PLACE_STEP), steps_of(actor->yaw, YAW_STEP), actor->state};
}

static double metres_of(int steps) {
  return (double)steps * PLACE_STEP / 1000;
}

static void move(CwActor *actor, Motion motion) {
  actor->at = cw_vec3(metres_of(motion.x), metres_of(motion.y), metres_of(motion.z));
  actor->yaw = (float)motion.yaw * YAW_STEP;
  actor->state = motion.state;
}

void cw_motion_quantise(GArray *actors) {
  for (guint i = 0; i < actors->len; i++) {
    CwActor *actor = &g_array_index(actors, CwActor, i);
    if (actor->kind == CW_ACTOR_NPC)
      move(actor, motion_of(actor));
  }
}

GArray *cw_wire_put_motion(GByteArray *message, const GArray *known, const GArray *actors) {
  GArray *moved = g_array_copy((GArray *)known);
  for (guint i = 0, next = 0; i < MIN(known->len, actors->len); i++) {
    CwActor *actor = &g_array_index(moved, CwActor, i);
    const CwActor *now = &g_array_index(actors, CwActor, i);
    Motion before = motion_of(actor), after = motion_of(now);
    if (actor->kind != CW_ACTOR_NPC || now->kind != CW_ACTOR_NPC ||
        !cw_layout_changes(motion_layout, &before, &after))
      continue;
    /* The reader has yet to learn whose motion it is, so it is sent as a step from none. */
    Motion step = {after.x - before.x,     after.y - before.y,         after.z - before.z,
                   after.yaw - before.yaw, after.state ^ before.state, (int)(i - next)};
    cw_wire_put_changes(message, motion_layout, &(Motion){0}, &step);
    move(actor, after);
    next = i + 1;
  }
  cw_wire_put(message, 0);
  return moved;
}

GArray *cw_wire_take_motion(CwWireReader *reader, const GArray *known) {
  GArray *moved = g_array_copy((GArray *)known);
  for (uint64_t next = 0;; next++) {
    Motion step = {0};
    cw_wire_take_changes(reader, motion_layout, &step);
    if (reader->failed || !cw_layout_changes(motion_layout, &(Motion){0}, &step))
      return moved;
    next += (uint64_t)step.skipped;
    reader->failed = next >= moved->len || g_array_index(moved, CwActor, next).kind != CW_ACTOR_NPC;
    if (reader->failed)
      return moved;
    CwActor *actor = &g_array_index(moved, CwActor, next);
    Motion was = motion_of(actor);
    move(actor, (Motion){was.x + step.x, was.y + step.y, was.z + step.z, was.yaw + step.yaw,
                         was.state ^ step.state});
    reader->failed = cw_length(actor->at) > 4 * CW_MAX_COORDINATE;
  }
}
