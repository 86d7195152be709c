/* The portable kernel's vector of bytes, for screening.h. Its other steps are in steps.pyx. */
#include "steps.h"

#define TARGET

#if WS_X86 /* every x86 build assumes SSE4.2, which includes the byte shuffle */
#include <nmmintrin.h>

typedef __m128i Bytes;
#define load_bytes(from) _mm_loadu_si128((const Bytes *)(from))
#define store_bytes(to, bytes) _mm_storeu_si128((Bytes *)(to), bytes)
#define each_byte(value) _mm_set1_epi8((char)(value))
#define both _mm_and_si128
#define either _mm_or_si128

static inline Bytes flag_if(Bytes bytes, uint8_t flag) {
  return _mm_andnot_si128(_mm_cmpeq_epi8(bytes, each_byte(0)), each_byte(flag));
}

static inline uint64_t nonzero_lanes(Bytes bytes) {
  return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, each_byte(0))) ^ 0xFFFF;
}

/* A shuffle reads a table of 16, and gives 0 for a negative index. So the second one here changes only
 * the lanes from 16 up, and turns their entry in the low half into that in the high half. */
static inline Bytes look_up(const uint8_t *table, Bytes index) {
  const Bytes low = load_bytes(table), change = _mm_xor_si128(low, load_bytes(table + 16));
  return _mm_xor_si128(_mm_shuffle_epi8(low, index), _mm_shuffle_epi8(change, _mm_sub_epi8(index, each_byte(16))));
}

/* One shuffle for each row of 16 in use. Adding 0x70 makes the index negative in the other rows. */
static inline void to_heads(const Heads *heads, uint8_t *cells, size_t size) {
  const Bytes needed = each_byte(heads->needed_bits);
  for (uint8_t *at = cells; at < cells + size; at += 64) {
    Bytes numbers[4], found[4];
    for (int part = 0; part < 4; part++) numbers[part] = both(load_bytes(at + 16 * part), needed), found[part] = each_byte(0);
    for (uint32_t rows = heads->used_rows; rows; rows &= rows - 1) {
      const uint32_t start = 16 * ws_lowest_bit(rows);
      for (int part = 0; part < 4; part++) {
        const Bytes index = _mm_adds_epu8(_mm_xor_si128(numbers[part], each_byte(start)), each_byte(0x70));
        found[part] = either(found[part], _mm_shuffle_epi8(load_bytes(heads->of_number + start), index));
      }
    }
    for (int part = 0; part < 4; part++) store_bytes(at + 16 * part, found[part]);
  }
}

#else /* eight bytes in an ordinary register */
#include <string.h>

typedef uint64_t Bytes;
#define each_byte(value) ((Bytes)(value) * 0x0101010101010101u)
#define both(one, other) ((one) & (other))
#define either(one, other) ((one) | (other))

static inline Bytes load_bytes(const uint8_t *from) {
  Bytes bytes;
  memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

static inline void store_bytes(uint8_t *to, Bytes bytes) { memcpy(to, &bytes, sizeof bytes); }

/* Adding 0x7F to a byte's low seven bits carries into the eighth unless they are all clear. */
static inline Bytes flag_if(Bytes bytes, uint8_t flag) {
  return ((((bytes & each_byte(0x7F)) + each_byte(0x7F)) | bytes) >> 7 & each_byte(1)) * flag;
}

/* The product gathers the lowest bit of each byte in the top byte. */
static inline uint64_t nonzero_lanes(Bytes bytes) { return flag_if(bytes, 1) * 0x0102040810204080u >> 56; }

static inline Bytes look_up(const uint8_t *table, Bytes index) {
  Bytes found = 0;
  for (int shift = 0; shift < 64; shift += 8) found |= (Bytes)table[index >> shift & 255] << shift;
  return found;
}

static inline void to_heads(const Heads *heads, uint8_t *cells, size_t size) {
  for (size_t i = 0; i < size; i++) cells[i] = heads->of_number[cells[i]];
}
#endif

#include "screening.h"

const PlanesStep ws_portable_fill_planes = fill_planes;
const ScreenStep ws_portable_screen = screen;
