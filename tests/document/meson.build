random_edits_dep = declare_dependency(
  link_with: static_library('random_edits', 'random_edits.c', dependencies: support_dep),
  dependencies: document_dep,
)

test_programs += [
  ['document/autosave', document_dep],
  ['document/batches', making_dep],
  ['document/buildings', [nav_fixture_dep, document_dep]],
  ['document/history', random_edits_dep],
  ['document/merge_properties', random_edits_dep],
  ['document/operations', document_dep],
  ['document/references', document_dep],
  ['document/tiles', document_dep],
  ['document/wires', document_dep, {'depends': cli}],
]
if with_editor
  test_programs += [['document/asset_browser', [tools_dep, import_dep]], ['document/tools', tools_dep]]
endif
