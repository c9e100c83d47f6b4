session_sources += files(
  'effects_player.c', 'input_controller.c', 'play_frame.c', 'playtest.c', 'seeking.c', 'signal_log.c',
  'swarm_preview.c', 'swarm_view.c', 'timeline.c', 'trials.c', 'truth_layer.c', 'watching.c',
  'script_log.c', 'shared_game.c',
)
