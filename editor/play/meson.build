session_sources += files(
  'effects_player.c', 'input_controller.c', 'play_frame.c', 'playtest.c', 'signal_log.c',
  'swarm_preview.c',
  'swarm_view.c', 'truth_layer.c',
)
