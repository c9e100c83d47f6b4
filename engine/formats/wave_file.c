#include "formats/wave_file.h"

#define HEADER_BYTES 44

static uint8_t *put(uint8_t *next, uint32_t number, int bytes) {
  for (int i = 0; i < bytes; i++)
    *next++ = (uint8_t)(number >> 8 * i);
  return next;
}

static uint8_t *put_tag(uint8_t *next, const char *tag) {
  while (*tag)
    *next++ = (uint8_t)*tag++;
  return next;
}

GBytes *cw_wave_format(const CwWave *clip) {
  uint32_t frame_bytes = 2 * (uint32_t)clip->channels, size = (uint32_t)clip->frames * frame_bytes;
  uint8_t *bytes = g_malloc((size_t)HEADER_BYTES + size);
  uint8_t *next = put(put_tag(bytes, "RIFF"), HEADER_BYTES - 8 + size, 4);
  next = put(put_tag(next, "WAVEfmt "), 16, 4);
  next = put(next, 1, 2); /* whole numbers */
  next = put(next, (uint32_t)clip->channels, 2);
  next = put(next, (uint32_t)clip->rate, 4);
  next = put(next, (uint32_t)clip->rate * frame_bytes, 4);
  next = put(next, frame_bytes, 2);
  next = put(next, 16, 2);
  next = put(put_tag(next, "data"), size, 4);
  for (size_t i = 0; i < size / 2; i++)
    next = put(next, (uint16_t)clip->samples[i], 2);
  return g_bytes_new_take(bytes, (size_t)HEADER_BYTES + size);
}
