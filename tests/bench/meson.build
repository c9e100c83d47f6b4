measure = static_library('measure', 'measure.c', dependencies: support_dep)

benchmarks = {'bake': nav_fixture_dep}
if with_editor
  benchmarks += {'editing': [tools_dep, render_dep]}
endif

foreach name, needs : benchmarks
  benchmark(name,
    executable(name, name + '.c', link_with: measure, dependencies: [support_dep, needs]),
    env: test_env,
    timeout: 600,
  )
endforeach
