core_sources += files(
  'attempt.c', 'closure.c', 'diagnosis.c', 'floor_plan.c', 'floor_pieces.c', 'moves.c', 'puzzle.c', 'puzzle_rules.c',
  'route.c', 'solver.c', 'stands.c', 'state_search.c', 'walkthrough.c',
)
