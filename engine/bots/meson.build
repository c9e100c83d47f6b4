core_sources += files(
  'attempt.c', 'bot.c', 'bot_fight.c', 'bot_legs.c', 'bot_senses.c', 'closure.c', 'course.c', 'diagnosis.c',
  'explore.c', 'footholds.c', 'floor_plan.c', 'floor_pieces.c', 'gates.c', 'moves.c', 'puzzle.c', 'puzzle_rules.c',
  'route.c', 'skill.c', 'solver.c', 'stands.c', 'state_search.c', 'trial.c', 'promises.c', 'walkthrough.c', 'wayfinder.c',
)
