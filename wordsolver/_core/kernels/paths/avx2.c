/* The steps of steps.h for AVX2. */
#include "steps.h"

#if WS_X86
#include "kernels/avx2.h"

/* Paths on small boards: the vector for queueing.h. */

#define LANES 8
#define TARGET AVX2
#define op(name) _mm256_##name
#define both _mm256_and_si256
#define either _mm256_or_si256
#define unless(one, other) _mm256_andnot_si256(other, one)
#define reorder _mm256_permutevar8x32_epi32
#define as_float(values) _mm256_castps_si256(_mm256_cvtepi32_ps(values))
#define sixteen(bytes) _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(bytes)))

static const uint32_t MIXED[PATH_LANES] = {0, 1, 4, 5, 2, 3, 6, 7};

AVX2 static inline V halves(const void *items, size_t half) {
  const __m256 low = _mm256_castsi256_ps(load(items)), high = _mm256_castsi256_ps(load((const V *)items + 1));
  return _mm256_castps_si256(half ? _mm256_shuffle_ps(low, high, 0xDD) : _mm256_shuffle_ps(low, high, 0x88));
}

AVX2 static inline void store_wide(uint64_t *to, V values) {
  const V mixed = _mm256_permute4x64_epi64(values, 0xD8);
  store(to, _mm256_unpacklo_epi32(mixed, each32(0)));
  store(to + 4, _mm256_unpackhi_epi32(mixed, each32(0)));
}

AVX2 static inline void store_bytes(uint8_t *to, V values) {
  const V bytes = _mm256_shuffle_epi8(values, each32(0x0C080400));
  _mm_storel_epi64((__m128i *)to, _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1)));
}

#include "queueing.h"

/* Paths on large boards. */

/* For each byte of `index`: all ones if that bit of the 64-bit lane it lies in is clear. */
AVX2 static inline V bit_is_clear(V bits, V index) {
  const V lane = _mm256_setr_epi64x(0, 0x0808080808080808, 0, 0x0808080808080808);
  V byte = _mm256_or_si256(_mm256_and_si256(_mm256_srli_epi16(index, 3), each8(7)), lane);
  V bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((int64_t)0x8040201008040201), index);
  return _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(bits, byte), bit), _mm256_setzero_si256());
}

/* Appends first * 8 + the position of each set bit. A byte of `open` is one path's directions. */
AVX2 static inline size_t list_bits(uint16_t *picks, size_t made, size_t first, uint64_t open) {
  __m128i base = _mm_set1_epi16((short)(8 * first));
  for (int path = 0; path < 4; path++, open >>= 8) {
    __m128i directions = _mm_cvtepu8_epi16(_mm_loadl_epi64((const __m128i *)(ws_set_bits + (open & 255))));
    _mm_storeu_si128((__m128i *)(picks + made), _mm_add_epi16(base, directions));
    made += ws_popcount(open & 255);
    base = _mm_add_epi16(base, _mm_set1_epi16(8));
  }
  return made;
}

AVX2 static uint32_t pick_neighbours(const uint64_t *masks, const uint64_t *rings, uint32_t count,
                                     uint16_t *picks) {
  size_t made = 0;
  for (uint32_t i = 0; i < count; i += 4) {
    uint32_t open = ~(uint32_t)_mm256_movemask_epi8(bit_is_clear(load(masks + i), load(rings + i)));
    made = list_bits(picks, made, i, count - i < 4 ? _bzhi_u32(open, 8 * (count - i)) : open);
  }
  return (uint32_t)made;
}

const PathSteps ws_avx2_path_steps = {extend_paths, pick_neighbours, 32, PATH_SLICE};
#else
const PathSteps ws_avx2_path_steps = {0};
#endif
