core_sources += files(
  'channel.c', 'client.c', 'guest.c', 'handshake.c', 'host.c', 'local_run.c', 'motion.c',
  'protocol.c', 'recording.c', 'server.c',
)
