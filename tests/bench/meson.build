benchmark('bake', executable('bake', 'bake.c', dependencies: nav_fixture_dep),
  env: test_env,
  timeout: 300,
)
