driver_needs = [support_dep, making_dep, app_dep, dependency('gtk4-x11', include_type: 'system')]
driver = static_library('driver', 'display.c', 'driver.c', 'pointing.c', dependencies: driver_needs)

# GTK and Mesa keep much until the process ends. cw_gui_close() checks that a level is freed.
gui_env = test_env
gui_env.set('ASAN_OPTIONS', 'detect_leaks=0')

foreach name : [
  'building',
  'effects',
  'habits',
  'objects',
  'library',
  'navigation',
  'play',
  'random_actions',
  'whole_job',
  'without_opengl',
  'world',
]
  test('gui/' + name,
    executable(name, name + '.c', link_with: driver, dependencies: driver_needs),
    env: gui_env,
    protocol: 'tap',
    suite: 'gui',
    depends: [app, manual],
    priority: 1,
    timeout: 400,
  )
endforeach

picture_env = gui_env
picture_env.set('CW_TEST_PICTURES', meson.project_source_root() / 'docs/pictures')
run_target('pictures',
  command: executable('take_pictures', 'pictures.c', link_with: driver, dependencies: driver_needs),
  env: picture_env,
)
