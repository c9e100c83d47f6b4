sim_dep = declare_dependency(
  link_with: static_library('sim',
    # The rules
    'arena.c', 'body.c', 'player.c', 'shot.c', 'solids.c', 'spread.c', 'weapon.c',
    # The authoritative tick and its systems
    'dummies.c', 'pickups.c', 'sim.c',
    # The swarm
    'claims.c', 'conduct.c', 'heat.c', 'loads.c', 'neighbours.c', 'npc_words.c', 'posts.c',
    'roster.c', 'routes.c', 'slots.c', 'spawners.c', 'steering.c', 'swarm.c', 'triggers.c',
    # Client and server
    'client.c', 'layouts.c', 'link.c', 'protocol.c', 'recording.c', 'server.c', 'session.c', 'wire.c',
    dependencies: nav_dep,
  ),
  dependencies: nav_dep,
)
