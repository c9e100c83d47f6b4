#include "sim/npc/swarm_draw.h"

#include "nav/draw/legend.h"
#include "nav/draw/markers.h"
#include "sim/npc/swarm_state.h"
#include "world/ray.h"

#define LIFT 0.12
#define MOST_DRAWN 400
#define MOST_CORNERS 24
#define ROUTE_COLOR 0x62c8ffd0U
#define VELOCITY_COLOR 0xffe14dffU
#define NEIGHBOUR_COLOR 0xe58cffd0U

const uint32_t cw_slot_colors[CW_SLOT_ABSENT] = {0x6ee87aff, 0xffb02eff, 0xff4d4dff};

static const CwVec3 up = {0, 1, 0};

static CwVec3 lifted(CwVec3 point) {
  return cw_add(point, cw_scale(up, LIFT));
}

static void draw_ring(CwDebugDraw *drawing, const CwSwarm *swarm, const CwFoe *target,
                      CwRingKind ring) {
  bool fights = ring <= CW_RING_RANGED;
  for (int slot = 0; slot < cw_ring_sizes[ring]; slot++) {
    CwVec3 at = {0};
    CwSlotState state = cw_swarm_slot(swarm, target->player, ring, slot, &at);
    if (state == CW_SLOT_ABSENT || (!fights && state != CW_SLOT_HELD))
      continue;
    CwPen pen = fights ? cw_pen(cw_slot_colors[state], 2.5F, CW_DEPTH_FAINT)
                       : cw_pen(0xffffffa0, 1.5F, CW_DEPTH_FAINT);
    cw_draw_circle(drawing, pen, lifted(at), up, 0.45);
    if (!fights)
      continue;
    CwVec3 toward = cw_normalize(cw_subtract(target->at, at));
    pen.width = 1.5F;
    cw_draw_line(drawing, pen, lifted(target->at), lifted(cw_add(at, cw_scale(toward, 0.45))));
    for (int stroke = -1; state == CW_SLOT_BLOCKED && stroke <= 1; stroke += 2) {
      CwVec3 half = {0.3, 0, 0.3 * stroke};
      cw_draw_line(drawing, pen, lifted(cw_subtract(at, half)), lifted(cw_add(at, half)));
    }
  }
}

/* Walks the route as the NPC would if no one were in its way, as far as that has been searched. */
static void draw_route(CwDebugDraw *drawing, const CwSwarm *swarm, const CwNpc *npc, CwPen pen) {
  const CwTerritory *territory = cw_territory_of(npc);
  if (!npc->flow || npc->settled || npc->leap || npc->state == CW_NPC_DEAD)
    return;
  CwSpot spot = npc->spot;
  if (npc->ring != CW_NO_RING && (npc->direct || npc->route.last)) {
    CwVec3 slot = cw_formation_of(npc)->places[npc->ring][npc->slot].spot.at,
           aim = cw_vec2_raise(npc->aim, slot.y);
    cw_draw_line(drawing, pen, lifted(spot.at), lifted(aim));
    cw_draw_dashes(drawing, pen, lifted(aim), lifted(slot));
    return;
  }
  CwRoute route = npc->route;
  for (int i = 0; i < MOST_CORNERS && route.found; i++) {
    CwSpot next = cw_crowd_mesh_slide(territory->mesh, territory->shut, spot,
                                      cw_vec2_between(cw_xz(spot.at), route.corner));
    cw_draw_line(drawing, pen, lifted(spot.at), lifted(next.at));
    if (route.last)
      return;
    spot = next;
    if (route.link) {
      const CwCrowdPortal *landing = cw_crowd_mesh_landing(territory->mesh, route.link);
      spot = (CwSpot){landing->ends[0], landing->polygons[1]};
      cw_draw_dashes(drawing, pen, lifted(next.at), lifted(spot.at));
    }
    route = cw_flow_route(npc->flow, spot);
  }
}

static void draw_neighbours(CwDebugDraw *drawing, const CwSwarm *swarm, const CwNpc *npc) {
  for (int i = 0; i < npc->near_count; i++) {
    const CwPeer *peer = &swarm->peers[npc->near[i]];
    cw_draw_line(drawing, cw_pen(NEIGHBOUR_COLOR, 1.5F, CW_DEPTH_FAINT), lifted(npc->spot.at),
                 lifted(cw_vec2_raise(peer->at, peer->y)));
  }
}

static void draw_velocity(CwDebugDraw *drawing, const CwNpc *npc) {
  CwVec3 from = cw_add(npc->spot.at, cw_scale(up, npc->type->height / 2));
  if (cw_vec2_length(npc->velocity) > 0.2)
    cw_draw_arrow(drawing, cw_pen(VELOCITY_COLOR, 2, CW_DEPTH_FAINT), from,
                  cw_add(from, cw_scale(cw_vec2_raise(npc->velocity, 0), 0.4)), 0.25);
}

static void draw_picked(CwDebugDraw *drawing, const CwSwarm *swarm, const CwNpc *npc) {
  const CwActor *actor = cw_sim_actor(swarm->sim, npc->actor);
  g_autofree char *doing = cw_npc_describe(swarm, (int)(npc - swarm->npcs));
  cw_draw_circle(drawing, cw_pen(0xffffffff, 3, CW_DEPTH_ON_TOP), lifted(actor->at), up,
                 actor->radius + 0.15);
  draw_route(drawing, swarm, npc, cw_pen(0xffffffff, 3, CW_DEPTH_FAINT));
  cw_draw_label(drawing, cw_add(actor->at, cw_scale(up, actor->height)),
                _("%s %d · %.0f health\n%s"), npc->type->name, (int)(npc - swarm->npcs) + 1,
                ceilf(actor->health), doing);
}

void cw_draw_swarm(CwDebugDraw *drawing, const CwSwarm *swarm, CwSwarmAspects shown,
                   CwActorId picked, CwVec3 focus) {
  for (guint i = 0; shown.slots && i < swarm->targets->len; i++)
    for (CwRingKind ring = 0; ring < CW_RINGS; ring++)
      draw_ring(drawing, swarm, cw_target_at(swarm, i), ring);
  double reach = swarm->count > MOST_DRAWN ? 25 : INFINITY;
  for (int i = 0, drawn = 0;
       (shown.routes || shown.velocities || shown.neighbours) && i < swarm->count; i++) {
    const CwNpc *npc = &swarm->npcs[i];
    if (cw_distance_across(npc->spot.at, focus) > reach)
      continue;
    if (shown.routes && drawn++ < MOST_DRAWN)
      draw_route(drawing, swarm, npc, cw_pen(ROUTE_COLOR, 1.5F, CW_DEPTH_FAINT));
    if (shown.velocities)
      draw_velocity(drawing, npc);
    if (shown.neighbours)
      draw_neighbours(drawing, swarm, npc);
  }
  for (int i = 0; picked && i < swarm->count; i++)
    if (swarm->npcs[i].actor == picked)
      draw_picked(drawing, swarm, &swarm->npcs[i]);
}

char *cw_heat_amount_text(CwHeatKind kind, double amount) {
  static const char *const formats[CW_HEAT_KINDS] = {N_("%.0f m walked"), N_("%.1f s held up"),
                                                     N_("%.0f killed"), N_("%.0f damage taken")};
  return g_strdup_printf(_(formats[kind]), amount);
}

static void draw_square(CwDebugDraw *drawing, const CwLevel *level, CwVec3 at, double fraction) {
  CwHit hit;
  if (!cw_level_cast(level, (CwRay){cw_add(at, cw_vec3(0, 0.7, 0)), {0, -1, 0}}, 1.4,
                     CW_RAY_TERRAIN, &hit) ||
      hit.normal.y < 0.5)
    hit = (CwHit){.point = at, .normal = up};
  CwVec3 corners[4];
  for (int i = 0; i < 4; i++) {
    double x = (i == 1 || i == 2 ? 0.5 : -0.5) * CW_HEAT_SQUARE,
           z = (i >= 2 ? 0.5 : -0.5) * CW_HEAT_SQUARE;
    corners[i] = lifted(
        cw_add(hit.point, cw_vec3(x, -(hit.normal.x * x + hit.normal.z * z) / hit.normal.y, z)));
  }
  cw_draw_polygon(drawing, (CwPen){cw_heat_color(fraction), 1, CW_DEPTH_HIDDEN}, corners,
                  G_N_ELEMENTS(corners));
}

void cw_draw_heat(CwDebugDraw *drawing, const CwHeat *heat, CwHeatKind kind, const CwLevel *level) {
  for (guint i = 0; i < heat->squares->len; i++) {
    const CwHeatSquare *square = &g_array_index(heat->squares, CwHeatSquare, i);
    double amount = square->amounts[kind];
    if (amount <= 0)
      continue;
    draw_square(drawing, level, square->at, sqrt(amount / heat->peaks[kind]));
    if (amount == heat->peaks[kind] && drawing->labels->len == 0) {
      g_autofree char *text = cw_heat_amount_text(kind, amount);
      cw_draw_label(drawing, square->at, _("Most here: %s"), text);
    }
  }
}
