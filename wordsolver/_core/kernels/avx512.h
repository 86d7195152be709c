/* Helpers for the steps in AVX-512 with VBMI2 and BITALG: Intel since Ice Lake, AMD since Zen 4. */
#ifndef WORDSOLVER_AVX512_H
#define WORDSOLVER_AVX512_H

#include "base.h"

#include <immintrin.h>

#define AVX512 \
  WS_TARGET("avx512f,avx512dq,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512bitalg,avx512vpopcntdq,bmi2,popcnt")

typedef __m512i V;
#define each32 _mm512_set1_epi32
#define load _mm512_loadu_si512
#define store _mm512_storeu_si512

AVX512 static inline __mmask16 first_lanes(uint32_t count) {
  return (__mmask16)_bzhi_u32(0xFFFF, count < 16 ? count : 16);
}

/* Compressing straight into memory is microcoded on Zen 4, so go through a register. */
AVX512 static inline void keep(uint32_t *to, __mmask16 lanes, V values) {
  store(to, _mm512_maskz_compress_epi32(lanes, values));
}

/* Field 0 (the masks) or field 1 (the first children) of sixteen nodes. */
AVX512 static inline V field(V low, V high, int number) {
  const V even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  return _mm512_permutex2var_epi32(low, _mm512_add_epi32(even, each32(number)), high);
}

AVX512 static inline V child_of(V mask, V first, V digit) {
  V below = _mm512_andnot_si512(_mm512_sllv_epi32(each32(-1), digit), mask);
  return _mm512_add_epi32(first, _mm512_popcnt_epi32(below));
}

#endif
