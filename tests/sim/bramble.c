/* An entity type that is no part of the product, and shows all that a new one takes: this file, and
 * its line among the `registered` files. Paths go round it, and it scratches whoever stands in it.
 */
#include "sim/sim.h"

static const CwField fields[] = {
    {"size", CW_FIELD_VECTOR, "Size", "Its width, height and depth", "[2, 1, 2]", 0.1, 100},
    {"damage", CW_FIELD_NUMBER, "Damage", "To a player, in each second", "10", 0, 1000},
    {NULL},
};

const CwEntityType cw_bramble_type = {{"bramble", "Bramble", "A thicket of thorns", fields},
                                      "marker_blocker",
                                      .zone = CW_ZONE_BLOCKER,
                                      .outline = CW_OUTLINE_BOX,
                                      .color = 0x2ec27eff};

static void step(CwSim *sim, void *state) {
  for (int i = -1; cw_arena_next(sim->arena, &cw_bramble_type, &i);) {
    const CwPart *part = cw_arena_part(sim->arena, i).part;
    CwTransform inward = cw_transform_invert(&part->transform);
    CW_EACH_PLAYER (player, sim) {
      CwVec3 feet = cw_transform_point(&inward, player->body.at);
      if (cw_box_overlaps(cw_part_box(part), cw_box_grow((CwBox){feet, feet}, 0.01)))
        cw_sim_damage(sim, player->id, CW_NOBODY,
                      cw_part_number(part, CW_KEY_DAMAGE) * sim->arena->tick_seconds,
                      part->type_name);
    }
  }
}

const CwSystem cw_bramble_system = {"brambles", .step = step};
