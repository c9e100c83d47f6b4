#include "api/frame.h"

#include "present/event_sounds.h"
#include "present/particles.h"
#include "present/player_animator.h"

#define MOST_WAITING_SOUNDS 256
#define FOCUS 10.0 /* metres */

struct CwApiFrame {
  double time;
  CwAnimator *animator;
  GPtrArray *players; /* CwPlayerAnimator, by number */
  CwParticles *particles;
  GHashTable *meshes; /* CwMesh -> CausewayMesh */
  GArray *instances, *sprites, *sounds, *waiting_sounds;
};

CwApiFrame *cw_api_frame_new(const CwSim *sim) {
  CwApiFrame *frame = g_new(CwApiFrame, 1);
  *frame = (CwApiFrame){0,
                        cw_animator_new(),
                        g_ptr_array_new_with_free_func((GDestroyNotify)cw_player_animator_free),
                        cw_particles_new(sim->level),
                        g_hash_table_new_full(NULL, NULL, NULL, cw_api_mesh_free),
                        g_array_new(FALSE, FALSE, sizeof(CausewayInstance)),
                        g_array_new(FALSE, FALSE, sizeof(CausewaySprite)),
                        g_array_new(FALSE, FALSE, sizeof(CausewaySound)),
                        g_array_new(FALSE, FALSE, sizeof(CausewaySound))};
  return frame;
}

void cw_api_frame_free(CwApiFrame *frame) {
  cw_animator_free(frame->animator);
  g_ptr_array_unref(frame->players);
  cw_particles_free(frame->particles);
  g_hash_table_unref(frame->meshes);
  GArray *arrays[] = {frame->instances, frame->sprites, frame->sounds, frame->waiting_sounds};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_unref(arrays[i]);
  g_free(frame);
}

void cw_api_frame_hear(CwApiFrame *frame, const CwSim *sim) {
  frame->time += sim->arena->tick_seconds;
  g_array_set_size(frame->sprites, 0);
  cw_particles_sync(frame->particles, sim->level);
  cw_particles_advance(frame->particles, sim->arena->tick_seconds);
  CW_EACH_RECORD (CwEvent, event, sim->events) {
    cw_animator_hear(frame->animator, event, frame->time);
    cw_particles_hear(frame->particles, event);
    for (guint i = 0; i < frame->players->len; i++)
      cw_player_animator_hear(frame->players->pdata[i], event, frame->time);
    CausewaySound sound = {
        sizeof sound,
        g_intern_string(cw_api_text(cw_event_sound(sim->level->catalog, event, sim->actors))),
        cw_api_point(event->at), cw_actor_number(cw_event_sound_maker(event))};
    if (*sound.profile && frame->waiting_sounds->len < MOST_WAITING_SOUNDS)
      g_array_append_val(frame->waiting_sounds, sound);
  }
}

static CwCamera camera_of(const CausewayCamera *given) {
  double half = given->field_of_view / 2,
         pitch = CLAMP(given->pitch, -CW_STEEPEST_LOOK, CW_STEEPEST_LOOK),
         yaw = cw_wrap_angle(given->yaw);
  return (CwCamera){
      CW_VIEW_FREE,  cw_add(cw_api_vector(given->eye), cw_scale(cw_direction(yaw, pitch), FOCUS)),
      yaw,           pitch,
      FOCUS,         given->width,
      given->height, cw_sine(half) / cw_cosine(half)};
}

/* A player's animator shows the dummies and pickups too, so only the first is given them. */
static void show_players(CwApiFrame *frame, const CwSim *sim, CwAnimatorFrame shown) {
  g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(CwActor));
  CW_EACH_PLAYER (player, sim) {
    guint place = (guint)(player - cw_first_player(sim));
    if (place == frame->players->len)
      g_ptr_array_add(frame->players, cw_player_animator_new(player->id));
    if (!player->has_left)
      cw_player_animator_show(
          frame->players->pdata[place], &shown,
          &(CwPlayerPose){player, 0, player->body.at, cw_player_muzzle(player, sim->arena)});
    shown.actors = none;
  }
}

static void add_instance(CwApiFrame *frame, const CwMeshInstance *own) {
  if (!g_hash_table_contains(frame->meshes, own->mesh))
    g_hash_table_insert(frame->meshes, (void *)own->mesh, cw_api_mesh_new(own->mesh));
  const CwTransform *pose = &own->transform;
  CausewayInstance instance = {sizeof instance,
                               g_hash_table_lookup(frame->meshes, own->mesh),
                               {cw_api_point(pose->x), cw_api_point(pose->y), cw_api_point(pose->z),
                                cw_api_point(pose->origin)},
                               .fade = own->pose.fade,
                               !own->shadowless};
  for (int i = 0; own->pose.is_set && i < 2; i++) {
    instance.clips[i] = own->pose.clips[i] < 0
                            ? NULL
                            : cw_skeleton_clip(&own->mesh->skeleton, own->pose.clips[i])->name;
    instance.seconds[i] = own->pose.times[i];
  }
  g_array_append_val(frame->instances, instance);
}

static void add_sprite(CwApiFrame *frame, const CwSprite *own) {
  CwImage image = own->image ? *own->image : (CwImage){0};
  CausewaySprite sprite = {sizeof sprite,
                           cw_api_point(own->at),
                           cw_api_point(own->axis),
                           own->size,
                           own->angle,
                           {own->color.red, own->color.green, own->color.blue, own->color.alpha},
                           image.pixels,
                           image.width,
                           image.height,
                           own->kind != CW_SPRITE_PARTICLE,
                           own->blend == CW_BLEND_LIT,
                           own->blend == CW_BLEND_ADDITIVE};
  g_array_append_val(frame->sprites, sprite);
}

void cw_api_frame_compose(CwApiFrame *frame, const CwSim *sim, const CausewayCamera *camera) {
  CwCamera own = camera_of(camera);
  g_autoptr(GArray) instances = g_array_new(FALSE, FALSE, sizeof(CwMeshInstance));
  g_autoptr(CwDebugDraw) drawing = cw_debug_draw_new();
  CwAnimatorFrame shown = {sim->arena, sim->actors, &own, frame->time, instances, drawing};
  show_players(frame, sim, shown);
  cw_animator_show(frame->animator, &shown);
  g_array_set_size(frame->instances, 0);
  CW_EACH_RECORD (CwMeshInstance, instance, instances)
    add_instance(frame, instance);
  g_array_set_size(frame->sprites, 0);
  const GArray *sprites = cw_particles_sprites(frame->particles, own.target);
  CW_EACH_RECORD (CwSprite, sprite, sprites)
    add_sprite(frame, sprite);
  GArray *played = frame->sounds;
  frame->sounds = frame->waiting_sounds;
  frame->waiting_sounds = g_array_set_size(played, 0);
}

const CausewayInstance *cw_api_frame_instance(const CwApiFrame *frame, size_t index) {
  return frame ? cw_api_item(frame->instances, index) : NULL;
}

const CausewaySprite *cw_api_frame_sprite(const CwApiFrame *frame, size_t index) {
  return frame ? cw_api_item(frame->sprites, index) : NULL;
}

const CausewaySound *cw_api_frame_sound(const CwApiFrame *frame, size_t index) {
  return frame ? cw_api_item(frame->sounds, index) : NULL;
}
