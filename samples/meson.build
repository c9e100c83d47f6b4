make_samples = executable('make-samples', 'builder.c', 'causeway.c', 'keep.c', 'make_samples.c',
  'crypt.c', 'crypt_run.c', 'isles.c', 'range.c', 'kit.c', 'kit_cellar.c', 'kit_figures.c',
  'kit_hexes.c', 'vale.c',
  dependencies: document_dep,
)

executable('hunt', 'game/hunt.c', dependencies: [api_dep, cc.find_library('m')])
executable('towers', 'game/towers.c', dependencies: [api_dep, cc.find_library('m')])
executable('plain_detour', 'game/plain_detour.cpp', dependencies: recast_dep)

samples_folder = get_option('datadir') / 'causeway/samples'
foreach name : ['causeway', 'crypt', 'isles', 'keep', 'range', 'vale']
  install_data(name + '.cwlevel', name + '.png', install_dir: samples_folder)
endforeach
install_subdir('kit', install_dir: samples_folder)
install_data('crypt.cwrun', install_dir: samples_folder)
install_data('game/hunt.c', 'game/towers.c', 'game/detour.lua', 'game/plain_detour.cpp',
  install_dir: samples_folder / 'game')
