/* Helpers for the steps in NEON, which every 64-bit Arm processor has. */
#ifndef WORDSOLVER_NEON_H
#define WORDSOLVER_NEON_H

#include "base.h"

#include <arm_neon.h>
#include <string.h>

#define each32 vdupq_n_u32
#define each8 vdupq_n_u8
#define bytes_of vreinterpretq_u8_u32
#define words_of vreinterpretq_u32_u8

static const uint8_t COUNTING[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const uint8_t BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};

/* For each set of four lanes, the shuffle that brings them to the front. */
#define A 0x03020100
#define B 0x07060504
#define C 0x0B0A0908
#define D 0x0F0E0D0C
static const uint32_t FRONT[16][4] = {{0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
                                      {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};
#undef A
#undef B
#undef C
#undef D

typedef struct {
  uint8x16_t shuffle;
  size_t count;
} Kept;

/* One sum gives both the set of the chosen lanes and their count. */
static inline Kept kept_of(uint32x4_t chosen) {
  static const uint32_t weights[4] = {16 + 1, 16 + 2, 16 + 4, 16 + 8};
  const uint32_t sum = vaddvq_u32(vandq_u32(chosen, vld1q_u32(weights)));
  const Kept kept = {bytes_of(vld1q_u32(FRONT[sum % 16])), sum / 16};
  return kept;
}

static inline void keep(uint32_t *to, Kept kept, uint32x4_t values) {
  vst1q_u32(to, words_of(vqtbl1q_u8(bytes_of(values), kept.shuffle)));
}

static inline uint32x4_t numbered(size_t first) {
  static const uint32_t lanes[4] = {0, 1, 2, 3};
  return vaddq_u32(vld1q_u32(lanes), each32((uint32_t)first));
}

static inline uint32x4_t shifted(uint32x4_t values, uint32x4_t left) {
  return vshlq_u32(values, vreinterpretq_s32_u32(left));
}

static inline uint32x4_t child_of(uint32x4_t mask, uint32x4_t first, uint32x4_t digit) {
  return vpadalq_u16(first, vpaddlq_u8(vcntq_u8(bytes_of(vbicq_u32(mask, shifted(each32(~0u), digit))))));
}

#endif
