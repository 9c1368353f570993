/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/aperture.h"

/* The barrel shows as two circles of the disc's size, this share of the radius
 * to each side of it in a corner. So the cat's eye stays centred on its light.
 */
#define MOST_SHIFT 0.55f

#define ZONES_OUT 8 /* from the centre to a distance of 1 */
#define ZONES_ACROSS (2 * ZONES_OUT + 1)

/* Shares of the way from the edge to the centre. The rest stays flat, where a
 * PSF needs no taps. */
#define SOFT_WIDTH 0.6f
#define BRIGHT_WIDTH 0.35f
#define BRIGHT_GAIN 2.5f /* added at the very edge */

static double
rim_radius (DwApertureShape shape, double x, double y)
{
  const double widening = sqrtf (shape.aspect);
  const double across = x / widening, up = -y * widening;
  const double distance = sqrt (across * across + up * up);

  if (shape.blades < 3)
    return distance;

  /* Unrotated, a corner points up. */
  const double half_blade = G_PI / shape.blades;
  const double from_corner = remainder (
      atan2 (-across, up) - DW_RADIANS (shape.rotation), 2 * half_blade);
  const double side = cos (half_blade) / cos (half_blade - fabs (from_corner));

  return distance / (side + (1.0 - side) * shape.roundness);
}

static DwRimPoint
rim_point (DwApertureShape shape, int x, int y)
{
  const double step = 1e-3, here = rim_radius (shape, x, y);
  const double dx = rim_radius (shape, x + step, y) - here;
  const double dy = rim_radius (shape, x, y + step) - here;

  return (DwRimPoint){ here, step / sqrt (dx * dx + dy * dy) };
}

/* Three weights with the variance of a disc that is too small to draw. */
static float
tiny_weight (int offset, float radius)
{
  const float variance = dw_min (radius * radius / 4, 2.0f / 3);

  return offset == 0 ? 1.0f - variance : ABS (offset) == 1 ? variance / 2 : 0;
}

/* Each stands for the middle of its radii, but for the one that is sharp. */
static float
psf_radius (int index)
{
  const float place = index + 0.5f * ((index > 0) - (index < 0));
  const float n_fine = DW_FINE_PSF_RADIUS * DW_FINE_PSFS_PER_CELL;
  const float fine = dw_clamp (place, -n_fine, n_fine);

  return fine / DW_FINE_PSFS_PER_CELL + (place - fine) / DW_PSFS_PER_CELL;
}

/* The brightness at a share of the way from the edge to the centre. */
static float
profile (float rim, float inwards)
{
  const float rest = 1.0f - dw_sat (inwards / BRIGHT_WIDTH);

  return rim < 0.0f ? dw_mix (1.0f, dw_smoothstep (inwards / SOFT_WIDTH), -rim)
                    : 1.0f + BRIGHT_GAIN * rim * rest * rest;
}

/* How far a cell is from the centre of the farther of the barrel's circles. */
static float
barrel_radius (float x, float y, DwFieldPoint shift)
{
  return sqrtf (x * x + y * y + shift.x * shift.x + shift.y * shift.y +
                2 * fabsf (x * shift.x + y * shift.y));
}

static int
psf_reach (const DwAperture *aperture, int index)
{
  return dw_aperture_reach (aperture,
                            fabsf (psf_radius (index - aperture->last))) -
         1;
}

/* They sum to 1. In front of the focus the shape is upside down. */
float *
dw_aperture_draw (const DwAperture *aperture, int index, DwFieldPoint place)
{
  const DwApertureShape shape = aperture->shape;
  const float           radius = psf_radius (index - aperture->last);
  const float           widening = sqrtf (shape.aspect);
  const int sign = radius < 0.0f ? -1 : 1, side = 2 * aperture->reach + 1;
  const DwRimPoint *center =
      aperture->points + aperture->reach * side + aperture->reach;

  /* A rim one cell wide adds as much variance as 1/3 on the squared radius. */
  const float rim = sqrtf (dw_max (radius * radius - 1.0f / 3, 0.0f));

  /* A small disc has too few cells for a shape. */
  const float shaping = dw_sat (fabsf (radius) / DW_PLAIN_PSF_RADIUS - 1.0f);
  const float out = hypotf (place.x, place.y);
  const float narrowing =
      MOST_SHIFT * shape.cat_eye * shaping * rim / dw_max (out, 1.0f);
  const DwFieldPoint shift = { place.x * narrowing, place.y * narrowing };
  const int          reach = psf_reach (aperture, index), width = 2 * reach + 1,
            count = width * width;
  float *weights = g_malloc0_n (count, sizeof *weights);
  double sum = 0.0;

  for (int i = 0; i < count; i++)
    {
      const int  x = i % width - reach, y = i / width - reach;
      DwRimPoint point = center[sign * (y * side + x)];

      if (narrowing > 0.0f)
        point.radius = dw_max (
            point.radius, barrel_radius (x / widening, y * widening, shift));
      weights[i] = fabsf (radius) < 1.0f
                       ? tiny_weight (x, radius * widening) *
                             tiny_weight (y, radius / widening)
                       : dw_sat (0.5f + (rim - point.radius) * point.slope);
      if (shape.rim * shaping != 0.0f)
        weights[i] *= profile (shape.rim * shaping,
                               (rim - point.radius) / (rim - out * narrowing));
      sum += weights[i];
    }
  for (int i = 0; i < count; i++)
    weights[i] = (float) (weights[i] / sum);
  return weights;
}

static DwPsf
make_psf (const DwAperture *aperture, int index, DwFieldPoint place)
{
  const gboolean plain =
      fabsf (psf_radius (index - aperture->last)) < DW_PLAIN_PSF_RADIUS;
  const int reach = psf_reach (aperture, index);
  const int side = 2 * reach + 1;

  float *weights = dw_aperture_draw (aperture, index, place);
  DwPsf psf = { reach, g_new0 (int, side + 1), g_new (DwTap, side * (side + 1)),
                weights };
  int   count = 0;

  for (int row = 0; row < side; row++)
    {
      float before = 0.0f;
      int   tap_column = -DW_TAP_WIDTH;

      for (int column = 0; column <= side; column++)
        {
          const float weight =
              column < side ? weights[row * side + column] : 0.0f;

          if (weight == before)
            continue;
          if (column >= tap_column + DW_TAP_WIDTH)
            {
              tap_column = column;
              psf.taps[count++] =
                  (DwTap){ (row - reach) * aperture->stride + column - reach };
            }
          psf.taps[count - 1].weights[column - tap_column] = weight - before;
          before = plain ? 0.0f : weight;
        }
      psf.row_starts[row + 1] = count;
    }
  psf.taps = g_renew (DwTap, psf.taps, count);
  return psf;
}

static int
count_off_axis (const DwAperture *aperture)
{
  return (ZONES_ACROSS * ZONES_ACROSS / 2 + 1) * (2 * aperture->last + 1);
}

void
dw_aperture_init (DwAperture *aperture, DwApertureShape shape, float max_radius,
                  int width)
{
  aperture->stretch = sqrtf (dw_max (shape.aspect, 1.0f / shape.aspect));
  aperture->last = 0; /* which makes the next index count from the sharp PSF */
  aperture->last = dw_aperture_psf_index (aperture, max_radius) + 1;
  aperture->psfs = g_new (DwPsf, 2 * aperture->last + 1);

  const int reach = dw_aperture_reach (aperture, max_radius + 1.0f);
  const int side = 2 * reach + 1;

  aperture->shape = shape;
  aperture->reach = reach;
  aperture->points = g_new (DwRimPoint, side * side);
  aperture->stride = width + 4 * reach;
  for (int i = 0; i < side * side; i++)
    aperture->points[i] = rim_point (shape, i % side - reach, i / side - reach);
  for (int index = 0; index <= 2 * aperture->last; index++)
    aperture->psfs[index] = make_psf (aperture, index, (DwFieldPoint){ 0 });
  aperture->off_axis =
      shape.cat_eye > 0.0f ? g_new0 (DwPsf *, count_off_axis (aperture)) : NULL;
}

static void
clear_psf (DwPsf *psf)
{
  g_free (psf->row_starts);
  g_free (psf->taps);
  g_free (psf->weights);
}

static void
free_psf (DwPsf *psf)
{
  if (psf)
    clear_psf (psf);
  g_free (psf);
}

void
dw_aperture_clear (DwAperture *aperture)
{
  for (int i = 0; aperture->psfs && i <= 2 * aperture->last; i++)
    clear_psf (aperture->psfs + i);
  for (int i = 0; aperture->off_axis && i < count_off_axis (aperture); i++)
    free_psf (aperture->off_axis[i]);
  g_free (aperture->psfs);
  g_free (aperture->off_axis);
  g_free (aperture->points);
}

int
dw_aperture_zone (DwFieldPoint place)
{
  const int column = (int) lroundf (ZONES_OUT * dw_clamp (place.x, -1, 1));
  const int row = (int) lroundf (ZONES_OUT * dw_clamp (place.y, -1, 1));

  /* Opposite zones have the same shape. */
  return ABS (row * ZONES_ACROSS + column);
}

const DwPsf *
dw_aperture_psf_in (const DwAperture *aperture, int zone, int index)
{
  DwPsf **slot = aperture->off_axis + zone * (2 * aperture->last + 1) + index;

  if (!g_atomic_pointer_get (slot))
    {
      const int row = (zone + ZONES_OUT) / ZONES_ACROSS,
                column = zone - row * ZONES_ACROSS;
      DwPsf *psf = g_new (DwPsf, 1);

      *psf = make_psf (aperture, index,
                       (DwFieldPoint){ (float) column / ZONES_OUT,
                                       (float) row / ZONES_OUT });
      g_clear_pointer (&psf->weights, g_free);
      if (!g_atomic_pointer_compare_and_exchange (slot, NULL, psf))
        free_psf (psf);
    }
  return g_atomic_pointer_get (slot);
}
