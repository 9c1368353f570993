/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Removes flying pixels beside the sky. A renderer that anti-aliases depth
 * averages surfaces with the sky's marker, and leaves a fringe of absurd
 * distances round every silhouette. */
#include "config.h"

#include "decode/depth/repair.h"

#include <stdlib.h>

#include "decode/probes.h"
#include "decode/transfer.h"

/* In pixels: as far as a renderer's pixel filter reaches. */
#define REACH 2

/* A number this many times the scene's usual distance may be a mixture; with a
 * small marker, one above this share of it, if that is still unusual. */
#define ABSURD 1000.0f
#define MARKER_SHARE (1.0f / 64)
#define UNUSUAL 8.0f

typedef struct
{
  DwScene              *scene;
  const DwPass         *pass;
  const DwDepthReading *reading;
  float                 limit; /* the largest number that is surely a surface */
} Unmixing;

static float
usual_number (const DwPass *pass, const DwDepthReading *reading)
{
  g_autofree float *numbers = g_new (float, DW_N_PROBES);
  int               count = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const float number = dw_transfer_number (pass, reading->transfer,
                                               dw_probe_index (pass, n));

      if (number > 0.0f && number < reading->sky_marker * MARKER_SHARE)
        numbers[count++] = number;
    }

  qsort (numbers, count, sizeof *numbers, dw_compare_floats);
  return count > 0 ? numbers[count / 2] : INFINITY;
}

static float
number_at (const Unmixing *unmixing, int x, int y)
{
  return dw_transfer_number (unmixing->pass, unmixing->reading->transfer,
                             dw_scene_clamped_index (unmixing->scene, x, y));
}

/* The number of the surface that the pixel mostly shows. */
static float
unmix (const Unmixing *unmixing, int x, int y)
{
  const float own = number_at (unmixing, x, y);
  const float marker = unmixing->reading->sky_marker;
  float       surface = marker;
  int         least = G_MAXINT;
  gboolean    is_by_sky = FALSE;

  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      {
        const float number = number_at (unmixing, x + dx, y + dy);

        is_by_sky |= number > marker * MARKER_SHARE;
        if (number > 0.0f && number <= unmixing->limit &&
            dx * dx + dy * dy < least)
          {
            least = dx * dx + dy * dy;
            surface = number;
          }
      }

  if (!is_by_sky)
    return own;

  /* A real surface this far away goes on at about the same distance. */
  if (own < marker * MARKER_SHARE &&
      (surface == marker || own < UNUSUAL * surface))
    return own;
  return own < marker / 2 ? surface : marker;
}

static void
unmix_rows (int start, int end, gpointer data)
{
  const Unmixing      *unmixing = data;
  const DwPass        *pass = unmixing->pass;
  const DwDepthMapping mapping = dw_depth_mapping (unmixing->reading);
  const float          limit = unmixing->limit * mapping.slope;

  /* Bounds on the stored numbers, which spare the sky itself. */
  const float sky = (float) dw_transfer_store (
      pass, unmixing->reading->transfer, unmixing->reading->sky_marker * 0.999);

  for (int y = start; y < end; y++)
    {
      const size_t first = dw_scene_index (unmixing->scene, 0, y);
      float       *depth = unmixing->scene->depth + first;

      for (int x = 0; x < pass->width; x++)
        if (depth[x] > limit && *dw_pass_pixel (pass, first + x) < sky)
          depth[x] = dw_depth_of_number (mapping, unmix (unmixing, x, y));
    }
}

gboolean
dw_depth_unmix_sky (DwScene *scene, const DwPass *pass,
                    const DwDepthReading *reading, DwJob *job, GError **error)
{
  if (reading->encoding != DW_DEPTH_DISTANCE ||
      !isfinite (reading->sky_marker) || reading->invert)
    return TRUE;

  const float usual = usual_number (pass, reading);
  Unmixing    unmixing = { scene, pass, reading,
                           dw_min (usual * ABSURD,
                                   reading->sky_marker * MARKER_SHARE) };

  return unmixing.limit < UNUSUAL * UNUSUAL * usual ||
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, unmix_rows,
                          &unmixing, error);
}
