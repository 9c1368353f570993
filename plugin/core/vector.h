/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Vector instructions, chosen at run time. A kernel is written once, as plain
 * loops, and compiled twice: for every processor, and for those with AVX2.
 * Neither fuses or reorders arithmetic, so both give the same bits. */
#pragma once

#include <string.h>

#include "core/color.h"

/* A colour in one register. Compilers store a DwColor a float at a time. */
typedef float DwQuad __attribute__ ((vector_size (16)));

static inline DwQuad
dw_quad_load (const DwColor *color)
{
  DwQuad quad;

  memcpy (&quad, color, sizeof quad);
  return quad;
}

static inline void
dw_quad_store (DwColor *color, DwQuad quad)
{
  memcpy (color, &quad, sizeof quad);
}

/* Multiplies a colour by this to scale its alpha alone. */
static inline DwQuad
dw_quad_alpha_gain (float gain)
{
  return (DwQuad){ 1, 1, 1, 0 } + (DwQuad){ 0, 0, 0, 1 } * gain;
}

/* `condition ? yes : no` for a condition of 0 or 1. GCC would move the work for
 * each into a branch, and then not vectorise the loop. */
static inline float
dw_select (int condition, float yes, float no)
{
  union
  {
    float  value;
    gint32 bits;
  } picked = { no }, other = { yes };

  picked.bits ^= (picked.bits ^ other.bits) & -condition;
  return picked.value;
}

/* The index of the first byte from `start` on that is not 0, or `end`. */
static inline int
dw_skip_zeros (const guint8 *bytes, int start, int end)
{
  for (guint64 words[2]; start + (int) sizeof words <= end;
       start += sizeof words)
    {
      memcpy (words, bytes + start, sizeof words);
      if (words[0] | words[1])
        return start + (words[0] ? 0 : 8) +
               __builtin_ctzll (GUINT64_FROM_LE (words[words[0] == 0])) / 8;
    }
  while (start < end && bytes[start] == 0)
    start++;
  return start;
}

/* Whether the AVX2 kernels are in use. */
gboolean dw_vector_is_wide (void);

/* FALSE makes every kernel take its portable path. */
void dw_vector_allow (gboolean allow);

#ifdef __x86_64__
#define DW_WIDE_TARGET __attribute__ ((target ("avx2,bmi,popcnt"), flatten))
#else
#define DW_WIDE_TARGET
#endif

/* Defines the function `name`, which calls the better build of the function
 * `kernel`. What the kernel calls in the same file is built twice with it.
 *
 *     DW_VECTORISED (static, fill_fast, fill, (float *row, int n), (row, n))
 */
/* NOLINTBEGIN(bugprone-macro-parentheses): these are declarations. */
#define DW_VECTORISED(linkage, name, kernel, parameters, arguments)         \
  DW_WIDE_TARGET static void kernel##_wide parameters { kernel arguments; } \
  linkage void name                        parameters                       \
  {                                                                         \
    (dw_vector_is_wide () ? kernel##_wide : kernel) arguments;              \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Defines `kernel`_fast for a DwRangeFunc. */
#define DW_VECTORISED_RANGE(kernel)             \
  DW_VECTORISED (static, kernel##_fast, kernel, \
                 (int start, int end, gpointer data), (start, end, data))

#define DW_CACHE_LINE 64 /* bytes */

/* For a tile's next row: no prefetcher follows rows so short and far apart. */
static inline void
dw_prefetch (gconstpointer start, size_t size)
{
  for (size_t at = 0; at < size; at += DW_CACHE_LINE)
    __builtin_prefetch ((const char *) start + at);
}
