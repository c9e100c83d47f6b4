#include "base/transaction.h"
#include "cli/verb.h"

bool cw_call_record(CwCall *call, CwValue *item, const CwRecording *recording, const char *stem,
                    GError **error) {
  const CwValue *folder = cw_value_get(call->flags, CW_KEY_RECORD);
  cw_value_set(item, "recording", cw_value_new_null());
  if (!folder)
    return true;
  g_autofree char *name = g_strdelimit(g_strconcat(stem, CW_RECORDING_EXTENSION, NULL), "/", '_');
  g_autofree char *path = g_build_filename(cw_value_text(folder), name, NULL);
  cw_transaction_make_folder(cw_value_text(folder));
  cw_value_set_text(item, "recording", path);
  return cw_recording_save(recording, path, error);
}
