/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/thinning.h"

#include "effects/outline/inker/along.h"

/* The share of a crowd that stays ink, at the least and the full setting. */
#define MOST_COVER 0.6f
#define LEAST_COVER 0.36f

/* How far these are spared: a rim of the lowest rank, and a contour that stands
 * before another crowd. */
#define LOW_RIM 0.4f
#define FRONT_RIM 0.6f

#define SIGHT_WIDTHS 4.0f    /* how far off a neighbour can thin a line */
#define CONTOUR_WIDTHS 10.0f /* a shorter contour is only a hole in a crowd */
#define NOTCH_WIDTHS 4.0f    /* how far a ragged rim reaches into its notches */
#define CORNER_WIDTHS 2.0f   /* and a long one on to its corners */
#define LEVEL_SLOPE 0.03f    /* under which a line stays long in its rows */

typedef struct
{
  const DwCrowding *crowding;
  DwPlace          *places;
} Thinning;

/* The paper that is a spot's own, as a multiple of its width. Two neighbours
 * share what is between them by their claims. */
static float
room_of (const DwCrowding *crowding, guint32 spot)
{
  const DwLinePoint *point = dw_crowding_point (crowding, spot);
  const float        claim = dw_crowding_claim (crowding, spot);
  float              rooms[] = { INFINITY, INFINITY };

  for (int side = 0; side < 2 && claim > 0.0f; side++)
    {
      const DwNeighbor other = dw_crowding_neighbor (
          crowding, spot, side, SIGHT_WIDTHS * point->width);

      if (other.spot)
        rooms[side] = 2.0f * other.gap / point->width * claim /
                      (claim + dw_crowding_claim (crowding, other.spot));
    }

  /* A wire is not to be pinched where it slants across one other line. */
  return point->kind == DW_LINE_WIRE ? dw_max (rooms[0], rooms[1])
                                     : dw_min (rooms[0], rooms[1]);
}

/* A level or upright line lies between two rows of pixels. Unless it fills both
 * it is grey, so it does if it has the room. */
static float
factor_by_neighbors (const DwCrowding *crowding, guint32 spot, float cover)
{
  const DwPoint along = crowding->tangents[spot];
  const float   room = room_of (crowding, spot);
  const float   two_rows = 2.0f * dw_result_pixel (crowding->grid.inking) /
                         dw_crowding_point (crowding, spot)->width;
  const gboolean is_level = fabsf (along.x * along.y) < LEVEL_SLOPE;

  return dw_min (dw_max (cover * room, is_level && two_rows < MOST_COVER * room
                                           ? two_rows
                                           : 0.0f),
                 1.0f);
}

/* A profile of how far each point is on a rim. One that lasts for `least`
 * widths goes on for `reach` more. */
static float *
spread_rims (const DwPlace *places, const DwLine *line, float least,
             float reach)
{
  const float width = dw_line_mean_width (line);
  float      *rims = dw_profile_new (line);

  for (int i = 0; i < dw_line_count (line); i++)
    rims[i] = places[i].rim;
  dw_profile_erode (rims, line, 0.5f * least * width);
  dw_profile_dilate (rims, line, (0.5f * least + reach) * width);
  return rims;
}

static void
find_factors (const DwInking *inking, int index, gpointer data)
{
  const Thinning *thinning = data;
  const DwLine   *line = dw_inking_line (inking, index);
  const guint32   start = thinning->crowding->grid.starts[index];
  const int   count = dw_line_count (line), stride = dw_crowding_stride (line);
  const float cover = dw_mix (MOST_COVER, LEAST_COVER, inking->pen->declutter);
  const float width = dw_line_mean_width (line);
  const float stature =
      dw_sat (dw_line_length (line) / (CONTOUR_WIDTHS * width) - 0.5f);
  const float      *ranks = &thinning->crowding->ranks[start];
  DwPlace          *places = &thinning->places[start];
  g_autofree float *factors = dw_profile_new (line);
  g_autofree float *rims = spread_rims (places, line, 0.0f, NOTCH_WIDTHS);
  g_autofree float *long_rims =
      spread_rims (places, line, NOTCH_WIDTHS, CORNER_WIDTHS);

  for (int i = 0; i < count; i++)
    factors[i] = i % stride == 0 ? factor_by_neighbors (thinning->crowding,
                                                        start + i, cover)
                                 : factors[i - 1];

  /* A neighbour counts if it lasts; a probe can slip between its points. */
  dw_profile_erode (factors, line, (float) stride);
  dw_profile_dilate (factors, line, (float) stride + width);
  dw_profile_erode (factors, line, 2.0f * width);

  for (int i = 0; i < count; i++)
    {
      const float spared = dw_mix (LOW_RIM, 1.0f, dw_sat (2.0f * ranks[i]));
      const float standing = dw_max (rims[i], FRONT_RIM * stature * ranks[i]);
      const float by_area =
          cover * (1.0f + ranks[i]) / dw_max (places[i].cover, cover);

      factors[i] =
          dw_min (dw_mix (factors[i], 1.0f, spared * long_rims[i]),
                  dw_mix (dw_min (by_area, 1.0f), 1.0f, ranks[i] * standing));
    }
  dw_profile_ease (factors, line);
  for (int i = 0; i < count; i++)
    places[i].factor = factors[i];
}

static void
thin_line (const DwInking *inking, int index, gpointer data)
{
  const Thinning *thinning = data;
  const DwLine   *line = dw_inking_line (inking, index);
  const guint32   start = thinning->crowding->grid.starts[index];

  /* The lower half of the setting fades the thinning in. */
  const float strength = dw_sat (2.0f * inking->pen->declutter);

  for (int i = 0; i < dw_line_count (line); i++)
    {
      DwLinePoint *point = dw_line_point (line, i);

      dw_inking_weigh (
          inking, point,
          dw_mix (1.0f, thinning->places[start + i].factor, strength));
      if (!thinning->crowding->is_inked[start + i])
        point->kind = DW_LINE_NONE;
    }
}

gboolean
dw_thin_crowds (const DwCrowding *crowding, DwPlace *places, GError **error)
{
  Thinning thinning = { crowding, places };

  /* Every factor is found before any width changes. */
  return dw_inking_each (crowding->grid.inking, find_factors, &thinning,
                         error) &&
         dw_inking_each (crowding->grid.inking, thin_line, &thinning, error);
}
