driver_needs = [support_dep, making_dep, app_dep, dependency('gtk4-x11', include_type: 'system'),
  dependency('epoxy', include_type: 'system'), dependency('gmodule-2.0', include_type: 'system')]
driver = static_library('driver', 'display.c', 'driver.c', 'pointing.c', dependencies: driver_needs)

# GTK and Mesa keep much until the process ends. cw_gui_close() checks that a level is freed.
gui_env = test_env
gui_env.set('ASAN_OPTIONS', 'detect_leaks=0')

# Under the sanitizers all of these would take too long for every run. The ones named here start and end
# the most workers, sessions and windows; `./dev test --all` runs the rest there too.
always_sanitized = ['bots', 'live_link', 'play', 'random_actions', 'scripts', 'strict_driver', 'team', 'together',
  'without_opengl']

gui_tests = {}
foreach name : [
  'bots',
  'building',
  'effects',
  'first_level',
  'habits',
  'inn',
  'kits',
  'objects',
  'library',
  'live_link',
  'logic',
  'navigation',
  'play',
  'random_actions',
  'scripts',
  'strict_driver',
  'swarm',
  'team',
  'together',
  'whole_job',
  'without_opengl',
  'world',
]
  gui_tests += {name: executable(name, name + '.c', link_with: driver, dependencies: driver_needs)}
  test('gui/' + name, gui_tests[name],
    env: gui_env,
    protocol: 'tap',
    suite: name in always_sanitized ? 'gui' : ['gui', 'long'],
    depends: [app, cli, manual],
    priority: 1,
    timeout: 400,
  )
endforeach

picture_env = gui_env
picture_env.set('CW_TEST_PICTURES', meson.project_source_root() / 'docs/pictures')
run_target('pictures',
  command: ['sh', '-ec', 'for each; do "$each"; done', 'sh', gui_tests['first_level'], gui_tests['inn'], gui_tests['team'],
    executable('take_pictures', 'pictures.c', link_with: driver, dependencies: driver_needs)],
  env: picture_env,
)
