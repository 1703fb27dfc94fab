#pragma once

#include "grammar.h"

/* The ways in which people write kernels, and the near misses of each, as a grammar. Every kernel
 * that it gives works on integers, and is free of races and of undefined behaviour. */

/* How the items of a chain of kernels share out its memory. */
typedef enum
{
  LAYOUT_LINEAR = 1 << 0,  /* n items */
  LAYOUT_ROWS = 1 << 1,    /* w × h items, in rows that are `stride` apart */
  LAYOUT_TRIPLES = 1 << 2, /* n pixels of interleaved channels */
  LAYOUT_QUADS = 1 << 3,
  LAYOUT_PLANES = 1 << 4, /* three of n elements */
  LAYOUT_GRID = 1 << 5,   /* n elements for fewer items */
  LAYOUT_IMAGES = 1 << 6,
} Layout;

typedef enum
{
  IS_MISS = 1 << 0,     /* it need not merge; most must not */
  IS_PARTIAL = 1 << 1,  /* it needs a destination that has been written */
  IS_IN_PLACE = 1 << 2, /* the source is the destination */
  IS_SIBLING = 1 << 3,  /* it has the source of the stage before it */
  IS_EXACT = 1 << 4,    /* its range is not rounded up */
  IS_GROUPED = 1 << 5,  /* it has work-groups of GROUP_SIZE */
  IS_HALVED = 1 << 6,   /* its range is half as wide, rounded up */
  IS_FLAT = 1 << 7,     /* its range is n, whatever the layout */
  NEEDS_DENSE = 1 << 8, /* rows */
  NEEDS_POWER = 1 << 9, /* a stride of 64 */
} IdiomFlags;

#define GROUP_SIZE 16

/* The parameters that a body may name:
 *
 *   a, b, c, t       the source, the destination, an older buffer, and a table of 16
 *   src, dst, aux    the same as images; lut is a table of 4 × 4, and smp a sampler
 *   n, w, h, stride  sizes; `size` is the int2 (stride, h), and `pitch` an input equal to stride
 *   k, m, skew       inputs that differ between runs; m is below n, and skew at most stride
 */
typedef struct
{
  const char *name;
  Layout layouts;
  IdiomFlags flags;
  const char *body;
} Idiom;

extern const Idiom idioms[];
extern const guint n_idioms;

/* What a program needs before the kernels. */
extern const char grammar_prelude[];

extern const Rule grammar_rules[];
