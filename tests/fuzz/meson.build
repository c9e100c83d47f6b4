targets_dep = declare_dependency(
  link_with: static_library('fuzz_targets', 'network.c', 'targets.c', dependencies: [support_dep, document_dep]),
  dependencies: document_dep,
)
test_programs += [['fuzz/replay', targets_dep]]

entry = static_library('fuzzer_entry', 'fuzzer.c', dependencies: support_dep)
if get_option('fuzzer')
  executable('fuzzer', link_whole: entry, dependencies: [support_dep, targets_dep], link_args: '-fsanitize=fuzzer')
endif
