/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Levels a far plateau, such as a clip end or a map's sky, that lossy
 * compression has rippled. Its number survives in the blocks that it fills, and
 * scatters to both sides in those that it shares with something nearer. */
#include "config.h"

#include "decode/depth/repair.h"

#include "decode/probes.h"
#include "decode/transfer.h"

#define REACH 7 /* pixels: across a block */

/* Ripples lie within this factor of the highest, and a step goes beyond it. */
#define WIDEST_BAND 1.2f

/* The plateau's own number holds this share of the band, and this many probes.
 */
#define LEVEL_SHARE 0.1
#define MIN_PROBES 4

/* The probes miss the worst ripples, which are up to this many times theirs. */
#define UNSEEN 3.0f

/* As a share: how far DWA moves a level block. */
#define DRIFT 0.006f

/* Video predicts each block from its neighbours, which carries this much of
 * their error into a level part. */
#define VIDEO_DRIFT (2.5f / 255)

static gboolean
is_by_step (const DwPass *pass, DwTransfer transfer, size_t index, float level)
{
  const int x = (int) (index % pass->width), y = (int) (index / pass->width);

  for (int row = MAX (y - REACH, 0); row <= MIN (y + REACH, pass->height - 1);
       row++)
    for (int column = MAX (x - REACH, 0);
         column <= MIN (x + REACH, pass->width - 1); column++)
      if (dw_transfer_number (pass, transfer,
                              (size_t) row * pass->width + column) <
          level / WIDEST_BAND)
        return TRUE;
  return FALSE;
}

/* The ripples' greatest height about `level`; 0 unless there are ripples. */
static float
measure_ripples (const DwPass *pass, DwTransfer transfer, float *level)
{
  g_autofree float  *numbers = g_new (float, DW_N_PROBES);
  g_autoptr (GArray) band = g_array_new (FALSE, FALSE, sizeof (float));
  float              high = 0.0f;
  int                at_level = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      numbers[n] =
          dw_transfer_number (pass, transfer, dw_probe_index (pass, n));
      high = numbers[n] > high ? numbers[n] : high;
    }
  for (int n = 0; n < DW_N_PROBES; n++)
    if (numbers[n] > high / WIDEST_BAND)
      g_array_append_val (band, numbers[n]);
  *level = dw_quantile (band, 0.5f, high);

  const float height = UNSEEN * (high - *level);

  /* Away from steps, another number is a wall's own relief. */
  for (int n = 0; n < DW_N_PROBES; n++)
    if (numbers[n] == *level)
      at_level++;
    else if (fabsf (numbers[n] - *level) < height &&
             !is_by_step (pass, transfer, dw_probe_index (pass, n), *level))
      return 0.0f;
  return at_level >= MAX (MIN_PROBES, LEVEL_SHARE * band->len)
             ? dw_min (height, *level - *level / WIDEST_BAND)
             : 0.0f;
}

static void
flatten (DwPass *pass, DwTransfer transfer, float level, float height,
         float number)
{
  const float stored = (float) dw_transfer_store (pass, transfer, number);

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    if (fabsf (dw_transfer_number (pass, transfer, i) - level) < height)
      pass->pixels[i * pass->channels] = stored;
}

static void
level_distances (DwPass *pass, DwDepthReading *reading)
{
  float       level;
  const float height = measure_ripples (pass, reading->transfer, &level);

  if (!(height > 0.0f))
    return;

  /* A clip end is likelier 100 or 250 than a number just beside it. */
  const float unit = 0.5f * powf (10.0f, floorf (log10f (level)));
  const float typed = roundf (level / unit) * unit;

  reading->plateau = fabsf (typed - level) < DRIFT * level ? typed : level;
  flatten (pass, reading->transfer, level, height, reading->plateau);
}

static void
level_video (DwPass *pass, const DwDepthReading *reading)
{
  const float end = dw_depth_white_is_near (reading) ? 0.0f : 1.0f;
  int         at_end = 0, close = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const float gap = fabsf (dw_transfer_number (pass, reading->transfer,
                                                   dw_probe_index (pass, n)) -
                               end);

      at_end += gap < DW_END_TOLERANCE;
      close += gap < VIDEO_DRIFT;
    }

  /* A surface that tails off into the end has no more there than beside it. */
  if (at_end >= MIN_PROBES && 2 * at_end > close)
    flatten (pass, reading->transfer, end, VIDEO_DRIFT, end);
}

void
dw_depth_level_plateau (DwPass *pass, DwDepthReading *reading)
{
  if (reading->encoding == DW_DEPTH_DISTANCE)
    {
      if (reading->grid == DW_STORAGE_HALF && isnan (reading->sky_marker))
        level_distances (pass, reading);
    }
  else if (reading->is_video && reading->encoding <= DW_DEPTH_INVERSE)
    level_video (pass, reading);
}
