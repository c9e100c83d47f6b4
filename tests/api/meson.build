test_programs += [['api/game', api_dep, {'depends': cli}]]
