/* Writes the sample levels and the sample kit into a folder. */
#include "builder.h"

#include "formats/level_file.h"
#include "import/import.h"

int main(int argc, char **argv) {
  static const struct {
    const char *file;
    CwLevel *(*build)(const CwAssetLoader *loader);
    const char *recording;
    CwRecording *(*play)(const CwLevel *level);
  } samples[] = {{"keep.cwlevel", keep_new},
                 {"causeway.cwlevel", causeway_new},
                 {"range.cwlevel", range_new},
                 {"isles.cwlevel", isles_new},
                 {"crypt.cwlevel", crypt_new, "crypt.cwrun", crypt_win}};

  if (argc != 2) {
    g_printerr("Usage: %s FOLDER\n", argv[0]);
    return 2;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *path = g_build_filename(argv[1], samples[i].file, NULL);
    g_autoptr(CwLevel) level = samples[i].build(&cw_import_loader);
    g_autoptr(GError) error = NULL;
    g_autofree char *run_path = g_build_filename(argv[1], samples[i].recording, NULL);
    g_autoptr(CwRecording) recording = samples[i].play ? samples[i].play(level) : NULL;
    if (!cw_level_save(level, path, &error) ||
        (recording && !cw_recording_save(recording, run_path, &error))) {
      g_printerr("%s\n", error->message);
      return 1;
    }
  }
  g_autofree char *folder = g_canonicalize_filename(argv[1], NULL),
                  *path = g_build_filename(folder, "vale.cwlevel", NULL);
  g_autoptr(CwLevel) vale = vale_new(&cw_import_loader, folder);
  g_autoptr(GError) error = NULL;
  if (!cw_level_save(vale, path, &error))
    g_printerr("%s\n", error->message);
  return error != NULL;
}
