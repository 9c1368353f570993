/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A phone stores all parts as its sensor lay, and the picture's orientation
 * serves them all. An editor may turn the picture alone: its pixels, or its
 * tag. Then the edges that it shares with its depth tell. */
#include "config.h"

#include "io/photo/align.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/error.h"
#include "decode/enlarge.h"

#define GRID 48        /* cells a side, in which edges are compared */
#define CELL_SAMPLES 4 /* a side */

#define N_ORIENTATIONS 8

/* By this much, the right way up correlates better than the next best; and by
 * this much before it is believed against a file that seems to be in order. */
#define CLEAR_LEAD 0.05
#define OVERRULING_LEAD 0.15

static int
orientation_of (const DwRaster *raster)
{
  return dw_raster_is_turned (raster) ? raster->orientation : 1;
}

static DwBox
upright_box (const DwRaster *raster, int orientation)
{
  return orientation >= 5 ? (DwBox){ 0, 0, raster->height, raster->width }
                          : (DwBox){ 0, 0, raster->width, raster->height };
}

static gboolean
fits (const DwRaster *part, int orientation, const DwRaster *shown)
{
  return dw_frame_fits (upright_box (part, orientation),
                        upright_box (shown, orientation_of (shown)));
}

/* The green or grey of each cell, upright. */
static DwPass *
reduce (const DwRaster *raster, int orientation)
{
  const size_t side = (size_t) GRID * CELL_SAMPLES;
  float        cells[GRID * GRID] = { 0 };

  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++)
      {
        const size_t row = (2 * y + 1) * raster->height / (2 * side);
        const size_t column = (2 * x + 1) * raster->width / (2 * side);
        const size_t index = (row * raster->width + column) * raster->channels +
                             (raster->channels >= 3);

        cells[y / CELL_SAMPLES * GRID + x / CELL_SAMPLES] +=
            raster->storage == DW_STORAGE_U8
                ? (float) ((const guint8 *) raster->samples)[index]
                : (float) ((const guint16 *) raster->samples)[index];
      }
  return dw_raster_to_pass (&(DwRaster){ .name = raster->name,
                                         .role = DW_ROLE_MIST,
                                         .width = GRID,
                                         .height = GRID,
                                         .channels = 1,
                                         .storage = DW_STORAGE_FLOAT,
                                         .samples = cells,
                                         .orientation = orientation },
                            NULL, NULL);
}

static double
edge_at (const float *cell)
{
  return hypotf (cell[GRID + 1] - cell[0], cell[GRID] - cell[1]);
}

/* Pearson's correlation of the two pictures' gradients. */
static double
agreement (const DwRaster *map, int orientation, const DwRaster *shown)
{
  g_autoptr (DwPass) one = reduce (map, orientation);
  g_autoptr (DwPass) other = reduce (shown, orientation_of (shown));
  const double       count = (GRID - 1) * (GRID - 1);
  double             sa = 0.0, sb = 0.0, saa = 0.0, sbb = 0.0, sab = 0.0;

  for (size_t y = 0; one && other && y < GRID - 1; y++)
    for (size_t x = 0; x < GRID - 1; x++)
      {
        const double a = edge_at (one->pixels + y * GRID + x);
        const double b = edge_at (other->pixels + y * GRID + x);

        sa += a;
        sb += b;
        saa += a * a;
        sbb += b * b;
        sab += a * b;
      }

  const double spread = (saa - sa * sa / count) * (sbb - sb * sb / count);

  return spread > 0.0 ? (sab - sa * sb / count) / sqrt (spread) : 0.0;
}

/* Of the orientations that fit, the one whose edges agree best. `lead` is by
 * how much. */
static int
choose_by_edges (DwPhoto *photo, double *lead)
{
  const DwRaster *map = &photo->parts[DW_PART_DEPTH].raster;
  DwPart         *shown = &photo->parts[DW_PART_SHOWN];
  double          best = 0.0, second = 0.0;
  int             chosen = 0;

  *lead = 0.0;
  if (!dw_part_decode (shown, NULL))
    return 0;

  for (int orientation = 1; orientation <= N_ORIENTATIONS; orientation++)
    if (fits (map, orientation, &shown->raster))
      {
        const double score = agreement (map, orientation, &shown->raster);

        second = fmax (second, fmin (best, score));
        chosen = score > best ? orientation : chosen;
        best = fmax (best, score);
      }
  *lead = best - second;
  return chosen;
}

/* 0 if it cannot be told. */
static int
orient_depth (DwPhoto *photo, GPtrArray *notes)
{
  const DwRaster *map = &photo->parts[DW_PART_DEPTH].raster;
  const DwRaster *shown = &photo->parts[DW_PART_SHOWN].raster;
  const int       shared = orientation_of (shown);
  const int       own =
      dw_raster_is_turned (map) && fits (map, map->orientation, shown)
                ? map->orientation
                : shared;
  const int      stated = fits (map, own, shown) ? own : 0;
  const gboolean is_in_order =
      stated && (own == shared || !fits (map, shared, shown));
  double lead;

  /* Only a JPEG's pixels can be turned without saving the file anew. */
  if (is_in_order && !g_str_equal (photo->format, "JPEG"))
    return stated;

  const int seen = choose_by_edges (photo, &lead);

  if (seen == stated || lead < (is_in_order ? OVERRULING_LEAD : CLEAR_LEAD))
    return stated;

  dw_notes_add (notes,
                _ ("The picture in “%s” was turned or flipped without its "
                   "depth, which is now turned to match it."),
                photo->name);
  return seen;
}

void
dw_photo_align (DwPhoto *photo, GPtrArray *notes)
{
  const DwRaster *shown = &photo->parts[DW_PART_SHOWN].raster;
  const int       orientation = dw_photo_has (photo, DW_PART_DEPTH)
                                    ? orient_depth (photo, notes)
                                    : orientation_of (shown);

  if (orientation == 0)
    dw_photo_lose_depth (photo,
                         _ ("The depth inside “%s” does not fit its picture, "
                            "which was cropped or turned after it was taken. "
                            "Use the original from the phone."),
                         photo->name);

  /* The other parts lie as the depth does, unless their shape says not. */
  for (DwPartKind kind = DW_PART_SHOWN + 1; kind < DW_N_PARTS; kind++)
    {
      DwRaster *part = &photo->parts[kind].raster;

      if (!dw_photo_has (photo, kind))
        continue;
      if (orientation && fits (part, orientation, shown))
        part->orientation = orientation;
      else if (!orientation || !fits (part, orientation_of (part), shown))
        dw_part_clear (&photo->parts[kind]);
    }
}
