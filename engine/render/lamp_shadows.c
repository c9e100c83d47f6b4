#include "render/lamp_shadows.h"

#include "render/view.h"

/* These three are as in light.glsl. The margin keeps filtering within a face. */
#define FACE_PIXELS 128
#define LAMPS_A_ROW 4
#define MARGIN 1.03
#define FEWEST_SLOTS 16
#define NEAR 0.01

typedef struct {
  CwVec3 at;
  double range;
  uint64_t round; /* in which it was last in view */
  bool is_current, is_touched;
} Slot;

void cw_lamp_shadows_clear(CwLampShadows *shadows) {
  cw_target_clear(&shadows->atlas);
  g_clear_pointer(&shadows->slots, g_array_unref);
}

static Slot *slot_at(const CwLampShadows *shadows, guint index) {
  return shadows->slots && index < shadows->slots->len ? &g_array_index(shadows->slots, Slot, index)
                                                       : NULL;
}

static bool reaches(const Slot *slot, CwBox box) {
  return cw_box_overlaps(box, cw_box_grow((CwBox){slot->at, slot->at}, slot->range));
}

void cw_lamp_shadows_invalidate(CwLampShadows *shadows, CwBox changed) {
  Slot *slot = NULL;
  for (guint i = 0; (slot = slot_at(shadows, i)); i++)
    slot->is_current &= !reaches(slot, changed);
}

void cw_lamp_shadows_touch(CwLampShadows *shadows, CwBox edited) {
  Slot *slot = NULL;
  for (guint i = 0; (slot = slot_at(shadows, i)); i++)
    slot->is_touched |= reaches(slot, edited);
}

void cw_lamp_shadows_note_chunk(CwLampShadows *shadows, CwBox chunk) {
  Slot *slot = NULL;
  for (guint i = 0; (slot = slot_at(shadows, i)); i++)
    slot->is_current &= !(slot->is_touched && reaches(slot, chunk));
}

void cw_lamp_shadows_settle(CwLampShadows *shadows) {
  Slot *slot = NULL;
  for (guint i = 0; (slot = slot_at(shadows, i)); i++)
    slot->is_touched = false;
}

static int find_slot(const CwLampShadows *shadows, const CwLight *light) {
  const Slot *slot = NULL;
  for (guint i = 0; (slot = slot_at(shadows, i)); i++)
    if (slot->range == light->range && cw_distance(slot->at, light->at) == 0)
      return (int)i;
  return -1;
}

static int take_oldest_slot(const CwLampShadows *shadows, const CwLight *light) {
  Slot *slots = slot_at(shadows, 0);
  guint oldest = 0;
  for (guint i = 1; i < shadows->slots->len; i++)
    oldest = slots[i].round < slots[oldest].round ? i : oldest;
  slots[oldest] = (Slot){light->at, light->range, shadows->round, .is_touched = true};
  return (int)oldest;
}

static void assign_slots(CwLampShadows *shadows, GArray *lights) {
  guint wanted = MAX(FEWEST_SLOTS, 1U << g_bit_storage(lights->len - 1));
  if (!shadows->slots)
    shadows->slots = g_array_new(false, true, sizeof(Slot));
  if (shadows->slots->len < wanted)
    g_array_set_size(g_array_set_size(shadows->slots, 0), wanted);
  shadows->round++;
  for (guint i = 0; i < lights->len; i++) {
    CwLight *light = &g_array_index(lights, CwLight, i);
    light->slot = find_slot(shadows, light);
    if (light->slot >= 0)
      g_array_index(shadows->slots, Slot, light->slot).round = shadows->round;
  }
  for (guint i = 0; i < lights->len; i++) {
    CwLight *light = &g_array_index(lights, CwLight, i);
    if (light->slot < 0)
      light->slot = take_oldest_slot(shadows, light);
  }
}

static CwVec3 axis_of(int index) {
  return cw_vec3(index % 3 == 0, index % 3 == 1, index % 3 == 2);
}

static void draw_faces(const CwLight *light, CwPass pass, GLuint view, const CwGpuTerrain *ground,
                       const CwProps *props) {
  int x = light->slot % LAMPS_A_ROW * 6 * FACE_PIXELS, y = light->slot / LAMPS_A_ROW * FACE_PIXELS;
  glScissor(x, y, 6 * FACE_PIXELS, FACE_PIXELS);
  glClear(GL_DEPTH_BUFFER_BIT);
  for (int face = 0; face < 6; face++) {
    pass.lens = (CwLens){.eye = light->at,
                         .right = axis_of(face + 1),
                         .up = axis_of(face + 2),
                         .forward = cw_scale(axis_of(face), face < 3 ? 1 : -1),
                         .perspective = true,
                         .half_width = MARGIN,
                         .half_height = MARGIN,
                         .near = NEAR,
                         .far = fmax(light->range, 2 * NEAR)};
    glViewport(x + face * FACE_PIXELS, y, FACE_PIXELS, FACE_PIXELS);
    cw_view_upload(view, &pass, &pass.lens, FACE_PIXELS);
    cw_gpu_terrain_draw(ground, &pass);
    cw_props_draw(props, &pass);
  }
}

void cw_lamp_shadows_update(CwLampShadows *shadows, CwPass pass, GLuint view,
                            const CwGpuTerrain *ground, const CwProps *props) {
  if (pass.lights->len == 0)
    return;
  assign_slots(shadows, pass.lights);
  /* A wall that is cut away still stops light. */
  CwFrame whole = *pass.frame;
  whole.cut_height = INFINITY;
  whole.cut_away = (CwCutAway){0};
  whole.show_markers = false;
  CwRenderStatistics unseen = {0};
  pass.frame = &whole;
  pass.phase = CW_PHASE_LAMP;
  pass.statistics = &unseen;
  cw_target_bind(&shadows->atlas,
                 (CwTargetShape){0, GL_DEPTH_COMPONENT16, LAMPS_A_ROW * 6 * FACE_PIXELS,
                                 (int)shadows->slots->len / LAMPS_A_ROW * FACE_PIXELS, 1});
  glEnable(GL_SCISSOR_TEST);
  for (guint i = 0; i < pass.lights->len; i++) {
    const CwLight *light = &g_array_index(pass.lights, CwLight, i);
    Slot *slot = &g_array_index(shadows->slots, Slot, light->slot);
    if (!slot->is_current)
      draw_faces(light, pass, view, ground, props);
    shadows->drawn += !slot->is_current;
    slot->is_current = true;
  }
  glDisable(GL_SCISSOR_TEST);
}
