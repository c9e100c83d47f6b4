measure = static_library('measure', 'measure.c', dependencies: support_dep)

benchmarks = {'scaling': [], 'bake': nav_fixture_dep, 'paths': [nav_fixture_dep, import_dep],
  'export': [nav_fixture_dep, document_dep], 'solver': import_dep, 'trials': document_dep,
  'merge': document_dep, 'together': party_dep, 'scripts': play_fixture_dep}
if with_editor
  benchmarks += {'editing': [tools_dep, render_dep], 'kits': [tools_dep, render_dep, nav_fixture_dep],
    'worlds': [making_dep, render_dep, import_dep]}
endif

foreach major : ['4', '3']
  # Not by its header: Meson would remember its absence even after it is installed.
  embree = cc.find_library('embree' + major, required: false)
  if embree.found()
    benchmarks += {'rays': [nav_fixture_dep, embree, declare_dependency(compile_args: '-DEMBREE_MAJOR=' + major)]}
    break
  endif
endforeach

detour_crowd = cxx.find_library('DetourCrowd', required: false)
if detour_crowd.found()
  benchmarks += {'swarm': [nav_fixture_dep, declare_dependency(
    link_with: static_library('stock_crowd', 'stock_crowd.cpp', dependencies: [support_dep, recast_dep]),
    dependencies: [detour_crowd, recast_dep],
  )]}
endif

detour_tile_cache = cxx.find_library('DetourTileCache', required: false)
if detour_tile_cache.found()
  benchmarks += {'runtime': [api_dep, nav_fixture_dep, declare_dependency(
    link_with: static_library('stock_tile_cache', 'stock_tile_cache.cpp', dependencies: [nav_fixture_dep, recast_dep]),
    dependencies: [detour_tile_cache, recast_dep],
  )]}
endif

foreach name, needs : benchmarks
  benchmark(name,
    executable(name, name + '.c', link_with: measure, dependencies: [support_dep, needs]),
    env: test_env,
    timeout: 600,
  )
endforeach
