/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/screen/spots.h"

#define LARGEST_DOT 0.44 /* its radius, in periods: a 60% tone */

/* Its multiples spread most evenly round a circle. */
#define GOLDEN_RATIO 0.6180339887

/* A sample's place, from the nearest point where ink starts. The unit makes all
 * these whole numbers, so that samples of a symmetric shape tie exactly. */
typedef struct
{
  double along, across;
  double side;     /* of the cell */
  double hairline; /* the width of the thinnest unbroken line */
  double stride;   /* between pixels that lie on one straight line */
  int    sample;
} Place;

static double
centred (double offset, double side)
{
  return offset - side * floor (offset / side + 0.5);
}

static Place
from_hole (Place place)
{
  place.along = centred (place.along + place.side / 2, place.side);
  place.across = centred (place.across + place.side / 2, place.side);
  return place;
}

static Place
transposed (Place place)
{
  const double along = place.along;

  place.along = place.across;
  place.across = along;
  return place;
}

/* A ring fills in fours that a quarter turn maps onto each other, and each four
 * in opposite pairs. */
static DwSpot
ring_spot (double ring, double x, double y)
{
  int quarter = 0;

  for (; quarter < 3 && (x <= 0 || y < 0); quarter++)
    {
      const double old_x = x;

      x = y;
      y = -old_x;
    }
  return (DwSpot){ { ring, y, quarter % 2, quarter } };
}

static double
square_of (Place place)
{
  return place.along * place.along + place.across * place.across;
}

/* Dots are round until they all but touch. Then the necks between them close,
 * and leave round holes. */
static DwSpot
dot_spot (Place place)
{
  const double radius = LARGEST_DOT * place.side;
  const Place  hole = from_hole (place);

  if (square_of (place) <= radius * radius)
    return ring_spot (square_of (place), place.along, place.across);
  return ring_spot (place.side * place.side - square_of (hole), hole.along,
                    hole.across);
}

static gboolean
is_on_hairline (Place place)
{
  return place.across >= -place.hairline / 2 &&
         place.across < place.hairline / 2;
}

/* A line widens by a row at a time, on each side in turn. What it has of the
 * next row is spread evenly along it. */
static DwSpot
flank_spot (Place place)
{
  const double nth = floor ((place.along + place.side / 2) / place.stride);

  return (DwSpot){ { 1 + 2 * fabs (place.across) + (place.across < 0),
                     place.sample, fmod (nth * GOLDEN_RATIO, 1.0) } };
}

/* A line or a gap that is thinner than a pixel becomes dashes. */
static DwSpot
line_spot (Place place)
{
  const Place hole = from_hole (place);

  if (is_on_hairline (place))
    return (DwSpot){ { 0, fabs (place.along), place.along } };
  if (is_on_hairline (hole))
    return (DwSpot){ { 2 * place.side, -fabs (hole.along), hole.along } };
  return flank_spot (place);
}

static DwSpot
cross_spot (Place place)
{
  const Place  other = transposed (place);
  const DwSpot first = flank_spot (place);
  DwSpot       second = flank_spot (other);

  if (is_on_hairline (place) || is_on_hairline (other))
    return (DwSpot){ { 0, MAX (fabs (place.along), fabs (place.across)),
                       is_on_hairline (place), place.along + place.across } };

  second.ranks[3] = 1;
  return first.ranks[0] <= second.ranks[0] ? first : second;
}

DwSpot
dw_spot_at (DwPattern pattern, DwCell cell, int x, int y, int sample,
            int subsamples)
{
  /* In halves of a subsample. */
  const int    pixel = 2 * subsamples;
  const int    row = sample / subsamples, column = sample % subsamples;
  const double right = (double) x * pixel + 2 * column + 1 - subsamples;
  const double down = (double) y * pixel + 2 * row + 1 - subsamples;
  const double side = (double) pixel * dw_cell_area (cell);
  const Place  place = {
     .along = centred (right * cell.x + down * cell.y, side),
     .across = centred (down * cell.x - right * cell.y, side),
     .side = side,
     .hairline = subsamples > 1 ? 0 : pixel * MAX (ABS (cell.x), ABS (cell.y)),
     .stride = side / dw_cell_steps (cell),
     .sample = sample,
  };

  if (pattern == DW_PATTERN_LINES)
    return line_spot (place);
  return pattern == DW_PATTERN_CROSS ? cross_spot (place) : dot_spot (place);
}
