/* What this processor and its operating system can run. */
#ifndef WORDSOLVER_CPU_H
#define WORDSOLVER_CPU_H

#include "base.h"

enum { WS_PORTABLE = 1, WS_AVX2 = 2, WS_AVX512 = 4, WS_NEON = 8 };

#if WS_X86
#if defined(_MSC_VER) && !defined(__clang__)
static void ws_cpuid(uint32_t leaf, uint32_t r[4]) { __cpuidex((int *)r, (int)leaf, 0); }
static uint32_t ws_saved_registers(void) { return (uint32_t)_xgetbv(0); }
#else
#include <cpuid.h>
static void ws_cpuid(uint32_t leaf, uint32_t r[4]) { __cpuid_count(leaf, 0, r[0], r[1], r[2], r[3]); }
static uint32_t ws_saved_registers(void) {
  uint32_t low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}
#endif

#define WS_BIT(n) (1u << (n))
static int ws_has(uint32_t flags, uint32_t wanted) { return (flags & wanted) == wanted; }

#ifdef __APPLE__
/* macOS turns the AVX-512 registers on for a thread only when it first uses them, so the processor cannot
 * tell. Before 12.2, which is Darwin 21.3, a signal could wipe the mask registers. */
#include <stdio.h>
#include <sys/utsname.h>
static int ws_saves_zmm(void) {
  struct utsname system;
  int major, minor;
  return uname(&system) == 0 && sscanf(system.release, "%d.%d", &major, &minor) == 2 && 100 * major + minor >= 2103;
}
#else
static int ws_saves_zmm(void) { return ws_has(ws_saved_registers(), 0xE6); }
#endif

/* None on a processor that is too old. */
static int ws_kernels(void) {
  enum { EAX, EBX, ECX };
  const uint32_t sse3_to_popcnt = WS_BIT(0) | WS_BIT(9) | WS_BIT(19) | WS_BIT(20) | WS_BIT(23);
  const uint32_t osxsave_avx = WS_BIT(27) | WS_BIT(28);
  const uint32_t bmi1_avx2_bmi2 = WS_BIT(3) | WS_BIT(5) | WS_BIT(8);
  const uint32_t f_dq_bw_vl = WS_BIT(16) | WS_BIT(17) | WS_BIT(30) | WS_BIT(31);
  const uint32_t vbmi_vbmi2_bitalg_vpopcntdq = WS_BIT(1) | WS_BIT(6) | WS_BIT(12) | WS_BIT(14);
  const uint32_t ymm_state = 0x06;
  uint32_t leaves[4], basic[4], extended[4];

  ws_cpuid(0, leaves);
  ws_cpuid(1, basic);
  if (!ws_has(basic[ECX], sse3_to_popcnt)) return 0;
  if (leaves[EAX] < 7 || !ws_has(basic[ECX], osxsave_avx)) return WS_PORTABLE;
  ws_cpuid(7, extended);
  if (!ws_has(ws_saved_registers(), ymm_state) || !ws_has(extended[EBX], bmi1_avx2_bmi2)) return WS_PORTABLE;
  if (!ws_has(extended[EBX], f_dq_bw_vl) || !ws_has(extended[ECX], vbmi_vbmi2_bitalg_vpopcntdq) || !ws_saves_zmm())
    return WS_PORTABLE | WS_AVX2;
  return WS_PORTABLE | WS_AVX2 | WS_AVX512;
}
#else
static int ws_kernels(void) { return WS_PORTABLE | WS_NEON * WS_ARM64; }
#endif

#endif
