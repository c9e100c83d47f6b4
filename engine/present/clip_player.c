#include "present/clip_player.h"

#define FADE_SECONDS 0.18
#define LONGEST_FLINCH 0.5 /* seconds */
#define SMOOTHING 10.0     /* a second */
#define FASTEST_RATE 4.0
#define BLOW_AT 0.45 /* the share of an attack's clip at which the blow is taken to land */
/* In heights a second. */
#define LEAST_SPEED 0.12
#define USUAL_WALK 0.8
#define USUAL_RUN 2.2

static bool has(const CwRig *rig, CwRole role) {
  return rig->clips[role] >= 0;
}

static double duration_of(const CwRig *rig, CwRole role) {
  return has(rig, role) ? cw_skeleton_clip(rig->skeleton, rig->clips[role])->duration : 0;
}

static bool is_gait(CwRole role) {
  return role == CW_ROLE_WALK || role == CW_ROLE_RUN;
}

static double speed_of(const CwRig *rig, CwRole gait, double height) {
  double usual = height * (gait == CW_ROLE_WALK ? USUAL_WALK : USUAL_RUN);
  return rig->gaits[gait].speed > 0 ? rig->gaits[gait].speed : usual;
}

/* The one that needs less speeding up or slowing down. Each has a margin, so that it holds. */
static CwRole choose_gait(const CwClipPlayer *player, const CwRig *rig, double height) {
  if (!has(rig, CW_ROLE_WALK) || !has(rig, CW_ROLE_RUN))
    return has(rig, CW_ROLE_RUN) ? CW_ROLE_RUN : CW_ROLE_WALK;
  double between = sqrt(speed_of(rig, CW_ROLE_WALK, height) * speed_of(rig, CW_ROLE_RUN, height));
  return player->speed > between * (player->roles[0] == CW_ROLE_RUN ? 0.9 : 1.1) ? CW_ROLE_RUN
                                                                                 : CW_ROLE_WALK;
}

static CwRole choose_role(const CwClipPlayer *player, const CwRig *rig, const CwDoing *doing) {
  bool moves = player->speed > LEAST_SPEED * doing->height * (is_gait(player->roles[0]) ? 1 : 2);
  CwRole gait = choose_gait(player, rig, doing->height);
  if (doing->is_dead)
    return has(rig, CW_ROLE_DIE) ? CW_ROLE_DIE : CW_ROLE_IDLE;
  if (doing->since_hit < MIN(duration_of(rig, CW_ROLE_HIT), LONGEST_FLINCH))
    return CW_ROLE_HIT;
  if (doing->leaps && has(rig, CW_ROLE_JUMP))
    return CW_ROLE_JUMP;
  if (moves && has(rig, gait))
    return gait;
  return doing->attacks && has(rig, CW_ROLE_ATTACK) ? CW_ROLE_ATTACK : CW_ROLE_IDLE;
}

static double wrapped(double time, double duration) {
  return duration > 0 ? time - duration * floor(time / duration) : 0;
}

static double advance_time(const CwRig *rig, CwRole role, double time, const CwDoing *doing,
                           double seconds) {
  double duration = duration_of(rig, role);
  if (is_gait(role)) {
    double step = doing->walked / speed_of(rig, role, doing->height);
    return wrapped(time + CLAMP(step, -FASTEST_RATE * seconds, FASTEST_RATE * seconds), duration);
  }
  if (role == CW_ROLE_ATTACK && doing->attacks)
    return wrapped((doing->swing + BLOW_AT) * duration, duration);
  if (role == CW_ROLE_IDLE)
    return wrapped(time + (doing->is_dead ? 0 : seconds), duration);
  return MIN(time + seconds, duration);
}

static void begin(CwClipPlayer *player, const CwRig *rig, CwRole role) {
  CwClipPose *pose = &player->pose;
  CwRole before = player->roles[0];
  /* From one gait to the other, the same foot stays in front. */
  double phase = is_gait(role) && is_gait(before) && duration_of(rig, before) > 0
                     ? pose->times[0] / duration_of(rig, before)
                     : 0;
  /* In the middle of a fade, the clip that shows more is the one to leave. */
  int left = pose->fade > 0.5;
  player->roles[1] = player->roles[left];
  player->roles[0] = role;
  *pose = (CwClipPose){.times = {(float)(phase * duration_of(rig, role)), pose->times[left]},
                       .fade = 1};
}

void cw_clip_player_advance(CwClipPlayer *player, const CwRig *rig, const CwDoing *doing,
                            double seconds) {
  if (player->rig != rig)
    *player = (CwClipPlayer){rig, .pose.times[0] = player->pose.times[0]};
  if (seconds > 0)
    player->speed += (fabs(doing->walked) / seconds - player->speed) * MIN(1, SMOOTHING * seconds);
  CwRole role = choose_role(player, rig, doing);
  if (role != player->roles[0])
    begin(player, rig, role);
  CwClipPose *pose = &player->pose;
  pose->fade = (float)MAX(0, pose->fade - seconds / FADE_SECONDS);
  for (int i = 0; i < 2; i++) {
    pose->clips[i] = rig->clips[player->roles[i]];
    pose->times[i] = (float)advance_time(rig, player->roles[i], pose->times[i], doing, seconds);
  }
  /* With no idle clip it stands as it sets off, which is better than with its arms out. */
  int stand_in = rig->clips[has(rig, CW_ROLE_WALK) ? CW_ROLE_WALK : CW_ROLE_RUN];
  for (int i = 0; i < 2; i++)
    pose->clips[i] = pose->clips[i] < 0 ? stand_in : pose->clips[i];
  pose->clips[1] = pose->clips[1] < 0 ? pose->clips[0] : pose->clips[1];
  pose->is_set = pose->clips[0] >= 0;
}

CwMeshInstance cw_clip_player_instance(const CwClipPlayer *player, const CwModel *model,
                                       CwTransform body) {
  const CwRig *rig = cw_model_rig(model);
  for (int i = 0; i < 2; i++) {
    CwRole role = player->roles[i];
    double duration = duration_of(rig, role),
           weight = i ? player->pose.fade : 1 - player->pose.fade;
    if (is_gait(role) && duration > 0)
      body.origin = cw_transform_point(
          &body, cw_scale(rig->gaits[role].travel, -weight * player->pose.times[i] / duration));
  }
  return (CwMeshInstance){cw_model_mesh(model), cw_transform_compose(&body, &model->transform),
                          false, player->pose};
}
