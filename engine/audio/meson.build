audio_dep = declare_dependency(
  link_with: static_library('audio', 'mixer.c', 'output.c', 'soundscape.c',
    dependencies: [core_dep, dependency('openal', version: '>= 1.19', include_type: 'system')],
  ),
  dependencies: core_dep,
)
