import_dep = declare_dependency(
  link_with: static_library('import',
    'assimp.c', 'assimp_files.c', 'import.c', 'mtl.c', 'obj.c', 'polygon.c', 'readers.c',
    'sound.c', 'statements.c', 'whole.c',
    dependencies: [formats_dep, gen_dep, dependency('assimp', include_type: 'system'),
      dependency('sndfile', include_type: 'system')],
  ),
  dependencies: [formats_dep, gen_dep],
)
