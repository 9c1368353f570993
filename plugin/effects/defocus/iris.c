#include "config.h"

#include "effects/defocus/iris.h"

/* An offset from the shape's centre. */
typedef struct
{
  float radius; /* of the shape whose rim passes through it */
  float slope;  /* cells that the rim moves for each unit of radius */
} Spot;

typedef struct
{
  DwIrisShape shape;
  int         reach;
  Spot       *spots; /* a square, 2 · reach + 1 on a side */
} Chart;

static double
rim_radius (DwIrisShape shape, double x, double y)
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

static Spot
chart_spot (DwIrisShape shape, int x, int y)
{
  const double step = 1e-3, here = rim_radius (shape, x, y);
  const double dx = rim_radius (shape, x + step, y) - here;
  const double dy = rim_radius (shape, x, y + step) - here;

  return (Spot){ here, step / sqrt (dx * dx + dy * dy) };
}

/* Three weights with the variance of a disc that is too small to draw. */
static float
tiny_weight (int offset, float radius)
{
  const float variance = dw_min (radius * radius / 4, 2.0f / 3);

  return offset == 0 ? 1.0f - variance : ABS (offset) == 1 ? variance / 2 : 0;
}

/* A square of weights that sum to 1. In front of the focus the shape is upside
 * down. */
static float *
draw_weights (const Chart *chart, float radius, int reach)
{
  const float widening = sqrtf (chart->shape.aspect);
  const int   sign = radius < 0.0f ? -1 : 1, side = 2 * chart->reach + 1;
  const Spot *center = chart->spots + chart->reach * side + chart->reach;

  /* A smooth rim adds blur of its own. */
  const float rim = sqrtf (dw_max (radius * radius - 1.0f / 3, 0.0f));
  double      sum = 0.0;
  const int   width = 2 * reach + 1, count = width * width;
  float      *weights = g_malloc0_n (count, sizeof *weights);

  for (int i = 0; i < count; i++)
    {
      const int  x = i % width - reach, y = i / width - reach;
      const Spot spot = center[sign * (y * side + x)];

      weights[i] = fabsf (radius) < 1.0f
                       ? tiny_weight (x, radius * widening) *
                             tiny_weight (y, radius / widening)
                       : dw_sat (0.5f + (rim - spot.radius) * spot.slope);
      sum += weights[i];
    }
  for (int i = 0; i < count; i++)
    weights[i] = (float) (weights[i] / sum);
  return weights;
}

/* Each stands for the middle of its radii, but for the one that is sharp. */
static float
stamp_radius (int index)
{
  const float place = index + 0.5f * ((index > 0) - (index < 0));
  const float n_fine = DW_FINE_STAMP_RADIUS * DW_FINE_STAMPS_PER_CELL;
  const float fine = dw_clamp (place, -n_fine, n_fine);

  return fine / DW_FINE_STAMPS_PER_CELL + (place - fine) / DW_STAMPS_PER_CELL;
}

static DwStamp
make_stamp (const DwIris *iris, const Chart *chart, float radius)
{
  const gboolean plain = fabsf (radius) < DW_PLAIN_STAMP_RADIUS;
  const int      reach = dw_iris_reach (iris, fabsf (radius)) - 1;
  const int      side = 2 * reach + 1;

  float  *weights = draw_weights (chart, radius, reach);
  DwStamp stamp = { reach, g_new0 (int, side + 1),
                    g_new (DwTap, side * (side + 1)), weights };
  int     count = 0;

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
              stamp.taps[count++] =
                  (DwTap){ (row - reach) * iris->stride + column - reach };
            }
          stamp.taps[count - 1].weights[column - tap_column] = weight - before;
          before = plain ? 0.0f : weight;
        }
      stamp.row_starts[row + 1] = count;
    }
  stamp.taps = g_renew (DwTap, stamp.taps, count);
  return stamp;
}

void
dw_iris_init (DwIris *iris, DwIrisShape shape, float max_radius, int width)
{
  iris->stretch = sqrtf (dw_max (shape.aspect, 1.0f / shape.aspect));
  iris->last = 0; /* which makes the next index count from the sharp stamp */
  iris->last = dw_iris_stamp_index (iris, max_radius) + 1;
  iris->stamps = g_new (DwStamp, 2 * iris->last + 1);

  const int        reach = dw_iris_reach (iris, max_radius + 1.0f);
  const int        side = 2 * reach + 1;
  g_autofree Spot *spots = g_new (Spot, side * side);
  const Chart      chart = { shape, reach, spots };

  iris->stride = width + 4 * reach;
  for (int i = 0; i < side * side; i++)
    spots[i] = chart_spot (shape, i % side - reach, i / side - reach);
  for (int index = -iris->last; index <= iris->last; index++)
    iris->stamps[iris->last + index] =
        make_stamp (iris, &chart, stamp_radius (index));
}

void
dw_iris_clear (DwIris *iris)
{
  for (int i = 0; iris->stamps && i <= 2 * iris->last; i++)
    {
      g_free (iris->stamps[i].row_starts);
      g_free (iris->stamps[i].taps);
      g_free (iris->stamps[i].weights);
    }
  g_free (iris->stamps);
}
