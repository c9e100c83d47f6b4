#include "base/noise.h"

#include <math.h>

static uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31;
}

uint64_t cw_hash_mix(uint64_t hash, uint64_t more) {
  return scramble(scramble(hash + 0x9e3779b97f4a7c15U) + more);
}

uint64_t cw_hash_number(uint64_t hash, double number) {
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof bits);
  return cw_hash_mix(hash, bits);
}

double cw_random_at(uint32_t seed, int x, int z) {
  uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
  return (double)(scramble(place + scramble(seed + 0x9e3779b97f4a7c15U)) >> 11) * 0x1p-53;
}

static double blend(double a, double b, double fraction) {
  return a + (b - a) * fraction * fraction * (3 - 2 * fraction);
}

double cw_noise(uint32_t seed, double x, double z) {
  int column = (int)floor(x);
  int row = (int)floor(z);
  double rows[2];
  for (int i = 0; i < 2; i++)
    rows[i] = blend(cw_random_at(seed, column, row + i), cw_random_at(seed, column + 1, row + i),
                    x - column);
  return 2 * blend(rows[0], rows[1], z - row) - 1;
}
