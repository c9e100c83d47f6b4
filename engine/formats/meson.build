formats_needs = [nav_dep, gio_dep, dependency('gdk-pixbuf-2.0', include_type: 'system')]

formats_dep = declare_dependency(
  link_with: static_library('formats',
    'archive.c',
    'export_meshes.c',
    'image_file.c',
    'level_read.c',
    'level_write.c',
    'library.c',
    'library_link.c',
    'mesh_file.c',
    'movingai.c',
    'navmesh_file.c',
    'navmesh_sidecar.c',
    'obj_export.c',
    'terrain_text.c',
    'xml.c',
    library_resource,
    dependencies: [formats_needs, dependency('libxml-2.0', include_type: 'system'),
      dependency('libzip', version: '>= 1.7', include_type: 'system')],
  ),
  dependencies: formats_needs,
)
