/* What holds for every step. lines/steps.h and paths/steps.h have the contract of each.
 *
 * A step is the innermost loop of a kernel. Each has a portable form in steps.pyx, which is the one
 * to read first, and vector forms in avx2.c, avx512.c and neon.c with the same results. Those in
 * lines/screening.h and paths/queueing.h are written once for vectors of several widths.
 * A step may read and write up to STEP_SLACK items past the end of any queue it is given.
 *
 * No step uses a gather. Plain loads in a loop of their own overlap more cache misses, and a gather is
 * several times slower still on Intel processors that are patched for Downfall.
 *
 * Some loops load a few items before they store any at an address that depends on one. On many virtual
 * machines, a load must wait until the addresses of all earlier stores are known. */
#ifndef WORDSOLVER_STEP_H
#define WORDSOLVER_STEP_H

#include "base.h"

#define STEP_SLACK 64

#endif
