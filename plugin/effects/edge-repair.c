/* Finds the two surfaces at a step, takes each one's colour from pixels clear
 * of the edge, and places the pixel's colour between the two. */
#include "config.h"

#include "effects/edge-repair.h"

/* The least step, as a share of the depth (or of an orthographic view's
 * height), and in quantisation steps. */
#define MIN_STEP 0.01f
#define MIN_CODES 2.5f

/* Beyond every depth, and safe to add. */
#define FINITE_SKY 1e18f

/* Colours nearer together than this, for their brightness, tell nothing. */
#define COLOR_NOISE 0.02f

#define MIN_SHARE 0.002f
#define RUN 32

/* A set of pixels in the 7×7 window round the pixel, a byte to a row. */
typedef guint64 Mask;

#define REACH 3
#define CENTRE (REACH * 8 + REACH)
#define INNER_5X5 G_GUINT64_CONSTANT (0x3e3e3e3e3e00)

/* Premultiplied RGBA. */
typedef float Light __attribute__ ((vector_size (16)));

typedef struct
{
  float  depth;
  size_t index;
  Mask   pixels;
  Mask   clear; /* those that have no other surface beside them */
  Light  light;
  float  variance; /* of its light */
} Side;

static inline float
dot (Light a, Light b)
{
  const Light product = a * b;

  return product[0] + product[1] + product[2] + product[3];
}

static inline Light
light_at (const DwScene *scene, int x, int y, int bit)
{
  const DwColor c = scene->color[dw_scene_clamped_index (
      scene, x + (bit & 7) - REACH, y + (bit >> 3) - REACH)];

  return (Light){ c.r, c.g, c.b, 1.0f } * c.a;
}

static inline float
depth_at (const DwScene *scene, int x, int y)
{
  return scene->depth[dw_scene_clamped_index (scene, x, y)];
}

static DwDepthStep
least_step (const DwScene *scene)
{
  const DwDepthStep code = scene->depth_step;
  DwDepthStep       least = { MIN_CODES * code.a, MIN_CODES * code.b,
                              MIN_CODES * code.c };

  if (scene->camera.projection == DW_PERSPECTIVE)
    least.b += MIN_STEP;
  else
    least.a += MIN_STEP * (float) scene->height / scene->camera.pixels_per_unit;
  return least;
}

static inline float
step_at (DwDepthStep step, float z)
{
  return step.a + z * (step.b + z * step.c);
}

/* Whether the depth strays from a straight slope in any direction. */
static inline int
bends (const float *above, const float *row, const float *below, int left,
       int x, int right, DwDepthStep least)
{
  const float z = dw_min (row[x], FINITE_SKY);
  const float across = dw_min (row[left] + row[right], 4 * FINITE_SKY);
  const float down = above[x] + below[x];
  const float falling = above[left] + below[right];
  const float rising = below[left] + above[right];
  const float most = dw_max (dw_max (across, down), dw_max (falling, rising));
  const float nearest =
      dw_min (dw_min (dw_min (dw_min (row[left], row[right]),
                              dw_min (above[x], below[x])),
                      dw_min (dw_min (above[left], below[right]),
                              dw_min (below[left], above[right]))),
              z);
  const float fewest = dw_min (dw_min (across, down), dw_min (falling, rising));

  return (nearest < FINITE_SKY) &
         (dw_max (most - 2 * z, 2 * z - fewest) > step_at (least, nearest));
}

int
dw_edge_next (const DwScene *scene, int x, int y, int end)
{
  if (!scene->color || !scene->depth)
    return end;

  const DwDepthStep least = least_step (scene);
  const int         last = scene->width - 1;
  const float *above = scene->depth + dw_scene_clamped_index (scene, 0, y - 1);
  const float *row = scene->depth + dw_scene_index (scene, 0, y);
  const float *below = scene->depth + dw_scene_clamped_index (scene, 0, y + 1);

  while (x < end)
    {
      int found[RUN], any = 0;

      if (bends (above, row, below, MAX (x - 1, 0), x, MIN (x + 1, last),
                 least))
        return x;
      if (++x + RUN > last)
        continue;

      for (int i = 0; i < RUN; i++)
        any |= found[i] =
            bends (above, row, below, x + i - 1, x + i, x + i + 1, least);
      for (int i = 0; any && i < RUN; i++)
        if (found[i])
          return MIN (x + i, end);
      x += RUN;
    }
  return end;
}

/* From 0 for equal depths to 1 against the sky. */
static inline float
contrast (float a, float b)
{
  return dw_is_sky (a) || dw_is_sky (b) ? (float) (a != b)
                                        : fabsf (a - b) / (a + b);
}

/* A slope, however steep, goes on at one end or the other. */
static gboolean
is_slope (const DwScene *scene, int x, int y, int dx, int dy)
{
  float nearness[4];

  for (int i = 0; i < 4; i++)
    nearness[i] = dw_scene_nearness (
        scene, depth_at (scene, x + (i - 1) * dx, y + (i - 1) * dy));

  const float change = nearness[2] - nearness[1];
  const float before = (nearness[1] - nearness[0]) / change;
  const float after = (nearness[3] - nearness[2]) / change;

  return (before > 0.5f && before < 2.0f) || (after > 0.5f && after < 2.0f);
}

/* The neighbour across the greatest step. */
static gboolean
find_other_side (const DwScene *scene, int x, int y, Side *other)
{
  const DwDepthStep least = least_step (scene);
  const float       here = depth_at (scene, x, y);
  float             best = 0.0f;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        const size_t index = dw_scene_clamped_index (scene, x + dx, y + dy);
        const float  there = scene->depth[index];

        if (!(fabsf (there - here) > step_at (least, dw_min (here, there))))
          continue;

        const float score = contrast (here, there) * (dx && dy ? 0.4f : 1.0f);

        if (score > best && (dw_is_sky (here) || dw_is_sky (there) ||
                             !is_slope (scene, x, y, dx, dy)))
          {
            best = score;
            *other = (Side){ there, index };
          }
      }
  return best > 0.0f;
}

/* A pixel of a third surface joins neither side. */
static void
sort_window (const DwScene *scene, int x, int y, Side *near, Side *far)
{
  const float slack = 0.45f * contrast (near->depth, far->depth);
  const float ratio = (1.0f + slack) / (1.0f - slack);
  const float near_low = near->depth / ratio, near_high = near->depth * ratio;
  const float far_low = far->depth / ratio, far_high = far->depth * ratio;

  for (int row = 0; row <= 2 * REACH; row++)
    for (int column = 0; column <= 2 * REACH; column++)
      {
        const float z = depth_at (scene, x + column - REACH, y + row - REACH);
        const int   bit = row * 8 + column;

        near->pixels |= (Mask) ((z >= near_low) & (z <= near_high)) << bit;
        far->pixels |= (Mask) ((z >= far_low) & (z <= far_high)) << bit;
      }
}

/* The weighted mean of a side's clear pixels, or else of all of them. */
static void
measure_side (const DwScene *scene, int x, int y, Side *side)
{
  const Mask all = side->pixels;
  const Mask in_row = all & all << 1 & all >> 1;
  const Mask deep = in_row & in_row << 8 & in_row >> 8;
  Light      sum = { 0 };
  float      squares = 0.0f, total = 0.0f;

  side->clear = in_row & all << 8 & all >> 8 & INNER_5X5;
  for (Mask left = side->clear ? side->clear : all & INNER_5X5; left;
       left &= left - 1)
    {
      const int   bit = __builtin_ctzll (left);
      const int   dx = (bit & 7) - REACH, dy = (bit >> 3) - REACH;
      const float spread = (float) MAX (dx * dx + dy * dy, 1);
      const float weight = (deep >> bit & 1 ? 8.0f : 1.0f) / (spread * spread);
      const Light light = light_at (scene, x, y, bit);

      sum += light * weight;
      squares += dot (light, light) * weight;
      total += weight;
    }
  side->light = sum / total;
  side->variance =
      dw_max (squares / total - dot (side->light, side->light), 0.0f);
}

/* Every pixel of a wire or a slit is mixed. But it covers as much of the window
 * as it has depth samples there, so it owns all that differs from its ground.
 */
static void
unmix_thin_side (const DwScene *scene, int x, int y, Side *thin,
                 const Side *wide)
{
  const Mask  own = thin->pixels & INNER_5X5;
  const Light seen = thin->light - wide->light;
  Light       excess = { 0 };

  for (Mask left = (own | (wide->pixels & ~wide->clear)) & INNER_5X5; left;
       left &= left - 1)
    excess += light_at (scene, x, y, __builtin_ctzll (left)) - wide->light;

  float gain = dw_clamp (dot (excess, seen) / dot (seen, seen) /
                             (float) __builtin_popcountll (own),
                         1.0f, 4.0f);

  for (int c = 0; c < 4; c++)
    if (seen[c] < 0.0f)
      gain = dw_min (gain, wide->light[c] / -seen[c]);
  if (seen[3] > 0.0f)
    gain = dw_min (gain, (1.0f - wide->light[3]) / seen[3]);

  thin->light = wide->light + seen * dw_max (gain, 1.0f);
  thin->variance = wide->variance;
}

/* The share of the pixel that its own surface covers, from the run of the edge
 * in the depth alone. */
static float
share_by_shape (const Side *own, const Side *other)
{
  static const int binomial[] = { 0, 1, 4, 6, 4, 1, 0 };
  int              rest = 0;

  if (!own->clear)
    return 1.0f;

  for (Mask left = other->pixels & INNER_5X5; left; left &= left - 1)
    rest += binomial[__builtin_ctzll (left) & 7] *
            binomial[__builtin_ctzll (left) >> 3];

  /* Of 256, an edge along the pixel's side leaves 80, and through it 128. */
  return dw_clamp (0.5f + (float) (128 - rest) / 96.0f, 0.5f, 1.0f);
}

/* Trusts the colours as far as the sides differ by more than their texture. */
static float
share_by_color (Light pixel, const Side *own, const Side *other)
{
  const Light axis = own->light - other->light, offset = pixel - other->light;
  const float guess = share_by_shape (own, other);
  const Light sum = (own->light + other->light) * (Light){ 1, 1, 1, 0 };
  const float length = dot (axis, axis);
  const float noise = COLOR_NOISE * COLOR_NOISE * dot (sum, sum) + 1e-7f;

  if (length < 1e-12f)
    return guess;

  const float share = dot (offset, axis) / length;
  const Light stray = offset - axis * share;
  const float doubt =
      (noise + 4.0f * (dw_mix (other->variance, own->variance, dw_sat (share)) +
                       dot (stray, stray))) /
      length;

  return dw_mix (dw_sat (share), guess, 1.0f - 1.0f / (1.0f + doubt * doubt));
}

/* Moves two values, as little as may be and within their bounds, so that their
 * weighted sum is `sum`. */
static void
reconcile (float sum, float weight_a, float weight_b, float high, float *a,
           float *b)
{
  const float squares = weight_a * weight_a + weight_b * weight_b;
  const float low = dw_min (sum / (weight_a + weight_b), 0.0f);

  if (squares < 1e-12f)
    return;

  const float miss = (sum - *a * weight_a - *b * weight_b) / squares;

  *a = dw_clamp (*a + miss * weight_a, low, high);
  *b = dw_clamp (*b + miss * weight_b, low, high);
  if (weight_a > 1e-4f)
    *a = dw_clamp ((sum - *b * weight_b) / weight_a, low, high);
  if (weight_b > 1e-4f)
    *b = dw_clamp ((sum - *a * weight_a) / weight_b, low, high);
}

static DwColor
straight (Light light)
{
  const float scale = light[3] > 1e-6f ? 1.0f / light[3] : 0.0f;

  return (DwColor){ light[0] * scale, light[1] * scale, light[2] * scale,
                    light[3] };
}

static void
match_pixel (Light pixel, DwEdgeSplit *split)
{
  DwColor    *near = &split->near_color, *far = &split->far_color;
  const float share = split->near_share;

  reconcile (pixel[3], share, 1.0f - share, 1.0f, &near->a, &far->a);

  const float on_near = share * near->a, on_far = (1.0f - share) * far->a;

  reconcile (pixel[0], on_near, on_far, FLT_MAX, &near->r, &far->r);
  reconcile (pixel[1], on_near, on_far, FLT_MAX, &near->g, &far->g);
  reconcile (pixel[2], on_near, on_far, FLT_MAX, &near->b, &far->b);
}

gboolean
dw_edge_split (const DwScene *scene, int x, int y, DwEdgeSplit *split)
{
  Side other = { 0 };

  if (!scene->color || !scene->depth || !find_other_side (scene, x, y, &other))
    return FALSE;

  Side  own = { depth_at (scene, x, y), dw_scene_index (scene, x, y) };
  Side *near = own.depth < other.depth ? &own : &other;
  Side *far = near == &own ? &other : &own;

  sort_window (scene, x, y, near, far);
  measure_side (scene, x, y, near);
  measure_side (scene, x, y, far);
  if (!own.clear && other.clear)
    unmix_thin_side (scene, x, y, &own, &other);
  if (own.clear && !other.clear)
    unmix_thin_side (scene, x, y, &other, &own);

  const Light pixel = light_at (scene, x, y, CENTRE);
  const float share = share_by_color (pixel, &own, &other);

  if (!(share < 1.0f - MIN_SHARE))
    return FALSE;

  *split = (DwEdgeSplit){ near == &own ? share : 1.0f - share,
                          near->depth,
                          far->depth,
                          straight (near->light),
                          straight (far->light),
                          near->index,
                          far->index };
  match_pixel (pixel, split);
  return TRUE;
}
