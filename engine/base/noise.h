/* Repeatable randomness: the same arguments give the same result on any machine. */
#pragma once

#include "base/base.h"

G_BEGIN_DECLS

/* A hash of a hash and one thing more. */
uint64_t cw_hash_mix(uint64_t hash, uint64_t more);
uint64_t cw_hash_number(uint64_t hash, double number);

/* Evenly spread over [0, 1). */
double cw_random_at(uint32_t seed, int x, int z);

/* Smooth noise in [-1, 1], with about one feature to a unit. */
double cw_noise(uint32_t seed, double x, double z);

G_END_DECLS
