/* Helpers for the steps in AVX2 with BMI2: Intel since Haswell, AMD since Zen. */
#ifndef WORDSOLVER_AVX2_H
#define WORDSOLVER_AVX2_H

#include "set_bits.h"

#include <immintrin.h>

#define AVX2 WS_TARGET("avx2,bmi,bmi2,popcnt")

typedef __m256i V;
#define each32 _mm256_set1_epi32
#define each8 _mm256_set1_epi8
#define load(from) _mm256_loadu_si256((const V *)(from))
#define store(to, value) _mm256_storeu_si256((V *)(to), value)

AVX2 static inline V set_bits(uint32_t lanes) {
  return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(ws_set_bits + lanes)));
}

AVX2 static inline void keep(uint32_t *to, uint32_t lanes, V values) {
  store(to, _mm256_permutevar8x32_epi32(values, set_bits(lanes)));
}

AVX2 static inline uint32_t signs(V values) { return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(values)); }

/* Those of the bits that belong to the first `count` lanes. */
AVX2 static inline uint32_t within(uint32_t lanes, size_t count) {
  return _bzhi_u32(lanes, count < 8 ? (uint32_t)count : 8);
}

/* Word 0 (the masks) or word 1 (the first children) of eight nodes. */
#define FIELD(low, high, word)                                                                     \
  _mm256_permute4x64_epi64(_mm256_castps_si256(_mm256_shuffle_ps(                                  \
                               _mm256_castsi256_ps(low), _mm256_castsi256_ps(high), 0x88 + 0x55 * (word))), \
                           0xD8)

AVX2 static inline V child_of(V mask, V first, V digit) {
  const V ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  V below = _mm256_andnot_si256(_mm256_sllv_epi32(each32(-1), digit), mask);
  V sums = _mm256_add_epi8(_mm256_shuffle_epi8(ones, _mm256_and_si256(below, each8(15))),
                           _mm256_shuffle_epi8(ones, _mm256_and_si256(_mm256_srli_epi16(below, 4), each8(15))));
  return _mm256_add_epi32(first, _mm256_madd_epi16(_mm256_maddubs_epi16(sums, each8(1)), _mm256_set1_epi16(1)));
}

#endif
