core_sources += files(
  'arena/arena.c', 'arena/roster.c', 'arena/weapon.c', 'npc/claims.c', 'npc/conduct.c',
  'npc/heat.c', 'npc/neighbours.c', 'npc/npc_words.c', 'npc/obstacles.c', 'npc/posts.c',
  'npc/routes.c', 'npc/senses.c', 'npc/slots.c', 'npc/spawners.c', 'npc/steering.c',
  'player/body.c', 'player/player.c', 'player/solids.c', 'sim.c', 'weapons/shot.c',
  'weapons/spread.c',
)
