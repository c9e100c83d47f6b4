/* libFuzzer's entry, for the target that $CW_FUZZ_TARGET names: `./dev fuzz`. */
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const CwFuzzTarget *target = cw_fuzz_targets;
  while (target->name && g_strcmp0(target->name, g_getenv("CW_FUZZ_TARGET")) != 0)
    target++;
  if (!target->name)
    g_error("CW_FUZZ_TARGET names no target");
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  target->read(bytes);
  return 0;
}
