formats_sources = files(
  'archive.c',
  'cover_file.c',
  'saved_game.c', 'export_meshes.c', 'glb_export.c', 'git_markers.c', 'gltf.c', 'gltf_clips.c', 'glb_entities.c',
  'godot.c', 'height_image.c', 'image_file.c',
  'level_comments.c', 'level_read.c', 'level_write.c', 'library.c', 'library_link.c',
  'mesh_file.c', 'movingai.c', 'navmesh_file.c', 'navmesh_sidecar.c', 'obj_export.c',
  'package_cache.c', 'package_read.c', 'package_write.c', 'packed_files.c', 'project.c', 'renames.c',
  'skeleton_file.c',  'tiled/cells.c', 'tiled/document.c',
  'tiled/fields.c', 'tiled/heights.c', 'tiled/layout.c', 'tiled/objects_read.c',
  'tiled/objects_write.c', 'tiled/palette.c', 'tiled/project.c', 'tiled/properties.c',
  'tiled/read.c', 'tiled/references.c', 'tiled/shapes.c', 'tiled/shapes_write.c',
  'tiled/tilesets.c', 'tiled/tmx_read.c', 'tiled/tmx_write.c', 'tiled/write.c', 'wave_file.c',
  'xml.c',
)
formats_needs = [core_dep, gio_dep, dependency('gdk-pixbuf-2.0', include_type: 'system')]

formats_dep = declare_dependency(
  link_with: static_library('formats',
    formats_sources,
    library_resource,
    dependencies: [formats_needs, dependency('libpng', include_type: 'system'),
      dependency('libwebp', include_type: 'system'),
      dependency('zlib', include_type: 'system'), dependency('libzstd', include_type: 'system'),
      dependency('libxml-2.0', include_type: 'system'),
      dependency('libzip', version: '>= 1.7', include_type: 'system')],
  ),
  dependencies: formats_needs,
)
