/* For a build without the editor, which links no OpenAL. No track is ever made. */
#include "cli/soundtrack.h"

CwSoundtrack *cw_soundtrack_new(const CwLocalRun *run, uint32_t ticks, bool hrtf, GError **error) {
  return cw_fail_null(error, CW_ERROR_UNAVAILABLE, _("--audio needs a build with -Deditor=true"));
}

void cw_soundtrack_free(CwSoundtrack *track) {
}

void cw_soundtrack_add(CwSoundtrack *track, const CwLocalRun *run) {
}

bool cw_soundtrack_save(const CwSoundtrack *track, const char *path, GPtrArray *warnings,
                        GError **error) {
  return false;
}
