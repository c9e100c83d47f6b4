gltf_files_dep = declare_dependency(
  link_with: static_library('gltf_files', 'gltf_files.c', dependencies: [support_dep, import_dep]),
  dependencies: import_dep,
)

test_programs += [
  ['import/gltf_geometry', [gltf_files_dep]],
  ['import/gltf_looks', [gltf_files_dep, dependency('libwebp', include_type: 'system')]],
  ['import/gltf_peer', [gltf_files_dep]],
  ['import/animation', [import_dep, dependency('assimp', include_type: 'system')]],
  ['import/foreign', [import_dep]],
  ['import/obj', [import_dep]],
]
