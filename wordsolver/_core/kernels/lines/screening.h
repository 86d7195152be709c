/* The two steps for short lists, written once for every kernel.
 *
 * They need only a vector of bytes. The file that includes this one defines:
 *
 *   Bytes                         the vector, of at most 64 lanes
 *   TARGET                        the instruction set, for each function
 *   load_bytes, store_bytes       at any alignment
 *   each_byte(value)              that value in every lane
 *   both, either                  AND and OR
 *   flag_if(bytes, flag)          `flag` in each lane that is not 0, and 0 in the others
 *   nonzero_lanes(bytes)          a bit for each lane that is not 0
 *   look_up(table, index)         for each lane, its entry in a table of 32
 *   to_heads(heads, cells, size)  replaces each cell's number by its head */

TARGET static void fill_planes(const Heads *heads, const Bank *banks, const Patch *given) {
  /* A store cannot change a copy, so the compiler keeps the patch and each bank in registers. */
  const Patch patch = *given;
  to_heads(heads, patch.cells, patch.size);
  for (size_t number = 0; number < patch.bank_count; number++) {
    const Bank bank = banks[number];
    uint8_t *planes = patch.planes + number * SCREEN_DEPTH * patch.size;
    for (size_t i = 0; i < patch.size; i += sizeof(Bytes)) {
      const Bytes head = both(load_bytes(patch.cells + i), each_byte(LONG_CELL - 1));
      for (size_t place = 0; place < SCREEN_DEPTH; place++)
        store_bytes(planes + place * patch.size + i, look_up(bank.groups[place], head));
    }
  }
}

static const int DOWN[8] = {0, 0, 1, -1, 1, 1, -1, -1}, RIGHT[8] = {1, -1, 0, 0, 1, -1, 1, -1};

/* A patch's planes. These addresses are few enough to stay in registers, as one for each direction is not. */
typedef struct {
  const uint8_t *first;                  /* the first bank's first plane */
  const uint8_t *moved[SCREEN_DEPTH][3]; /* its plane n, moved n rows up, not at all, and n rows down */
  size_t bank_size, end;                 /* from one bank to the next, and past the last */
} Planes;

static inline Planes planes_of(const Patch *patch) {
  Planes planes;
  planes.first = patch->planes;
  for (size_t place = 0; place < SCREEN_DEPTH; place++)
    for (size_t down = 0; down < 3; down++)
      planes.moved[place][down] = patch->planes + place * (patch->size - patch->pitch + down * patch->pitch);
  planes.bank_size = SCREEN_DEPTH * patch->size;
  planes.end = patch->bank_count * planes.bank_size;
  return planes;
}

/* The groups that allow all but the first cell of the lines that start at `at`. */
TARGET static inline Bytes groups_along(const Planes *planes, size_t at, int way) {
  Bytes groups = each_byte(255);
  for (int place = 1; place < SCREEN_DEPTH; place++)
    groups = both(groups, load_bytes(planes->moved[place][1 + DOWN[way]] + at + place * RIGHT[way]));
  return groups;
}

/* Lists the vectors in which some line passes, by their first cells. */
TARGET static inline size_t list_busy(const Planes *planes, size_t first, size_t last, size_t *busy) {
  size_t count = 0;
  for (size_t cell = first; cell < last; cell += sizeof(Bytes)) {
    Bytes any = each_byte(0);
    size_t at = cell;
    do {
      Bytes groups = each_byte(0);
      for (int way = 0; way < 8; way++) groups = either(groups, groups_along(planes, at, way));
      any = either(any, both(groups, load_bytes(planes->first + at)));
    } while ((at += planes->bank_size) < planes->end);
    busy[count] = cell;
    count += nonzero_lanes(any) != 0;
  }
  return count;
}

/* For each cell of a vector, the directions in which its line passes. */
TARGET static inline Bytes ways_from(const Planes *planes, size_t cell, uint32_t directions) {
  Bytes ways = each_byte(0);
  for (size_t at = cell; at < planes->end; at += planes->bank_size) {
    const Bytes groups = load_bytes(planes->first + at);
    for (int way = 0; way < 8; way++)
      if (directions >> way & 1)
        ways = either(ways, flag_if(both(groups, groups_along(planes, at, way)), (uint8_t)(1 << way)));
  }
  return ways;
}

TARGET static uint32_t screen(const Patch *patch, size_t first, size_t last, uint32_t directions, uint32_t expected,
                              uint32_t *passed) {
  const Planes planes = planes_of(patch);
  /* Whether any line passes is quicker to learn than which do. That pays if in most vectors none does. */
  size_t busy[SCREEN_SPAN / sizeof(Bytes)], busy_count = 0;
  if (2 * expected * sizeof(Bytes) < last - first && ws_popcount(directions) > 4)
    busy_count = list_busy(&planes, first, last, busy);
  else
    for (size_t cell = first; cell < last; cell += sizeof(Bytes)) busy[busy_count++] = cell;

  uint32_t count = 0;
  for (size_t i = 0; i < busy_count; i++) {
    const size_t cell = busy[i];
    const Bytes ways = ways_from(&planes, cell, directions);
    uint8_t ways_of[sizeof(Bytes)];
    store_bytes(ways_of, ways);
    for (uint64_t lanes = nonzero_lanes(ways); lanes; lanes &= lanes - 1) {
      const size_t lane = ws_lowest_bit(lanes);
      passed[count] = (uint32_t)(cell + lane) << 8 | ways_of[lane];
      count += cell + lane < last;
    }
  }
  return count;
}
