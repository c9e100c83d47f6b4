import_dep = declare_dependency(
  link_with: static_library('import',
    'assimp.c', 'assimp_files.c', 'assimp_skeleton.c', 'import.c', 'mtl.c', 'obj.c', 'polygon.c', 'readers.c',
    'sound.c', 'statements.c', 'whole.c',
    'gltf/accessor.c', 'gltf/animations.c', 'gltf/buffers.c', 'gltf/document.c',
    'gltf/draco_shim.cpp', 'gltf/material.c', 'gltf/primitive.c', 'gltf/scene.c',
    dependencies: [formats_dep, dependency('assimp', include_type: 'system'),
      dependency('draco', include_type: 'system'),
      cxx.find_library('meshoptimizer', has_headers: 'meshoptimizer.h'),
      dependency('sndfile', include_type: 'system')],
  ),
  dependencies: [formats_dep],
)
