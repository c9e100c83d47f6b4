#include "present/limbs.h"

static CwLimb limb_of(const CwSurface *surface) {
  static const char *const nodes[CW_LIMBS] = {"",          "leg_left",  "leg_right", "arm_left",
                                              "arm_right", "hand_left", "hand_right"};
  for (CwLimb limb = CW_LIMB_LEG_LEFT; limb < CW_LIMBS; limb++)
    if (g_str_equal(surface->node, nodes[limb]))
      return limb;
  return CW_LIMB_BODY;
}

/* A leg or an arm hangs from its top, and a hand turns at the bottom of its arm. */
static void find_joints(const CwLimbs *pieces, const CwModel *model, CwVec3 joints[CW_LIMBS]) {
  for (CwLimb limb = CW_LIMB_LEG_LEFT; limb <= CW_LIMB_ARM_RIGHT; limb++) {
    CwBox box = cw_transform_box(
        &model->transform, (pieces->limbs[limb] ? pieces->limbs[limb] : pieces->whole)->bounds);
    CwVec3 centre = cw_box_centre(box);
    double inset = (box.high.y - box.low.y) / 12;
    joints[limb] = cw_vec3(centre.x, box.high.y - inset, centre.z);
    if (limb >= CW_LIMB_ARM_LEFT)
      joints[limb + CW_LIMB_HAND_LEFT - CW_LIMB_ARM_LEFT] =
          cw_vec3(centre.x, box.low.y + inset, centre.z);
  }
}

CwLimbs *cw_limbs_new(const CwMesh *mesh) {
  CwLimbs *pieces = g_new0(CwLimbs, 1);
  pieces->whole = cw_mesh_ref(mesh);
  for (guint i = 0; i < mesh->surfaces->len; i++)
    pieces->jointed |= limb_of(&g_array_index(mesh->surfaces, CwSurface, i)) != CW_LIMB_BODY;
  for (guint i = 0; pieces->jointed && i < mesh->surfaces->len; i++) {
    const CwSurface *surface = &g_array_index(mesh->surfaces, CwSurface, i);
    CwLimb limb = limb_of(surface);
    if (surface->triangle_count == 0)
      continue;
    if (!pieces->limbs[limb])
      pieces->limbs[limb] = cw_mesh_new();
    cw_mesh_copy_surface(pieces->limbs[limb], mesh, surface);
  }
  return pieces;
}

void cw_limbs_free(CwLimbs *pieces) {
  cw_mesh_unref(pieces->whole);
  for (int i = 0; i < CW_LIMBS; i++)
    cw_mesh_unref(pieces->limbs[i]);
  g_free(pieces);
}

static CwTransform turned_about(const CwTransform *parent, CwVec3 joint, double pitch) {
  double sine = cw_sine(pitch), cosine = cw_cosine(pitch);
  CwTransform turn = {{1, 0, 0}, {0, cosine, sine}, {0, -sine, cosine}};
  turn.origin = cw_subtract(joint, cw_transform_vector(&turn, joint));
  return cw_transform_compose(parent, &turn);
}

void cw_limbs_pose(GArray *instances, const CwLimbs *pieces, const CwModel *model, CwTransform body,
                   const CwPosture *posture) {
  CwVec3 joints[CW_LIMBS] = {0};
  find_joints(pieces, model, joints);
  CwTransform poses[CW_LIMBS] = {body};
  for (CwLimb limb = 0; limb < CW_LIMBS; limb++) {
    const CwTransform *parent =
        &poses[limb >= CW_LIMB_HAND_LEFT ? limb - CW_LIMB_HAND_LEFT + CW_LIMB_ARM_LEFT
                                         : CW_LIMB_BODY];
    if (limb != CW_LIMB_BODY)
      poses[limb] = turned_about(parent, joints[limb], posture->swings[limb]);
    if (pieces->limbs[limb])
      g_array_append_vals(instances,
                          &(CwMeshInstance){pieces->limbs[limb],
                                            cw_transform_compose(&poses[limb], &model->transform)},
                          1);
  }
}
