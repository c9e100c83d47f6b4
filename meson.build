project('causeway', 'c', 'cpp',
  version: '0.2.0',
  license: 'Zlib',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=release'],
)

gnome = import('gnome')
cc = meson.get_compiler('c')
cxx = meson.get_compiler('cpp')
with_editor = get_option('editor')

add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DGETTEXT_PACKAGE="causeway"',
  '-DCW_VERSION="@0@"'.format(meson.project_version()),
  '-DCW_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DCW_BUILT_LOCALE_DIR="@0@"'.format(meson.project_build_root() / 'po'),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  # Results must not depend on whether the processor has a fused multiply-add.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-fno-semantic-interposition',
  '-Wshadow',
  '-Wvla',
  '-Wformat=2',
  '-Wno-format-nonliteral',
  # Callbacks have fixed signatures, and tables leave their last members out.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language: ['c', 'cpp'],
)
add_project_arguments('-Wmissing-prototypes', '-Wstrict-prototypes', language: 'c')

subdir('resources')
if with_editor
  subdir('ui')
endif
subdir('engine')
subdir('editor')
subdir('samples')
subdir('packaging')
subdir('po')
if with_editor
  subdir('docs')
endif
if get_option('tests')
  subdir('tests')
endif
