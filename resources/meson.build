library_resource = gnome.compile_resources('library_resource', 'library/library.gresource.xml',
  source_dir: 'library',
  c_name: 'cw_library',
)
