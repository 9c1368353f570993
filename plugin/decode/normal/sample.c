/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/normal/sample.h"

#include "core/scene/geometry.h"
#include "decode/normal/unpack.h"
#include "decode/probes.h"

/* Stratified sampling, so that a floor does not outvote the things on it: each
 * of CELLS³ cells of directions gives only so many probes. */
#define CELLS 7
#define PROBES_PER_CELL 32
#define N_CANDIDATES (2 * DW_N_PROBES)

/* The pass is smooth at a probe if its neighbours are within this cosine:
 * 14°. */
#define SMOOTH 0.97f

/* A bumped floor's normals are within this cosine of its axis: 32°. */
#define ROUGHLY_ALONG 0.85f

/* A slope is lost in quantisation if a step takes more pixels than this. */
#define MAX_TERRACE 4.0f

/* An average reaches over this share of the picture's longer side, and takes
 * pairs of pixels on opposite sides of the probe. */
#define REACH 0.3f
#define MAX_PAIRS 160
#define MIN_PAIRS 12

/* It ends once its standard error is this small, in radians: 0.3°. */
#define SETTLED 0.005f

/* How far a pixel may be off the probe's tangent plane, as a share of its
 * distance across the picture: alone, and if its opposite is as near. */
#define FLAT 0.01f
#define CURVED 0.1f

/* A shorter mean than this is of unrelated normals, and not of a bump map's. */
#define COHERENT 0.8f

/* Unless this share of the first so many pixels can be averaged, the depth is
 * noisy, and those that can are flukes. */
#define USABLE_SHARE 0.2f
#define N_SURVEYED 128

/* Most models are far off, which so many probes show as well as all. */
#define N_SCREENING 200

#define GOLDEN_ANGLE 2.3999632f

typedef struct
{
  int x, y;
} Offset;

static gboolean
read_normal (const DwNormalSource *source, size_t index, DwVec3 *normal)
{
  const DwVec3 v = dw_normal_unpack (source->pass, source->transfer,
                                     source->encoding, index);

  *normal = dw_vec3_normalize ((DwVec3){ source->flip[0] ? -v.x : v.x,
                                         source->flip[1] ? -v.y : v.y,
                                         source->flip[2] ? -v.z : v.z });
  return dw_vec3_length (v) > 0.5f;
}

static gboolean
is_smooth (const DwNormalSource *source, size_t index, DwVec3 normal)
{
  const size_t width = source->pass->width;
  const size_t around[] = { index - 1, index + 1, index - width,
                            index + width };
  DwVec3       next;

  for (size_t i = 0; i < G_N_ELEMENTS (around); i++)
    if (!read_normal (source, around[i], &next) ||
        dw_vec3_dot (next, normal) <= SMOOTH)
      return FALSE;
  return TRUE;
}

/* Gives the probe the place, depth and normal of the nth scattered pixel, if
 * that is solid and has neighbours all round. */
static gboolean
read_candidate (const DwScene *scene, const DwNormalSource *source, int n,
                DwSlopeProbe *probe, size_t *index)
{
  *index = dw_scattered_index (scene->width, scene->height, n);

  const int x = (int) (*index % scene->width);
  const int y = (int) (*index / scene->width);

  *probe = (DwSlopeProbe){ (float) x + 0.5f, (float) y + 0.5f,
                           scene->depth[*index], .trust = 1.0f };
  return x >= 1 && y >= 1 && x <= scene->width - 2 && y <= scene->height - 2 &&
         !dw_is_sky (probe->z) && read_normal (source, *index, &probe->stored);
}

static float
nearness_per_unit (const DwScene *scene, float z)
{
  return dw_scene_nearness_per_unit (scene, dw_scene_nearness (scene, z));
}

static gboolean
read_slopes (const DwScene *scene, DwSlopeProbe *probe)
{
  const float rate = nearness_per_unit (scene, probe->z);
  float       right, down;

  dw_depth_slopes (scene, (int) probe->x, (int) probe->y, &right, &down);
  probe->right = -right / (rate * scene->camera.pixel_aspect);
  probe->up = down / rate;

  const float slope = hypotf (probe->right, probe->up);

  return isfinite (slope) &&
         dw_scene_depth_step (scene, probe->z) <
             MAX_TERRACE * (slope + dw_scene_footprint (scene, probe->z));
}

static int
cell_of (DwVec3 normal)
{
  const float point[] = { 0.5f + 0.5f * normal.x, 0.5f + 0.5f * normal.y,
                          0.5f + 0.5f * normal.z };

  return dw_cube_cell (point, CELLS);
}

static void
count_floor (DwSlopeProbes *probes, DwVec3 normal, float cosine)
{
  probes->floor_share[0] += (float) (normal.y > cosine);
  probes->floor_share[1] += (float) (normal.z > cosine);
}

static DwSlopeProbes *
finish (DwSlopeProbes *probes, const DwScene *scene, int n_seen)
{
  int counts[CELLS * CELLS * CELLS] = { 0 };

  probes->width = scene->width;
  probes->height = scene->height;
  for (int i = 0; i < probes->count; i++)
    probes->variety += ++counts[cell_of (probes->probe[i].stored)] == 2;
  for (int i = 0; i < 2; i++)
    probes->floor_share[i] /= (float) MAX (n_seen, 1);
  return probes;
}

DwSlopeProbes *
dw_sample_smooth (const DwScene *scene, const DwNormalSource *source)
{
  DwSlopeProbes *probes = g_new0 (DwSlopeProbes, 1);
  int            counts[CELLS * CELLS * CELLS] = { 0 }, n_seen = 0;

  for (int n = 0; n < N_CANDIDATES && probes->count < DW_MAX_PROBES; n++)
    {
      DwSlopeProbe *probe = &probes->probe[probes->count];
      size_t        index;

      if (!read_candidate (scene, source, n, probe, &index) ||
          !is_smooth (source, index, probe->stored))
        continue;

      int *count = &counts[cell_of (probe->stored)];

      n_seen++;
      count_floor (probes, probe->stored, SMOOTH);
      if (*count < PROBES_PER_CELL && read_slopes (scene, probe))
        {
          probes->count++;
          ++*count;
        }
    }
  return finish (probes, scene, n_seen);
}

/* A spiral from the inside out, denser there for the sake of small things. */
static void
lay_out_pairs (const DwScene *scene, Offset pairs[MAX_PAIRS])
{
  const float reach = REACH * (float) MAX (scene->width, scene->height);

  for (int i = 0; i < MAX_PAIRS; i++)
    {
      const float along = (float) i / MAX_PAIRS;
      const float radius = 1.5f + reach * along * along;
      const float angle = GOLDEN_ANGLE * (float) i;

      pairs[i] = (Offset){ (int) lroundf (radius * cosf (angle)),
                           (int) lroundf (radius * sinf (angle)) };
    }
}

/* How far the pixel at (dx, dy) from the probe is off its tangent plane, in the
 * terms of FLAT. If that is within CURVED, `normal` is the pixel's. */
static float
read_tap (const DwScene *scene, const DwNormalSource *source,
          const DwSlopeProbe *probe, int dx, int dy, DwVec3 *normal)
{
  const int x = (int) probe->x + dx, y = (int) probe->y + dy;

  if (x < 0 || y < 0 || x >= scene->width || y >= scene->height)
    return INFINITY;

  const size_t index = dw_scene_index (scene, x, y);
  const float  z = scene->depth[index];
  const float  across = (float) dx * scene->camera.pixel_aspect;
  const float  rise =
      (dw_scene_nearness (scene, probe->z) - dw_scene_nearness (scene, z)) /
      nearness_per_unit (scene, probe->z);
  const float gap =
      fabsf (rise - probe->right * across + probe->up * (float) dy) -
      DW_JUMP_CODES * dw_scene_depth_step (scene, probe->z);
  const float bend = gap / (sqrtf (across * across + (float) (dy * dy)) *
                            dw_scene_footprint (scene, probe->z));

  return !dw_is_sky (z) && bend < CURVED && read_normal (source, index, normal)
             ? bend
             : INFINITY;
}

/* A joint bilateral filter, guided by the depth. Over a pair, the turn of a
 * curved surface cancels. Fails where the surface is too small. */
static gboolean
average_around (const DwScene *scene, const DwNormalSource *source,
                const Offset pairs[MAX_PAIRS], DwSlopeProbe *probe)
{
  DwVec3   sum = { 0 };
  float    squares = 0.0f;
  int      count = 0;
  gboolean is_settled = FALSE;

  /* Once so many in a row are off the surface, the spiral has left it. */
  for (int i = 0, missed = 0;
       i < MAX_PAIRS && missed < MIN_PAIRS && !is_settled; i++)
    {
      DwVec3      a = { 0 }, b = { 0 };
      const float bend_a =
          read_tap (scene, source, probe, pairs[i].x, pairs[i].y, &a);
      const float bend_b =
          read_tap (scene, source, probe, -pairs[i].x, -pairs[i].y, &b);
      const gboolean is_pair = dw_max (bend_a, bend_b) < CURVED;

      missed++;
      if (!is_pair && !(dw_min (bend_a, bend_b) < FLAT))
        continue;

      const DwVec3 mean =
          dw_vec3_scale (dw_vec3_add (a, b), is_pair ? 0.5f : 1.0f);
      const float n = (float) ++count;

      missed = 0;
      sum = dw_vec3_add (sum, mean);
      squares += dw_vec3_dot (mean, mean);
      is_settled =
          count >= 2 * MIN_PAIRS &&
          squares - dw_vec3_dot (sum, sum) / n < SETTLED * SETTLED * n * n;
    }
  /* Bumps may be wider than a small surface, and then do not cancel on it. */
  if (!is_settled)
    probe->trust = (float) (count * count) / (MAX_PAIRS * MAX_PAIRS);
  if (dw_vec3_length (sum) > COHERENT * (float) count)
    probe->stored = dw_vec3_normalize (sum);
  return count >= MIN_PAIRS;
}

DwSlopeProbes *
dw_sample_averaged (const DwScene *scene, const DwNormalSource *source)
{
  DwSlopeProbes *probes = g_new0 (DwSlopeProbes, 1);
  int    counts[CELLS * CELLS * CELLS] = { 0 }, n_seen = 0, n_usable = 0;
  Offset pairs[MAX_PAIRS];

  lay_out_pairs (scene, pairs);
  for (int n = 0; n < N_CANDIDATES && probes->count < DW_MAX_PROBES; n++)
    {
      DwSlopeProbe *probe = &probes->probe[probes->count];
      size_t        index;

      if (!read_candidate (scene, source, n, probe, &index))
        continue;

      int *count = &counts[cell_of (
          dw_normal_from_depth (scene, (int) probe->x, (int) probe->y))];

      n_seen++;
      count_floor (probes, probe->stored, ROUGHLY_ALONG);
      if (*count >= PROBES_PER_CELL && n_seen > N_SURVEYED)
        continue;

      const gboolean is_usable = read_slopes (scene, probe) &&
                                 average_around (scene, source, pairs, probe);

      n_usable += is_usable && n_seen <= N_SURVEYED;
      if (is_usable && *count < PROBES_PER_CELL)
        {
          probes->count++;
          ++*count;
        }
    }
  if ((float) n_usable < USABLE_SHARE * (float) MIN (n_seen, N_SURVEYED))
    probes->count = 0;
  return finish (probes, scene, n_seen);
}

DwSlopeProbes *
dw_sample_thin_out (const DwSlopeProbes *probes)
{
  if (probes->count < 2 * N_SCREENING)
    return NULL;

  DwSlopeProbes *few = g_memdup2 (probes, sizeof *probes);

  few->count = N_SCREENING;
  for (int i = 0; i < N_SCREENING; i++)
    few->probe[i] = probes->probe[i * probes->count / N_SCREENING];
  return few;
}
