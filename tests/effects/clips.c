/* Sound files, the built-in clips, and how clips and textures travel with a level. */
#include "base/file.h"
#include "document/checks/checker.h"
#include "formats/image_file.h"
#include "formats/package.h"
#include "import/import.h"
#include "present/emitter.h"
#include "present/profile.h"
#include "schema/schemas.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <sndfile.h>

/* Half a second of 440 Hz at half level, in the first channel only. */
static char *write_tone(const char *name, int format, int rate, int channels) {
  char *path = cw_test_path(name);
  SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, rate, channels, format});
  g_assert_nonnull(file);
  for (int i = 0; i < rate / 2; i++)
    sf_writef_float(file, (float[6]){0.5F * (float)sin(2 * G_PI * 440 * i / rate)}, 1);
  sf_close(file);
  return path;
}

static void test_formats(void) {
  static const int cases[][3] = {
      {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000, 1},  {SF_FORMAT_WAV | SF_FORMAT_PCM_16, 44100, 2},
      {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 96000, 1},  {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 48000, 6},
      {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 22050, 2}, {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 192000, 2}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = write_tone("tone", cases[i][0], cases[i][1], cases[i][2]);
    g_autoptr(GError) error = NULL;
    g_autoptr(CwWave) wave = cw_import_loader.load_wave(path, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpfloat_with_epsilon(cw_wave_seconds(wave), 0.5, 1e-9);
    g_autoptr(CwWave) mono = cw_wave_mixed_down(wave);
    double along = 0;
    for (size_t j = 0; j < mono->frames; j++)
      along += mono->samples[j] * sin(2 * G_PI * 440 * (double)j / cases[i][1]);
    g_assert_cmpfloat_with_epsilon(2 * along / (double)mono->frames / INT16_MAX, 0.5 / cases[i][2],
                                   0.01);
  }
}

static void test_built_in(void) {
  g_autoptr(CwLevel) level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  for (const char *const *name = cw_body_sounds; *name; name++)
    g_assert_nonnull(cw_catalog_find(level->catalog, "sound", *name));
  const CwValue *sounds = cw_catalog_list(level->catalog, "sound");
  for (size_t i = 0; i < cw_value_count(sounds); i++) {
    g_test_message("%s", cw_value_key(sounds, i));
    g_autoptr(CwProfile) profile = cw_profile_new(level, cw_value_key(sounds, i));
    g_assert_cmpuint(profile->clips->len, >, 0);
    for (guint j = 0; j < profile->clips->len; j++) {
      const CwWave *wave = cw_asset_wave(profile->clips->pdata[j]);
      g_assert_null(cw_asset_failure(profile->clips->pdata[j]));
      double sum = 0, power = 0, steps = 0, count = (double)wave->frames;
      for (size_t k = 1; k < wave->frames; k++) {
        sum += wave->samples[k];
        power += (double)wave->samples[k] * wave->samples[k];
        steps += abs(wave->samples[k] - wave->samples[k - 1]);
      }
      g_assert_cmpfloat(sqrt(power / count), >, 0.025 * INT16_MAX);
      g_assert_cmpfloat(fabs(sum / count), <, 0.01 * INT16_MAX);
      int last = wave->samples[wave->frames - 1];
      g_assert_cmpfloat(abs(profile->loop ? last - wave->samples[0] : last), <=,
                        profile->loop * 6 * steps / count);
    }
  }
}

static void test_no_immediate_repeats(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  int counts[4] = {0};
  for (int i = 0, last = -1; i < 4000; i++) {
    int next = cw_choose_clip(random, 4, last);
    g_assert_cmpint(next, !=, last);
    counts[last = next]++;
  }
  for (int i = 0; i < 4; i++)
    g_assert_cmpint(abs(counts[i] - 1000), <, 100);
  g_assert_cmpint(cw_choose_clip(random, 1, 0), ==, 0);
}

/* Its own clip and texture are reached only through the level's default emitter. */
static CwLevel *level_with(const char *clip, const char *texture) {
  CwLevel *level = cw_level_create(cw_grid(CW_GRID_SQUARE, 1), &cw_import_loader);
  g_autofree char *sound = g_strdup_printf("{'clips':['builtin:empty_1','%s']}", clip),
                  *emitter = g_strdup_printf("{'mark':'%s','sound':'ping'}", texture);
  g_autoptr(CwValue) settings = cw_test_value("{'emitter':'own'}");
  cw_test_add_slab(level, 0, 0, 4, 4, -1, 0, "stone");
  cw_test_define(level, "sound", "ping", sound);
  cw_test_define(level, "emitter", "own", emitter);
  cw_level_set_settings(level, settings);
  return level;
}

static void test_travels(void) {
  g_autofree char *clip = write_tone("ping.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 32000, 2),
                  *texture = cw_test_path("mark.png"), *path = cw_test_path("a.cwmap"),
                  *folder = g_path_get_dirname(path);
  g_autoptr(CwImage) image = cw_image_new(5, 3);
  g_assert_true(cw_image_save(image, texture, NULL));
  g_autoptr(CwLevel) level = level_with(clip, texture);
  g_autoptr(GBytes) text = cw_level_format(level, folder);
  g_assert_null(g_strstr_len(g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text), folder));
  g_assert_true(cw_package_save(level, path, NULL, NULL));
  g_assert_cmpint(g_remove(clip) + g_remove(texture), ==, 0);

  g_autoptr(CwPackage) package = cw_package_load(path, &cw_import_loader, NULL);
  g_autoptr(CwProfile) profile = cw_profile_new(package->level, "ping");
  g_autoptr(CwEmitter) emitter = cw_emitter_new(package->level, "own");
  g_assert_cmpuint(cw_asset_wave(profile->clips->pdata[1])->frames, ==, 16000);
  g_assert_cmpint(cw_asset_image(emitter->mark)->width, ==, 5);
  g_autoptr(GBytes) first = cw_file_read(path, NULL);
  g_autoptr(GBytes) second = cw_package_format(package->level, NULL, NULL);
  g_assert_true(g_bytes_equal(first, second));
}

/* Zero stands for "unknown" in the 36 bits of STREAMINFO that count the samples. */
static void test_flac_of_unknown_length(void) {
  g_autofree char *path = write_tone("piped.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 44100, 1);
  size_t size = 0;
  g_autofree uint8_t *data = g_bytes_unref_to_data(cw_file_read(path, NULL), &size);
  memset(data + 22, 0, 4);
  g_assert_true(cw_file_write(path, data, size, NULL));
  g_autoptr(CwWave) wave = cw_import_loader.load_wave(path, NULL, NULL);
  g_assert_cmpuint(wave->frames, ==, 22050);

  memset(data + size / 2, 0x55, 64);
  g_assert_true(cw_file_write(path, data, size, NULL));
  GError *error = NULL;
  g_assert_null(cw_import_loader.load_wave(path, NULL, &error));
  cw_test_assert_error_says(&error, "damaged");
}

static char *write_half(const char *name, int format) {
  char *path = write_tone(name, format | SF_FORMAT_PCM_16, 44100, 1);
  g_autoptr(GBytes) whole = cw_file_read(path, NULL);
  g_assert_true(
      cw_file_write(path, g_bytes_get_data(whole, NULL), g_bytes_get_size(whole) / 2, NULL));
  return path;
}

static void test_problems(void) {
  g_autofree char *flac = write_half("cut.flac", SF_FORMAT_FLAC),
                  *wav = write_half("cut.wav", SF_FORMAT_WAV),
                  *text = cw_test_write("text.wav", "RIFF, and no more"),
                  *gone = cw_test_path("gone.png");
  const char *clips[] = {flac, wav, text, "/nowhere/gone.wav", "builtin:empty_9"};
  for (size_t i = 0; i < G_N_ELEMENTS(clips); i++) {
    g_autoptr(CwLevel) level = level_with(clips[i], gone);
    CwChecker *checker = cw_checker_new();
    g_autoptr(GPtrArray) problems =
        cw_checker_run(checker, level, &(CwCheckOptions){.without_baking = true}, NULL);
    cw_checker_free(checker);
    g_assert_cmpuint(problems->len, >=, 2);
    const CwProblem *mark = problems->pdata[0], *clip = problems->pdata[1];
    g_assert_cmpstr(clip->kind, ==, "missing_asset");
    g_assert_nonnull(strstr(mark->message, gone));
    g_assert_nonnull(strstr(clip->message, i < 4 ? clips[i] : "empty_9"));
    g_autoptr(CwProfile) profile = cw_profile_new(level, "ping");
    g_autoptr(CwWave) beep = cw_wave_new_placeholder();
    const CwWave *wave = cw_asset_wave(profile->clips->pdata[1]);
    g_assert_cmpmem(wave->samples, 2 * wave->frames, beep->samples, 2 * beep->frames);
  }
}

int main(int argc, char **argv) {
  cw_test_init(&argc, &argv);
  g_test_add_func("/clips/formats", test_formats);
  g_test_add_func("/clips/flac-of-unknown-length", test_flac_of_unknown_length);
  g_test_add_func("/clips/built-in", test_built_in);
  g_test_add_func("/clips/no-immediate-repeats", test_no_immediate_repeats);
  g_test_add_func("/clips/travel", test_travels);
  g_test_add_func("/clips/problems", test_problems);
  return g_test_run();
}
