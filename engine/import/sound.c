#include "import/sound.h"

#include "base/size_limits.h"

#include <sndfile.h>
#include <stdio.h>

#define LEAST_RATE 4000
#define MOST_RATE 384000
#define BLOCK_FRAMES 4096

typedef struct {
  const char *bytes;
  sf_count_t size, at;
} Stream;

static sf_count_t stream_size(void *stream) {
  return ((Stream *)stream)->size;
}

static sf_count_t stream_tell(void *stream) {
  return ((Stream *)stream)->at;
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *data) {
  Stream *stream = data;
  sf_count_t from = whence == SEEK_CUR ? stream->at : whence == SEEK_END ? stream->size : 0;
  stream->at = from + CLAMP(offset, -from, stream->size - from);
  return stream->at;
}

static sf_count_t stream_read(void *into, sf_count_t count, void *data) {
  Stream *stream = data;
  count = CLAMP(count, 0, stream->size - stream->at);
  if (count > 0)
    memcpy(into, stream->bytes + stream->at, (size_t)count);
  stream->at += count;
  return count;
}

/* The length in a header is not trusted, so memory grows only with what is really there. */
static GArray *read_samples(SNDFILE *file, int channels, bool *is_damaged) {
  GArray *samples = g_array_new(FALSE, FALSE, sizeof(int16_t));
  g_autofree float *block = g_new(float, (size_t)BLOCK_FRAMES *(size_t)channels);
  int merged = channels > 2 ? channels : 1;
  for (sf_count_t frames; samples->len <= CW_MAX_CLIP_SAMPLES &&
                          (frames = sf_readf_float(file, block, BLOCK_FRAMES)) > 0;) {
    *is_damaged |= sf_error(file) != SF_ERR_NO_ERROR;
    guint first = samples->len, count = (guint)(frames * channels / merged);
    g_array_set_size(samples, first + count);
    for (guint i = 0; i < count; i++) {
      double sum = 0;
      for (int j = 0; j < merged; j++)
        sum += block[i * merged + j];
      g_array_index(samples, int16_t, first + i) = cw_sample_of(sum / merged);
    }
  }
  *is_damaged |= sf_error(file) != SF_ERR_NO_ERROR;
  return samples;
}

static CwWave *read_clip(SNDFILE *file, const SF_INFO *info, const char *name, GError **error) {
  if (info->samplerate < LEAST_RATE || info->samplerate > MOST_RATE)
    return cw_fail_null(error, CW_ERROR_LIMIT,
                        _("%s: the rate is %d Hz, and must be from %d to %d"), name,
                        info->samplerate, LEAST_RATE, MOST_RATE);
  bool is_damaged = false;
  g_autoptr(GArray) samples = read_samples(file, info->channels, &is_damaged);
  if (samples->len > CW_MAX_CLIP_SAMPLES)
    return cw_fail_null(error, CW_ERROR_LIMIT, _("%s: a clip may have at most %d samples"), name,
                        CW_MAX_CLIP_SAMPLES);
  int channels = info->channels == 2 ? 2 : 1;
  size_t frames = samples->len / (guint)channels;
  if (frames == 0)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the file holds no sound"), name);
  /* An encoder that writes to a pipe can't go back to state the length. */
  if (info->frames == SF_COUNT_MAX ? is_damaged : (sf_count_t)frames < info->frames)
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: the sound is damaged after %.2f s"), name,
                        (double)frames / info->samplerate);
  CwWave *clip = cw_wave_new(info->samplerate, channels, frames);
  memcpy(clip->samples, samples->data, samples->len * sizeof(int16_t));
  return clip;
}

/* libsndfile takes many formats, and some of their readers print to the terminal. */
static bool is_known_format(const Stream *stream) {
  static const char *const marks[] = {"RIFF", "RIFX", "RF64", "OggS", "fLaC"};
  for (size_t i = 0; stream->size >= 4 && i < G_N_ELEMENTS(marks); i++)
    if (memcmp(stream->bytes, marks[i], 4) == 0)
      return true;
  return false;
}

/* libsndfile reads what is left of a WAV file in silence. Programs that write to a pipe give a huge
 * length for "unknown", and some count the first eight bytes too. */
static bool is_cut_wav(const Stream *stream) {
  const uint32_t unknown = 0x7ff00000;
  uint32_t length = 0;
  if (stream->size >= 8 && memcmp(stream->bytes, "RIFF", 4) == 0)
    memcpy(&length, stream->bytes + 4, sizeof length);
  length = GUINT32_FROM_LE(length);
  return length > stream->size && length < unknown;
}

CwWave *cw_wave_decode(GBytes *bytes, const char *name, GError **error) {
  /* Why an opening failed is kept in a global. */
  static GMutex opening;
  SF_VIRTUAL_IO access = {stream_size, stream_seek, stream_read, NULL, stream_tell};
  Stream stream = {g_bytes_get_data(bytes, NULL), (sf_count_t)g_bytes_get_size(bytes)};
  if (!is_known_format(&stream))
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: a clip must be a WAV, Ogg or FLAC file"),
                        name);
  if (is_cut_wav(&stream))
    return cw_fail_null(error, CW_ERROR_INVALID, _("%s: byte %zu: the file is cut short"), name,
                        (size_t)stream.size);
  SF_INFO info = {0};
  g_mutex_lock(&opening);
  SNDFILE *file = sf_open_virtual(&access, SFM_READ, &info, &stream);
  if (!file)
    g_set_error(error, CW_ERROR, CW_ERROR_INVALID, "%s: %s", name, sf_strerror(NULL));
  g_mutex_unlock(&opening);
  if (!file)
    return NULL;
  CwWave *clip = read_clip(file, &info, name, error);
  sf_close(file);
  return clip;
}
