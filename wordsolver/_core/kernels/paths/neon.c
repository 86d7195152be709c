/* The steps of steps.h for NEON. */
#include "steps.h"

#if WS_ARM64
#include "kernels/neon.h"
#include "kernels/set_bits.h"

/* Two paths times eight neighbours are the 16 bytes of a vector. For each byte of `index`, this is the
 * byte of its own 64-bit lane of `bits` that holds that bit. */
static inline uint8x16_t byte_holding(uint8x16_t bits, uint8x16_t index) {
  return vqtbl1q_u8(bits, vsraq_n_u8(vandq_u8(vld1q_u8(COUNTING), each8(8)), index, 3));
}

/* The bit within that byte, or 0 for ANY_DIGIT. */
static inline uint8x16_t bit_within(uint8x16_t index) {
  return vqtbl1q_u8(vld1q_u8(BITS), vandq_u8(index, each8(ANY_DIGIT | 7)));
}

/* For each of eight paths, a byte with a bit for each of its neighbours that is `open`. */
static inline uint64_t directions_of(const uint8x16_t open[4]) {
  const uint8x16_t bits = vld1q_u8(BITS);
  uint8x16_t sums = vpaddq_u8(vpaddq_u8(vandq_u8(open[0], bits), vandq_u8(open[1], bits)),
                              vpaddq_u8(vandq_u8(open[2], bits), vandq_u8(open[3], bits)));
  return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

/* Appends path * 8 + direction for each set bit, and returns the new end. */
static inline uint8_t *list_bits(uint8_t *picks, uint64_t directions) {
  const uint64_t counts = vget_lane_u64(vreinterpret_u64_u8(vcnt_u8(vcreate_u8(directions))), 0);
  const uint64_t starts = counts * 0x0101010101010100;
  for (int path = 0; path < 8; path++) {
    const uint64_t eight = ws_set_bits[directions >> 8 * path & 255] | path * (uint64_t)0x0808080808080808;
    memcpy(picks + (starts >> 8 * path & 255), &eight, 8);
  }
  return picks + (starts >> 56) + (counts >> 56);
}

/* Lane `first` and those after it, each repeated to fill `1 << scale` bytes. */
static inline uint8x16_t spread(uint8x16_t lanes, int first, int scale) {
  return vqtbl1q_u8(lanes, vaddq_u8(vshlq_u8(vld1q_u8(COUNTING), vdupq_n_s8((int8_t)-scale)), each8((uint8_t)first)));
}

/* Writes eight new paths at `at`. Their parents are among the eight from `first`, whose nodes are `nodes`. */
static inline void make_paths(Paths *paths, size_t at, size_t first, const Node *nodes, uint8x16_t owner,
                              uint8x16_t digit, uint8x16_t label) {
  const uint8x16x4_t fields = vld1q_u8_x4((const uint8_t *)nodes);
  const uint8x16x4_t used = vld1q_u8_x4((const uint8_t *)(paths->used + first));
  const uint8x16_t byte = vandq_u8(vld1q_u8(COUNTING), each8(7)), spot = vandq_u8(label, each8(SPOTS - 1));
  for (int lane = 0; lane < 8; lane += 4) {
    uint8x16_t owners = spread(owner, lane, 2), mask_bytes = vorrq_u8(owners, vandq_u8(byte, each8(3)));
    uint32x4_t mask = words_of(vqtbl4q_u8(fields, mask_bytes));
    uint32x4_t children = words_of(vqtbl4q_u8(fields, vorrq_u8(mask_bytes, each8(4))));
    vst1q_u32(paths->nodes + at + lane, child_of(mask, children, words_of(spread(digit, lane, 2))));
    vst1q_u32(paths->parents + at + lane, vsraq_n_u32(each32((uint32_t)first), words_of(owners), 27));
  }
  for (int lane = 0; lane < 8; lane += 2) {
    uint64x2_t before = vreinterpretq_u64_u8(vqtbl4q_u8(used, vorrq_u8(spread(owner, lane, 3), byte)));
    uint64x2_t bit = vshlq_u64(vdupq_n_u64(1), vreinterpretq_s64_u8(spread(spot, lane, 3)));
    vst1q_u64(paths->used + at + lane, vorrq_u64(before, bit));
  }
  vst1_u8(paths->spots + at, vget_low_u8(label));
}

static void extend_paths(const Node *trie, const Group *group, Paths *paths, size_t first, size_t last) {
  const size_t count = last - first;
  const uint8x16x4_t heads = vld1q_u8_x4(group->heads);
  Node fetched[PATH_SLICE];
  uint8_t near[8 * PATH_SLICE], picks[8 * PATH_SLICE + 16], *pick = picks, *ends[PATH_SLICE / 8];
  size_t made = paths->count, found = paths->word_count;
  ws_fetch_nodes(fetched, trie, paths->nodes + first, count);

  for (size_t i = 0; i < count; i += 4) {
    const Kept lanes = kept_of(vtstq_u32(vld2q_u32(&fetched[i].mask).val[0], each32(WORD_END)));
    keep(paths->words + found, lanes, numbered(first + i));
    found += lanes.count;
  }
  ws_mark_words(group, paths, paths->word_count, found);
  for (size_t i = 0; i < count; i += 8) {
    const uint8_t *spots = paths->spots + first + i, *used = (const uint8_t *)(paths->used + first + i);
    uint8x16_t open[4];
    for (int pair = 0; pair < 4; pair++) {
      uint8x16_t spot = vcombine_u8(vld1_u8(group->near[spots[2 * pair]]), vld1_u8(group->near[spots[2 * pair + 1]]));
      uint8x16_t digit = vqtbl4q_u8(heads, spot), nodes = vld1q_u8((const uint8_t *)(fetched + i) + 16 * pair);
      uint8x16_t lacking = vbicq_u8(bit_within(digit), byte_holding(nodes, digit));
      uint8x16_t taken = vandq_u8(bit_within(spot), byte_holding(vld1q_u8(used + 16 * pair), spot));
      open[pair] = vceqzq_u8(vorrq_u8(lacking, taken));
      vst1q_u8(near + 8 * i + 16 * pair, spot);
    }
    ends[i / 8] = pick = list_bits(pick, directions_of(open));
  }
  vst1q_u8(pick, each8(0));
  pick = picks;
  for (size_t i = 0; i < count; i += 8) {
    for (; pick < ends[i / 8]; pick += 8) {
      uint8x16_t chosen = vld1q_u8(pick), spot = vqtbl4q_u8(vld1q_u8_x4(near + 8 * i), chosen);
      make_paths(paths, made + (size_t)(pick - picks), first + i, fetched + i, vandq_u8(chosen, each8(0x38)),
                 vqtbl4q_u8(vld1q_u8_x4(group->heads), spot), vqtbl4q_u8(vld1q_u8_x4(group->labels), spot));
    }
    pick = ends[i / 8];
  }
  paths->count = (uint32_t)(made + (size_t)(pick - picks));
  paths->word_count = (uint32_t)found;
}

static uint32_t pick_neighbours(const uint64_t *masks, const uint64_t *rings, uint32_t count, uint16_t *picks) {
  size_t made = 0;
  for (size_t i = 0; i < count; i += 8) {
    uint8_t listed[64 + 8];
    uint8x16_t open[4];
    for (int pair = 0; pair < 4; pair++) {
      uint8x16_t digit = vandq_u8(vld1q_u8((const uint8_t *)(rings + i) + 16 * pair), each8(31));
      open[pair] = vtstq_u8(bit_within(digit), byte_holding(vld1q_u8((const uint8_t *)(masks + i) + 16 * pair), digit));
    }
    const uint64_t live = count - i < 8 ? ((uint64_t)1 << 8 * (count - i)) - 1 : ~(uint64_t)0;
    const size_t new_picks = (size_t)(list_bits(listed, directions_of(open) & live) - listed);
    for (size_t j = 0; j < new_picks; j += 8)
      vst1q_u16(picks + made + j, vaddw_u8(vdupq_n_u16((uint16_t)(8 * i)), vld1_u8(listed + j)));
    made += new_picks;
  }
  return (uint32_t)made;
}

const PathSteps ws_neon_path_steps = {extend_paths, pick_neighbours, SPOTS, PATH_SLICE};
#else
const PathSteps ws_neon_path_steps = {0};
#endif
