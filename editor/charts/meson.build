charts_needs = [document_dep, dependency('pangocairo', include_type: 'system')]

charts_dep = declare_dependency(
  link_with: static_library('charts', 'ink.c', 'spread_curves.c', 'spread_files.c', 'spread_sheet.c',
    'chart_files.c', 'sound_chart.c', 'trial_charts.c',
    dependencies: charts_needs,
  ),
  dependencies: charts_needs,
)
