core_sources += files(
  'channel.c', 'client.c', 'local_run.c', 'protocol.c', 'recording.c', 'server.c',
)
