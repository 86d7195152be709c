/* The portable kernel's vector of four lanes, for queueing.h. Its plain steps are in steps.pyx. */
#include "steps.h"

#if WS_X86 /* every x86 build assumes SSE4.2 */
#include <nmmintrin.h>
#include <string.h>

typedef __m128i V;
#define LANES 4
#define TARGET
#define op(name) _mm_##name
#define load(from) _mm_loadu_si128((const V *)(from))
#define store(to, value) _mm_storeu_si128((V *)(to), value)
#define each32 _mm_set1_epi32
#define each8 _mm_set1_epi8
#define both _mm_and_si128
#define either _mm_or_si128
#define unless(one, other) _mm_andnot_si128(other, one)
#define signs(values) ((uint32_t)_mm_movemask_ps(_mm_castsi128_ps(values)))
#define reorder _mm_shuffle_epi8
#define as_float(values) _mm_castps_si128(_mm_cvtepi32_ps(values))
#define sixteen load

#define LANE(n) (0x03020100u + 0x04040404u * (n))
#define ORDER(a, b, c, d) {LANE(a), LANE(b), LANE(c), LANE(d)}
static const uint32_t ORDERS[16][4] = {
    ORDER(0, 0, 0, 0), ORDER(0, 0, 0, 0), ORDER(1, 0, 0, 0), ORDER(0, 1, 0, 0),
    ORDER(2, 0, 0, 0), ORDER(0, 2, 0, 0), ORDER(1, 2, 0, 0), ORDER(0, 1, 2, 0),
    ORDER(3, 0, 0, 0), ORDER(0, 3, 0, 0), ORDER(1, 3, 0, 0), ORDER(0, 1, 3, 0),
    ORDER(2, 3, 0, 0), ORDER(0, 2, 3, 0), ORDER(1, 2, 3, 0), ORDER(0, 1, 2, 3),
};
#define set_bits(lanes) load(ORDERS[lanes])

static const uint32_t MIXED[PATH_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};

static inline V halves(const void *items, size_t half) {
  const __m128 low = _mm_castsi128_ps(load(items)), high = _mm_castsi128_ps(load((const V *)items + 1));
  return _mm_castps_si128(half ? _mm_shuffle_ps(low, high, 0xDD) : _mm_shuffle_ps(low, high, 0x88));
}

static inline void store_wide(uint64_t *to, V values) {
  store(to, _mm_unpacklo_epi32(values, each32(0)));
  store(to + 2, _mm_unpackhi_epi32(values, each32(0)));
}

static inline void store_bytes(uint8_t *to, V values) {
  const int bytes = _mm_cvtsi128_si32(_mm_shuffle_epi8(values, each32(0x0C080400)));
  memcpy(to, &bytes, sizeof bytes);
}

/* There is no shift by each lane's own count, so the digit's bit is made as a float with that exponent. */
static inline V child_of(V mask, V first, V digit) {
  const V ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  const V bit = _mm_cvttps_epi32(_mm_castsi128_ps(_mm_add_epi32(_mm_slli_epi32(digit, 23), each32(127 << 23))));
  const V below = both(mask, _mm_add_epi32(bit, each32(-1)));
  const V sums = _mm_add_epi8(_mm_shuffle_epi8(ones, both(below, each8(15))),
                              _mm_shuffle_epi8(ones, both(_mm_srli_epi16(below, 4), each8(15))));
  return _mm_add_epi32(first, _mm_madd_epi16(_mm_maddubs_epi16(sums, each8(1)), _mm_set1_epi16(1)));
}

#include "queueing.h"

const PathSteps ws_portable_path_steps = {extend_paths, NULL, 32, PATH_SLICE};
#else
const PathSteps ws_portable_path_steps = {0};
#endif
