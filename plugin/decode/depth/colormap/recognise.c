/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A painted map keeps to one curve, and to a long stretch of it. A photo may
 * share a few colours with a curve, but its shading leaves it. */
#include "config.h"

#include "decode/depth/colormap/colormap.h"

#include "decode/depth/colormap/curves.h"
#include "decode/probes.h"
#include "decode/transfer.h"

enum
{
  N_COLORS = DW_N_PROBES / 2
};

/* Distances from a curve, in codes. JPEG keeps half of the pixels within the
 * first, and all but the rims of things within the second. */
#define CLOSE 5.0f
#define STRAY 16.0f
#define MOST_STRAYS 0.15

/* Of so many equal stretches of the curve, a map has colours in this many. */
#define N_STRETCHES 32
#define LEAST_STRETCHES 10

/* Each curve has only its ends, or its middle, within this of grey. */
#define LEAST_CHROMA 24.0f
#define LEAST_COLOURED 0.02

static int
sample_colors (const DwPass *pass, DwTransfer transfer, DwVec3 *colors)
{
  int count = 0, n_coloured = 0;

  for (int n = 0; n < N_COLORS; n++)
    {
      const size_t index = dw_probe_index (pass, n);
      float        rgb[3];

      if (dw_pass_is_transparent (pass, index))
        continue;
      for (int c = 0; c < 3; c++)
        rgb[c] =
            G_MAXUINT8 * dw_sat ((float) dw_transfer_read (
                             pass, transfer, dw_pass_pixel (pass, index)[c]));

      colors[count] = (DwVec3){ rgb[0], rgb[1], rgb[2] };
      n_coloured +=
          fabsf (rgb[0] - rgb[1]) + fabsf (rgb[2] - rgb[1]) > LEAST_CHROMA;
      count += !dw_color_is_blank (colors[count]);
    }
  return n_coloured > LEAST_COLOURED * N_COLORS ? count : 0;
}

/* The sum of the colours' distances, or infinity if they are not the map's. */
static float
measure_misfit (DwColormap map, const DwVec3 *colors, int count)
{
  DwColorCurve curve;
  gboolean     is_met[N_STRETCHES] = { FALSE };
  int          n_close = 0, n_strays = 0, n_met = 0;
  float        sum = 0.0f;

  dw_color_curve_init (&curve, map);
  for (int i = 0; i < count; i++)
    {
      const int   code = dw_color_curve_find (&curve, colors[i]);
      const int   stretch = code * N_STRETCHES / DW_CURVE_CODES;
      const float miss = sqrtf (dw_color_curve_miss (&curve, code, colors[i]));

      sum += dw_min (miss, STRAY);
      n_strays += miss > STRAY;
      if (n_strays > MOST_STRAYS * count)
        return INFINITY;
      if (miss < CLOSE)
        {
          n_close++;
          n_met += !is_met[stretch];
          is_met[stretch] = TRUE;
        }
    }
  return 2 * n_close > count && n_met >= LEAST_STRETCHES ? sum : INFINITY;
}

DwColormap
dw_colormap_recognise (const DwPass *pass, DwTransfer transfer)
{
  g_autofree DwVec3 *colors = g_new (DwVec3, N_COLORS);
  const int          count = sample_colors (pass, transfer, colors);
  DwColormap         best = DW_COLORMAP_NONE;
  float              least = INFINITY;

  for (DwColormap map = DW_COLORMAP_NONE + 1; map < DW_N_COLORMAPS; map++)
    {
      const float misfit = measure_misfit (map, colors, count);

      if (misfit < least)
        {
          least = misfit;
          best = map;
        }
    }
  return best;
}
