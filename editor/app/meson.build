app_sources = files(
  'application.c', 'dialogs/exporting.c', 'dialogs/import_options.c', 'dialogs/naming.c',
  'dialogs/kit_import.c', 'dialogs/project.c', 'dialogs/references.c', 'panels/definition_menu.c',
  'panels/model_page.c', 'panels/node_list.c', 'panels/tileset_page.c', 'widgets/image_picker.c',
  'dialogs/new_level.c', 'dialogs/opening.c', 'dialogs/palette.c', 'dialogs/preferences_window.c',
  'dialogs/recovery.c', 'dialogs/run_in_game.c', 'dialogs/together.c',
  'dialogs/saving.c', 'dialogs/shortcuts_window.c', 'dialogs/welcome.c',
  'panels/agent_form.c', 'panels/applied_emitter.c', 'panels/area_list.c',
  'panels/declared_fields.c', 'panels/definition_page.c', 'panels/emitter_page.c',
  'panels/history_page.c', 'panels/inspector.c', 'panels/level_page.c', 'panels/library.c',
  'panels/comparison_card.c', 'shell/actions_team.c',
  'panels/map.c', 'panels/map_panels.c', 'panels/map_picture.c', 'panels/navigation_legend.c',
  'panels/navigation_page.c', 'panels/outline.c', 'panels/outliner.c', 'panels/play_bar.c',
  'panels/play_page.c', 'panels/problems.c', 'panels/sound_page.c', 'panels/status_line.c',
  'panels/storey_switcher.c', 'widgets/context_menu.c',
  'panels/surface_legend.c', 'panels/swarm_bar.c', 'panels/swarm_section.c',
  'panels/tool_options.c', 'panels/tool_rail.c', 'panels/view_switches.c', 'panels/weapon_page.c',
  'panels/bots_page.c', 'panels/sweep_section.c', 'panels/timeline_bar.c', 'shell/actions_bots.c',
  'widgets/chart.c', 'panels/ending_card.c', 'panels/signal_list.c', 'panels/wire_list.c', 'widgets/wire_popover.c',
  'panels/world_page.c', 'shell/actions_edit.c', 'shell/actions_effects.c',
  'shell/actions_file.c', 'shell/actions_navigation.c', 'shell/actions_play.c',
  'shell/actions_swarm.c', 'shell/actions_view.c', 'shell/actions_world.c', 'shell/editor.c',
  'shell/menu.c', 'shell/shell.c', 'viewport/play_hud.c', 'viewport/play_input.c',
  'viewport/pointer_lock.c', 'viewport/viewport.c', 'viewport/viewport_input.c',
  'widgets/actions.c', 'widgets/choices.c', 'widgets/deprecated.c', 'widgets/dialogs.c',
  'widgets/field_editor.c', 'widgets/form.c', 'widgets/gl_area.c', 'widgets/library_item.c',
  'widgets/name_picker.c', 'widgets/panel.c', 'widgets/points_editor.c', 'widgets/portrait.c',
  'widgets/preferences.c', 'widgets/properties.c', 'widgets/question.c',
  'widgets/ramp_editor.c', 'widgets/script_editor.c', 'widgets/swatch.c',
  'widgets/thumbnails.c', 'widgets/widgets.c', 'widgets/window.c', 'widgets/wrap_layout.c',
)
app_needs = [
  charts_dep,
  tools_dep,
  render_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', include_type: 'system'),
]

# Mouse look needs a file for each window system that GTK was built for.
pointer_lock_sources = []
if dependency('gtk4-x11', required: false).found()
  pointer_lock_sources += files('viewport/pointer_lock_x11.c')
  app_needs += declare_dependency(
    compile_args: '-DCW_WITH_X11',
    dependencies: [dependency('x11', include_type: 'system'), dependency('xi', include_type: 'system')],
  )
endif
if dependency('gtk4-wayland', required: false).found()
  protocols = dependency('wayland-protocols').get_variable('pkgdatadir') / 'unstable'
  pointer_lock_sources += files('viewport/pointer_lock_wayland.c')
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
      '-DCW_BUILT_CLI="@0@"'.format(cli.full_path()),
      '-DCW_INSTALLED_CLI="@0@"'.format(get_option('prefix') / get_option('bindir') / 'causeway-cli'),
      '-DCW_INSTALLED_MANUAL="@0@"'.format(get_option('prefix') / get_option('datadir') / 'doc/causeway/manual'),
      '-DCW_SOURCE_SAMPLES="@0@"'.format(meson.project_source_root() / 'samples'),
    ],
    dependencies: app_needs,
  ),
  compile_args: toolkit_pins,
  dependencies: app_needs,
)

app = executable('causeway', 'main.c', dependencies: app_dep, install: true)
