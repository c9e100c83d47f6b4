test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'CW_SOURCE_DIR': meson.project_source_root(),
  'CW_BUILD_DIR': meson.project_build_root(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'TSAN_OPTIONS': 'halt_on_error=1',
})

subdir('support')

# Each folder lists its programs here: [path without .c, dependencies], then optionally a
# dictionary of further arguments to test(), such as `suite` or `depends`.
test_programs = []
subdir('base')
subdir('world')
subdir('nav')
subdir('sim')
subdir('online')
subdir('bots')
subdir('effects')
subdir('formats')
subdir('gen')
subdir('import')
subdir('samples')
subdir('document')
subdir('cli')
subdir('api')
subdir('script')
subdir('trust')
subdir('fuzz')
if with_editor
  subdir('audio')
  subdir('render')
endif

executables = {}
foreach program : test_programs
  executables += {program[0]:
    executable(program[0].underscorify(), program[0] + '.c', dependencies: [support_dep, program[1]])}
  test(program[0], executables[program[0]],
    env: test_env,
    protocol: 'tap',
    timeout: 240,
    kwargs: program.get(2, {}),
  )
endforeach

if with_editor
  # Under another name, Mesa's software renderer takes the branches that are meant for hardware.
  hardware_env = test_env
  hardware_env.set('force_gl_renderer', 'Radeon')
  test('render/pictures-as-hardware', executables['render/pictures'],
    env: hardware_env,
    protocol: 'tap',
    timeout: 240,
  )
  subdir('gui')
  test('docs', files('check_docs.sh'), env: test_env, protocol: 'tap', depends: cli, suite: 'long', timeout: 240)
endif
# It packages what `meson test` has just built, which should be what is shipped.
if with_editor and get_option('b_sanitize') == 'none' and find_program('dpkg-deb', required: false).found()
  test('installed', files('check_installed.sh'), env: test_env, protocol: 'tap', suite: 'installed',
    priority: 1, timeout: 240,
    depends: [app, cli, libcauseway, manual, man_page, catalogues],
  )
endif
subdir('bench')
