making_dep = declare_dependency(
  link_with: static_library('making', 'making.c', dependencies: [support_dep, document_dep]),
  dependencies: document_dep,
)

test_programs += [
  ['gen/art', [core_dep]],
  ['gen/features', making_dep],
  ['gen/worlds', making_dep, {'suite': 'threads'}],
]
