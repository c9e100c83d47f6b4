app_sources = files(
  'actions.c', 'actions_edit.c', 'actions_file.c', 'actions_navigation.c', 'actions_play.c',
  'actions_view.c', 'actions_world.c', 'agent_form.c', 'application.c', 'area_list.c',
  'choices.c', 'declared_fields.c', 'definition_page.c', 'dialogs.c', 'editor.c', 'effects.c',
  'emitter_page.c', 'exporting.c', 'field_editor.c', 'form.c', 'gl_area.c', 'history_page.c',
  'import_options.c', 'inspector.c', 'level_page.c', 'library.c', 'library_drop.c', 'map.c',
  'map_panels.c', 'map_picture.c', 'name_picker.c', 'naming.c', 'navigation_legend.c',
  'navigation_page.c', 'new_level.c', 'opening.c', 'outline.c', 'outliner.c', 'palette.c',
  'play_hud.c', 'play_input.c', 'play_page.c', 'pointer_lock.c', 'points_editor.c', 'portrait.c',
  'preferences.c', 'preferences_window.c', 'problems.c', 'properties.c', 'ramp_editor.c',
  'recovery.c', 'saving.c', 'shortcuts_window.c', 'sound_page.c', 'status_line.c', 'swarm_page.c',
  'swatch.c', 'tool_options.c', 'tool_rail.c', 'view_switches.c', 'viewport.c',
  'viewport_input.c', 'weapon_page.c', 'welcome.c', 'widgets.c', 'window.c', 'world_page.c',
  'wrap_layout.c',
)
app_needs = [
  charts_dep,
  tools_dep,
  render_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]

# Mouse look needs a file for each window system that GTK was built for.
pointer_lock_sources = []
if dependency('gtk4-x11', required: false).found()
  pointer_lock_sources += files('pointer_lock_x11.c')
  app_needs += declare_dependency(
    compile_args: '-DCW_WITH_X11',
    dependencies: [dependency('x11', include_type: 'system'), dependency('xi', include_type: 'system')],
  )
endif
if dependency('gtk4-wayland', required: false).found()
  protocols = dependency('wayland-protocols').get_variable('pkgdatadir') / 'unstable'
  pointer_lock_sources += files('pointer_lock_wayland.c')
  foreach name : ['pointer-constraints', 'relative-pointer']
    foreach part, suffix : {'client-header': '.h', 'private-code': '.c'}
      pointer_lock_sources += custom_target(
        input: protocols / name / name + '-unstable-v1.xml',
        output: '@BASENAME@' + suffix,
        command: [find_program('wayland-scanner'), part, '@INPUT@', '@OUTPUT@'],
      )
    endforeach
  endforeach
  app_needs += declare_dependency(
    compile_args: '-DCW_WITH_WAYLAND',
    dependencies: dependency('wayland-client', include_type: 'system'),
  )
endif

# Later toolkits then neither warn of what they deprecate nor offer what 4.8 lacks.
toolkit_pins = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

app_dep = declare_dependency(
  link_whole: static_library('app',
    app_sources,
    pointer_lock_sources,
    ui_resource,
    icon_resource,
    c_args: [
      toolkit_pins,
      '-DCW_INSTALLED_SAMPLES="@0@"'.format(get_option('prefix') / get_option('datadir') / 'causeway/samples'),
      '-DCW_BUILT_MANUAL="@0@"'.format(meson.project_build_root() / 'docs/manual'),
      '-DCW_INSTALLED_MANUAL="@0@"'.format(get_option('prefix') / get_option('datadir') / 'doc/causeway/manual'),
      '-DCW_SOURCE_SAMPLES="@0@"'.format(meson.project_source_root() / 'samples'),
    ],
    dependencies: app_needs,
  ),
  compile_args: toolkit_pins,
  dependencies: app_needs,
)

app = executable('causeway', 'main.c', dependencies: app_dep, install: true)
