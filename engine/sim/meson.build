core_sources += files(
  'arena/actor.c', 'arena/arena.c', 'arena/body_rules.c', 'arena/live_level.c',
  'arena/roster.c', 'arena/weapon.c',
  'npc/claims.c', 'npc/conduct.c', 'npc/heat.c', 'npc/leaps.c', 'npc/neighbours.c', 'npc/obstacles.c',
  'npc/posts.c', 'npc/report.c', 'npc/routes.c', 'npc/senses.c', 'npc/slots.c', 'npc/spawners.c',
  'npc/spawner_signals.c', 'npc/congestion.c', 'npc/refuges.c', 'npc/duels.c',
  'npc/crowd.c', 'npc/firing_places.c', 'npc/foes.c',
  'npc/steering.c', 'npc/swarm_draw.c', 'npc/swarm_state.c', 'player/body.c', 'player/carriers.c', 'player/contact.c',
  'player/layouts.c',
  'player/player.c', 'player/solids.c', 'sim.c', 'state.c', 'logic/script_call.c',
  'weapons/shot.c', 'weapons/volley.c', 'weapons/spread.c',
)
