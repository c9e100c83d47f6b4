test_programs += [
  ['samples/samples', [import_dep], {'depends': [make_samples, cli]}],
]

# Another version of Recast bakes other polygons. The hashes are those of 1.5, which has no number.
if not recast_dep.version().version_compare('>= 1.6') or recast_dep.type_name() == 'internal'
  test_programs += [['samples/pinned', api_dep, {'depends': cli}]]
endif
