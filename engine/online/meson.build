enet_dep = dependency('libenet', include_type: 'system')

# A library of its own, so that a game's doesn't need ENet.
online_dep = declare_dependency(
  link_with: static_library('online', 'sent_level.c', 'udp.c',
    dependencies: [formats_dep, enet_dep],
  ),
  dependencies: formats_dep,
)
