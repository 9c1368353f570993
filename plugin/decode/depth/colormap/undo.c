/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each pixel takes the code of the curve's nearest colour. Along a step, JPEG
 * and scaling mix two colours into one that lies off the curve, and may be
 * nearest to any part of it; such a pixel is held to the surfaces round it. */
#include "config.h"

#include "decode/depth/colormap/colormap.h"

#include "core/memory.h"
#include "decode/depth/colormap/curves.h"
#include "decode/probes.h"

#define CUBE_SIDE 32 /* cells, each with a code to start the search from */

#define MIXED 12.0f /* codes from the curve */

/* How far the surfaces are sought: a JPEG block, or a share of the longer side,
 * for a map that has been enlarged. */
#define LEAST_REACH 16
#define REACH 0.01

#define ONE_SURFACE 16 /* codes */

/* In place of a code. */
#define IS_MIXED (-1)
#define IS_BLANK (-2)

typedef struct
{
  const DwPass *pass;
  DwPass       *numbers;
  gint16       *codes;
  DwColorCurve  curve;
  guint8        starts[CUBE_SIDE * CUBE_SIDE * CUBE_SIDE];
} Undoing;

static DwVec3
color_at (const DwPass *pass, size_t index)
{
  const float *rgb = dw_pass_pixel (pass, index);

  return dw_vec3_scale (
      (DwVec3){ dw_sat (rgb[0]), dw_sat (rgb[1]), dw_sat (rgb[2]) },
      G_MAXUINT8);
}

static void
find_starts (Undoing *work)
{
  guint8 *start = work->starts;

  for (int r = 0; r < CUBE_SIDE; r++)
    for (int g = 0; g < CUBE_SIDE; g++)
      for (int b = 0; b < CUBE_SIDE; b++)
        *start++ = (guint8) dw_color_curve_find (
            &work->curve,
            dw_vec3_scale ((DwVec3){ (float) r + 0.5f, (float) g + 0.5f,
                                     (float) b + 0.5f },
                           (float) G_MAXUINT8 / CUBE_SIDE));
}

static int
nearest_code (const Undoing *work, size_t index)
{
  const int cell = dw_cube_cell (dw_pass_pixel (work->pass, index), CUBE_SIDE);

  return dw_color_curve_descend (&work->curve, work->starts[cell],
                                 color_at (work->pass, index));
}

static void
match_rows (int start, int end, gpointer data)
{
  const Undoing *work = data;
  const size_t   width = work->pass->width;
  const gboolean has_black = dw_color_is_blank (work->curve.colors[0]);

  for (size_t i = start * width; i < end * width; i++)
    {
      const DwVec3 color = color_at (work->pass, i);
      const int    code = nearest_code (work, i);

      if (dw_pass_is_transparent (work->pass, i) ||
          (!has_black && dw_color_is_blank (color)))
        work->codes[i] = IS_BLANK;
      else if (dw_color_curve_miss (&work->curve, code, color) > MIXED * MIXED)
        work->codes[i] = IS_MIXED;
      else
        work->codes[i] = (gint16) code;
    }
}

/* That of the first pixel on the way that is not mixed, if one is in reach. */
static int
code_towards (const Undoing *work, int x, int y, int dx, int dy)
{
  const int width = work->pass->width, height = work->pass->height;
  const int reach = MAX (LEAST_REACH, (int) (REACH * MAX (width, height)));
  int       code = IS_MIXED;

  for (int step = 1; step <= reach && code == IS_MIXED; step += 1 + step / 4)
    code = work->codes[(size_t) CLAMP (y + step * dy, 0, height - 1) * width +
                       CLAMP (x + step * dx, 0, width - 1)];
  return code;
}

static int
unmix (const Undoing *work, int x, int y)
{
  const size_t index = (size_t) y * work->pass->width + x;
  const DwVec3 color = color_at (work->pass, index);
  const int    own = nearest_code (work, index);
  int          low = DW_CURVE_CODES, high = -1, likest = own;
  float        least = INFINITY;
  gboolean     meets_blank = FALSE;

  for (int way = 0; way < 9; way++)
    {
      const int code =
          way == 4 ? IS_MIXED
                   : code_towards (work, x, y, way % 3 - 1, way / 3 - 1);

      meets_blank |= code == IS_BLANK;
      if (code < 0)
        continue;

      const float miss = dw_color_curve_miss (&work->curve, code, color);

      low = MIN (low, code);
      high = MAX (high, code);
      likest = miss < least ? code : likest;
      least = dw_min (miss, least);
    }
  if (meets_blank)
    return dw_vec3_dot (color, color) < least ? IS_BLANK : likest;

  /* With one surface all round it, it is a thin thing and no step. */
  return high - low < ONE_SURFACE || (own >= low && own <= high) ? own : likest;
}

static void
number_rows (int start, int end, gpointer data)
{
  const Undoing *work = data;
  const int      width = work->pass->width;

  for (int y = start; y < end; y++)
    for (int x = 0; x < width; x++)
      {
        const size_t index = (size_t) y * width + x;
        const int    code = work->codes[index] == IS_MIXED ? unmix (work, x, y)
                                                           : work->codes[index];

        work->numbers->pixels[index] =
            code == IS_BLANK ? NAN : (float) code / G_MAXUINT8;
      }
}

DwPass *
dw_colormap_undo (const DwPass *pass, DwColormap map, DwJob *job,
                  GError **error)
{
  g_autoptr (DwPass) numbers =
      dw_pass_new (pass->name, pass->width, pass->height, 1, error);
  g_autofree gint16 *codes =
      numbers ? dw_alloc (dw_pass_size (pass), sizeof *codes, error) : NULL;

  if (!codes)
    return NULL;

  g_autofree Undoing *work = g_new (Undoing, 1);

  *work = (Undoing){ pass, numbers, codes };
  dw_color_curve_init (&work->curve, map);
  find_starts (work);
  numbers->is_file = TRUE;
  numbers->storage = DW_STORAGE_U8;
  numbers->transfer = pass->transfer;
  return dw_parallel_for (job, pass->height, DW_BAND_ROWS, match_rows, work,
                          error) &&
                 dw_parallel_for (job, pass->height, DW_BAND_ROWS, number_rows,
                                  work, error)
             ? g_steal_pointer (&numbers)
             : NULL;
}
