/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edges are held as structure tensors (Di Zenzo, "A note on the gradient of a
 * multi-image", 1986), which have a direction but no sign: a near thing may be
 * the brighter or the darker. */
#include "config.h"

#include "io/maps/edges.h"

#include "decode/probes.h"

#define SIDE DW_EDGE_CELLS
#define N_CELLS ((size_t) SIDE * SIDE)
#define PER_CELL (DW_EDGE_SAMPLES / SIDE)

/* In cells. Without the mean of so many, a busy half of the picture does not
 * match every map with a busy half. */
#define SURROUND 3

/* No level but a marker's is beyond this. */
#define MOST_LEVEL 1e20f

static float
level_of (float number)
{
  return isnan (number) ? 0.0f : dw_clamp (number, -MOST_LEVEL, MOST_LEVEL);
}

static float
typical_level (const DwPass *pass)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (float));

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const float level = fabsf (*dw_probe_pixel (pass, n));

      if (level > 0.0f && level < G_MAXUINT16)
        g_array_append_val (levels, level);
    }
  return dw_quantile (levels, 0.75f, 1.0f);
}

static int
place_of (int sample, double start, double length, int side)
{
  return (int) CLAMP (start + (sample + 0.5) * length / DW_EDGE_SAMPLES, 0,
                      side - 1);
}

/* Light and distance have no bound, so large numbers are compressed. */
static void
reduce (const DwPass *pass, DwVec3 *means)
{
  const DwBox frame = dw_pass_frame (pass);
  const float typical = typical_level (pass);
  const int   last = dw_pass_color_channels (pass) - 1;

  for (int y = 0; y < DW_EDGE_SAMPLES; y++)
    for (int x = 0; x < DW_EDGE_SAMPLES; x++)
      {
        const size_t row = place_of (y, frame.y, frame.height, pass->height);
        const float *pixel = dw_pass_pixel (
            pass, row * pass->width +
                      place_of (x, frame.x, frame.width, pass->width));
        const float alpha =
            pass->channels % 2 ? 1.0f : dw_sat (pixel[last + 1]);
        DwVec3 *mean = &means[y / PER_CELL * SIDE + x / PER_CELL];
        float   rgb[3];

        for (int c = 0; c < 3; c++)
          {
            const float level = level_of (pixel[MIN (c, last)]);

            rgb[c] = alpha * level / (fabsf (level) + typical);
          }
        *mean = dw_vec3_add (*mean, (DwVec3){ rgb[0], rgb[1], rgb[2] });
      }
}

static DwVec3
cell_at (const DwVec3 *cells, int x, int y)
{
  return cells[CLAMP (y, 0, SIDE - 1) * SIDE + CLAMP (x, 0, SIDE - 1)];
}

/* The strength, and the direction with its angle doubled. It grows with the
 * root of the contrast, so that no one edge decides. */
static DwVec3
tensor_at (const DwVec3 *means, int x, int y)
{
  const DwVec3 across =
      dw_vec3_sub (cell_at (means, x + 1, y), cell_at (means, x - 1, y));
  const DwVec3 down =
      dw_vec3_sub (cell_at (means, x, y + 1), cell_at (means, x, y - 1));
  const float xx = dw_vec3_dot (across, across), yy = dw_vec3_dot (down, down);

  return dw_vec3_scale (
      (DwVec3){ xx + yy, xx - yy, 2.0f * dw_vec3_dot (across, down) },
      powf (xx + yy + 1e-6f, -0.75f));
}

static DwVec3
mean_round (const DwVec3 *cells, int x, int y)
{
  DwVec3 sum = { 0 };

  for (int dy = -SURROUND; dy <= SURROUND; dy++)
    for (int dx = -SURROUND; dx <= SURROUND; dx++)
      sum = dw_vec3_add (sum, cell_at (cells, x + dx, y + dy));
  return dw_vec3_scale (sum, 1.0f / ((2 * SURROUND + 1) * (2 * SURROUND + 1)));
}

DwEdges *
dw_edges_new (const DwPass *pass, DwTurn turn)
{
  DwEdges           *edges = g_new0 (DwEdges, 1);
  g_autofree DwVec3 *work = g_new0 (DwVec3, N_CELLS);

  reduce (pass, work);
  dw_lay_put (&(DwLay){ turn, { 0, 0, SIDE, SIDE }, SIDE, SIDE }, work,
              edges->cells, sizeof *work);
  for (int i = 0; i < SIDE * SIDE; i++)
    work[i] = tensor_at (edges->cells, i % SIDE, i / SIDE);
  for (int i = 0; i < SIDE * SIDE; i++)
    edges->cells[i] =
        dw_vec3_sub (work[i], mean_round (work, i % SIDE, i / SIDE));
  return edges;
}

static double
product (const DwEdges *one, const DwEdges *other)
{
  double sum = 0.0;

  for (size_t i = 0; i < N_CELLS; i++)
    sum += dw_vec3_dot (one->cells[i], other->cells[i]);
  return sum;
}

double
dw_edges_agreement (const DwEdges *one, const DwEdges *other)
{
  return product (one, other) /
         sqrt (product (one, one) * product (other, other) + 1e-6);
}
