/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edges are zero crossings (Marr and Hildreth, "Theory of Edge Detection",
 * 1980), taken along the way that the colour changes: unlike maxima of the
 * gradient, they fall on cracks and never leave a gap. An edge is strong if the
 * contrast lasts for some way to each side, which it does not in joints, small
 * letters or noise.
 *
 * Closed shapes are taken as they are. Then a median takes out the joints,
 * which would lead a longer border astray, and the rest are found. */
#include "config.h"

#include "effects/outline/marks/edges.h"

#include "core/vector.h"
#include "effects/outline/marks/borders.h"
#include "effects/outline/marks/contrast.h"
#include "effects/outline/marks/filters.h"

#define N_CHANNELS 3
#define RUN 32 /* pixels that are screened at once */

/* Pixels from an edge: where its blur has ended, and how far the paint lasts.
 */
#define NEAR 2.0f
#define SOFT_NEAR 3.0f
#define FAR 8.0f
#define N_SAMPLES 4 /* between the two */

/* Shares of the least contrast: for a weak edge, and for the change between
 * two neighbours at which one is looked for. */
#define WEAK 0.6f
#define SCREEN 0.15f

/* The share that is strong: of the outline of a shape, which has gaps and
 * hairlines if it is a letter; and of a border, which must not go round a word
 * that the median has blurred. */
#define SHAPE_SHARE 0.35f
#define GOOD_SHARE 0.7f

#define INNER 0.6f   /* of the near distance */
#define UNEVEN 0.25f /* of its contrast, between a side and its median */
#define LASTING 0.3f /* the share of its contrast that a strong edge keeps */

/* A shape must be solid, unlike a row of small letters: more lasts, and also
 * this many pixels to the left and right. */
#define SHAPE_LASTING 0.65f
#define SHAPE_SPREAD 1.5f

#define FLAT 0.005f     /* tones that differ less are the same */
#define NEXT_PIXEL 0.9f /* from a crack's middle, whichever way it lies */

/* How many times the changes beside an edge count against it. */
#define ROUGHNESS_COST 2.0f

/* A crossing is known to this many pixels if the crack has at least this share
 * of the edge's change. */
#define TOLERANCE 0.2f
#define CLEAR_CHANGE 0.3f

typedef struct
{
  const DwScene *scene;
  DwEdgeRules    rules;
  float          scale, near, far;
  float   spread; /* pixels to the left and right in turn, of the samples */
  float   lasting;
  gint16 *tones[N_CHANNELS], *blurred[N_CHANNELS];
} Edges;

static void
clear_edges (Edges *edges)
{
  for (int i = 0; i < N_CHANNELS; i++)
    {
      g_free (edges->tones[i]);
      g_free (edges->blurred[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Edges, clear_edges)

static void
encode_rows (int start, int end, gpointer data)
{
  const Edges   *edges = data;
  const DwColor *paint = dw_paint_of (edges->scene);
  gint16 *restrict red = edges->tones[0], *restrict green = edges->tones[1],
                   *restrict blue = edges->tones[2];
  const size_t last = dw_scene_index (edges->scene, 0, end);

  for (size_t i = dw_scene_index (edges->scene, 0, start); i < last; i++)
    {
      red[i] = (gint16) (DW_TONE_WHITE * dw_tone (paint[i].r));
      green[i] = (gint16) (DW_TONE_WHITE * dw_tone (paint[i].g));
      blue[i] = (gint16) (DW_TONE_WHITE * dw_tone (paint[i].b));
    }
}

DW_VECTORISED_RANGE (encode_rows)

static inline DwVec3
tones_at (gint16 *const *planes, size_t pixel)
{
  return dw_vec3_scale (
      (DwVec3){ planes[0][pixel], planes[1][pixel], planes[2][pixel] },
      1.0f / DW_TONE_WHITE);
}

static inline DwSwatch
swatch_at (const Edges *edges, size_t pixel)
{
  return (DwSwatch){ tones_at (edges->tones, pixel), pixel };
}

/* Finds the pixel at a distance from the crack's middle, or the nearest one in
 * the picture, and says which. */
static inline gboolean
find_pixel (const DwScene *scene, DwCrack crack, DwVec3 way, float distance,
            size_t *pixel)
{
  const float x = (float) crack.x + (crack.axis ? 0.5f : 1.0f) +
                  way.x * distance,
              y = (float) crack.y + (crack.axis ? 1.0f : 0.5f) +
                  way.y * distance;

  *pixel = dw_scene_clamped_index (scene, (int) x, (int) y);
  return x >= 0.0f && y >= 0.0f && x < (float) scene->width &&
         y < (float) scene->height;
}

/* Whether so much of an edge's contrast lasts. A joint or a letter soon gives
 * way to the paint of the other side again, and noise is rough on both sides.
 */
static gboolean
lasts (const Edges *edges, DwCrack crack, DwVec3 normal, const DwSwatch *sides,
       float least)
{
  const DwScene *scene = edges->scene;
  float          lasting = INFINITY, roughness[2] = { 0 };

  for (int i = N_SAMPLES; i > 0; i--)
    for (int side = 0; side < 2; side++)
      {
        const float distance =
            dw_mix (edges->near, edges->far, (float) i / N_SAMPLES);
        size_t pixel;

        const float aside = (i % 2 ? edges->spread : -edges->spread) / distance;
        const DwVec3 way = { normal.x - aside * normal.y,
                             normal.y + aside * normal.x };

        if (!find_pixel (scene, crack, way, side ? distance : -distance,
                         &pixel))
          return FALSE;

        const DwSwatch far = dw_swatch_at (scene, pixel);

        lasting = dw_min (lasting, dw_paint_contrast (scene, sides[!side], far,
                                                      DW_DEEP_SHADOW));
        if (lasting <= least)
          return FALSE;
        if (2 * i <= N_SAMPLES)
          roughness[side] = dw_max (
              roughness[side], dw_paint_contrast (scene, sides[side], far, 0));
      }
  return lasting - ROUGHNESS_COST * dw_min (roughness[0], roughness[1]) > least;
}

/* Whether a side is as the median has it, and so no blurred lettering. It may
 * be too narrow for that to hold further out. */
static gboolean
is_even (const Edges *edges, DwCrack crack, DwVec3 way, float contrast)
{
  for (int i = 0; i < 2; i++)
    {
      size_t pixel;

      find_pixel (edges->scene, crack, way,
                  i ? INNER * edges->near : edges->near, &pixel);
      if (dw_paint_contrast (edges->scene, swatch_at (edges, pixel),
                             dw_swatch_at (edges->scene, pixel),
                             0.0f) < UNEVEN * contrast)
        return TRUE;
    }
  return FALSE;
}

/* The change of the blurred tones along an axis, over both of the crack's
 * pixels. */
static inline DwVec3
gradient (const Edges *edges, DwCrack crack, int axis)
{
  DwVec3 sum = { 0 };

  for (int side = 0; side < 2; side++)
    {
      const DwCrack at = dw_crack_along (crack, side);

      sum = dw_vec3_add (
          sum, dw_vec3_sub (
                   tones_at (edges->blurred,
                             dw_scene_clamped_index (
                                 edges->scene, at.x + 1 - axis, at.y + axis)),
                   tones_at (edges->blurred,
                             dw_scene_clamped_index (
                                 edges->scene, at.x - 1 + axis, at.y - axis))));
    }
  return sum;
}

/* Nearly the Laplacian. */
static inline DwVec3
above_blur (const Edges *edges, size_t pixel)
{
  return dw_vec3_sub (tones_at (edges->tones, pixel),
                      tones_at (edges->blurred, pixel));
}

/* The Laplacian also comes to 0 where an edge's blur ends, in even paint. */
static gboolean
is_phantom (const Edges *edges, DwCrack crack, DwVec3 normal)
{
  size_t before, after;

  find_pixel (edges->scene, crack, normal, -NEXT_PIXEL, &before);
  find_pixel (edges->scene, crack, normal, NEXT_PIXEL, &after);
  return dw_vec3_length (dw_vec3_sub (tones_at (edges->tones, before),
                                      tones_at (edges->tones, after))) < FLAT;
}

/* The way in which the tones change most. Neighbouring cracks must agree about
 * a pixel that is just on the edge, so it leads towards white. */
static inline DwVec3
main_change (DwVec3 across, DwVec3 down)
{
  const int is_across = dw_vec3_dot (across, across) > dw_vec3_dot (down, down);
  const DwVec3 way = { dw_select (is_across, across.x, down.x),
                       dw_select (is_across, across.y, down.y),
                       dw_select (is_across, across.z, down.z) };

  return dw_vec3_scale (way,
                        dw_select (way.x + way.y + way.z < 0.0f, -1.0f, 1.0f));
}

static inline gboolean
crosses_zero (const Edges *edges, size_t first, size_t second, DwVec3 way)
{
  return (dw_vec3_dot (above_blur (edges, first), way) > 0.0f) !=
         (dw_vec3_dot (above_blur (edges, second), way) > 0.0f);
}

static DwBorder
judge (const Edges *edges, DwCrack crack)
{
  const DwScene *scene = edges->scene;
  const size_t   first = dw_crack_pixel (scene, crack, 0),
               second = dw_crack_pixel (scene, crack, 1);
  const DwVec3 across = gradient (edges, crack, 0),
               down = gradient (edges, crack, 1);
  const DwVec3 way = main_change (across, down);

  if (!crosses_zero (edges, first, second, way))
    return DW_BORDER_NONE;

  const DwVec3 normal = dw_vec3_normalize (
      (DwVec3){ dw_vec3_dot (across, way), dw_vec3_dot (down, way), 0.0f });
  const float least = edges->rules.least_contrast;
  DwSwatch    sides[2];

  for (int side = 0; side < 2; side++)
    {
      find_pixel (scene, crack, normal, side ? edges->near : -edges->near,
                  &sides[side].pixel);
      sides[side].tones = tones_at (edges->tones, sides[side].pixel);
    }

  if (is_phantom (edges, crack, normal))
    return DW_BORDER_NONE;

  const float contrast =
      dw_paint_contrast (scene, sides[0], sides[1], DW_DEEP_SHADOW);

  /* In a notch, both sides miss the paint that the crack itself parts. */
  if (contrast < WEAK * least &&
      dw_paint_contrast (scene, swatch_at (edges, first),
                         swatch_at (edges, second), DW_DEEP_SHADOW) < least)
    return DW_BORDER_NONE;
  return lasts (edges, crack, normal, sides,
                dw_max (least, edges->lasting * contrast)) &&
                 is_even (edges, crack, normal, contrast) &&
                 is_even (edges, crack, dw_vec3_scale (normal, -1.0f), contrast)
             ? DW_BORDER_STRONG
             : DW_BORDER_WEAK;
}

/* Flags the pixels of a row round which the blurred tones change at all. */
static void
screen_row (const Edges *edges, int y, guint8 *restrict flags)
{
  const DwScene *scene = edges->scene;
  const float    share = SCREEN * edges->rules.least_contrast / edges->scale;

  for (int i = 0; i < N_CHANNELS; i++)
    {
      const gint16 *plane = edges->blurred[i];
      const gint16 *above = &plane[dw_scene_clamped_index (scene, 0, y - 1)],
                   *row = &plane[dw_scene_index (scene, 0, y)],
                   *below = &plane[dw_scene_clamped_index (scene, 0, y + 1)];
      const int last = scene->width - 1;

      for (int x = 1; x < last; x++)
        flags[x] |=
            (float) (ABS (row[x + 1] - row[x - 1]) +
                     ABS (below[x] - above[x])) >
            2.0f * share * ((float) row[x] + DW_TONE_FLOOR * DW_TONE_WHITE);
      flags[0] = flags[last] = TRUE;
    }
}

static inline DwVec3
change_over (const Edges *edges, size_t pixel, ptrdiff_t pace)
{
  return dw_vec3_sub (tones_at (edges->blurred, pixel + pace),
                      tones_at (edges->blurred, pixel - pace));
}

/* Unflags the cracks that judge would refuse first, by a loop that vectorises.
 * Their pixels lie clear of the picture's border. */
static inline void
screen_crossings (const Edges *shared, size_t start, int axis,
                  guint8 *restrict flags)
{
  const Edges     edges = *shared;
  const ptrdiff_t width = edges.scene->width, next = axis ? width : 1;

  for (size_t x = 0; x < RUN; x++)
    {
      const size_t i = start + x;

      flags[x] &= crosses_zero (
          &edges, i, i + next,
          main_change (dw_vec3_add (change_over (&edges, i, 1),
                                    change_over (&edges, i + next, 1)),
                       dw_vec3_add (change_over (&edges, i, width),
                                    change_over (&edges, i + next, width))));
    }
}

static void
search_row (const DwCracks *cracks, int y, guint8 *borders, gconstpointer data)
{
  const Edges       *edges = data;
  const DwScene     *scene = edges->scene;
  const int          width = scene->width;
  g_autofree guint8 *both = g_new0 (guint8, 2 * (size_t) width);

  screen_row (edges, y, both);
  memcpy (both + width, both, width);
  for (int axis = 0; axis < 2; axis++)
    {
      guint8 *flags = axis ? both + width : both;

      for (int x = dw_skip_zeros (flags, 1, width);
           y > 0 && y + 2 < scene->height && x + RUN + 2 <= width;
           x = dw_skip_zeros (flags, x + RUN, width))
        screen_crossings (edges, dw_scene_index (scene, x, y), axis, flags + x);

      for (int x = dw_skip_zeros (flags, 0, width); x < width;
           x = dw_skip_zeros (flags, x + 1, width))
        if (dw_crack_exists (scene, (DwCrack){ x, y, axis }))
          borders[2 * x + axis] = judge (edges, (DwCrack){ x, y, axis });
    }
}

DW_VECTORISED (static, find_row, search_row,
               (const DwCracks *cracks, int y, guint8 *borders,
                gconstpointer data),
               (cracks, y, borders, data))

static gboolean
filter (const Edges *edges, DwFilter kind, int radius, DwJob *job,
        GError **error)
{
  const DwPlaneSize size = { edges->scene->width, edges->scene->height };

  for (int i = 0; i < N_CHANNELS; i++)
    if (!dw_plane_filter (size, edges->tones[i], edges->blurred[i], kind,
                          radius, job, error))
      return FALSE;
  return TRUE;
}

/* The same in place. */
static gboolean
prefilter (Edges *edges, DwFilter kind, int radius, DwJob *job, GError **error)
{
  if (!filter (edges, kind, radius, job, error))
    return FALSE;

  for (int i = 0; i < N_CHANNELS; i++)
    {
      gint16 *filtered = edges->blurred[i];

      edges->blurred[i] = edges->tones[i];
      edges->tones[i] = filtered;
    }
  return TRUE;
}

gboolean
dw_paint_edges_mark (const DwCracks *cracks, DwEdgeRules rules,
                     DwCracks *marked, DwJob *job, GError **error)
{
  const DwScene       *scene = cracks->scene;
  g_auto (Edges)       edges = { scene,
                                 rules,
                                 dw_marks_scale (scene),
                                 NEAR * sqrtf (dw_marks_scale (scene)),
                                 rules.least_width,
                                 SHAPE_SPREAD * dw_marks_scale (scene),
                                 SHAPE_LASTING };
  const DwPlaneSize    size = { scene->width, scene->height };
  const int            radius = 2 * (int) (edges.scale + 0.5f);
  const DwBorderSource shapes = { find_row,         &edges,      rules.kind,
                                  rules.least_size, SHAPE_SHARE, TRUE },
                       borders = { find_row, &edges, rules.kind,
                                   rules.least_size, GOOD_SHARE };

  for (int i = 0; i < N_CHANNELS; i++)
    {
      edges.tones[i] = dw_plane_new (size, error);
      edges.blurred[i] = edges.tones[i] ? dw_plane_new (size, error) : NULL;
      if (!edges.blurred[i])
        return FALSE;
    }
  if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, encode_rows_fast,
                        &edges, error) ||
      !filter (&edges, DW_FILTER_BINOMIAL, 2, job, error) ||
      !dw_borders_mark (cracks, &shapes, marked, job, error) ||
      !prefilter (&edges, DW_FILTER_MEDIAN, radius, job, error))
    return FALSE;

  /* Unlike an albedo, a photograph is noisy and its edges are soft. */
  edges.far = FAR * edges.scale;
  edges.spread = 0.0f;
  edges.lasting = LASTING;
  edges.near = scene->albedo ? edges.near : SOFT_NEAR * edges.scale;
  return (scene->albedo ||
          prefilter (&edges, DW_FILTER_BINOMIAL, 2, job, error)) &&
         filter (&edges, DW_FILTER_BINOMIAL, scene->albedo ? 2 : 4, job,
                 error) &&
         dw_borders_mark (cracks, &borders, marked, job, error);
}

/* Where the light is half way between that of the two sides. */
DwCrossing
dw_locate_paint_edge (const DwCracks *cracks, DwCrack crack, gconstpointer data)
{
  const DwScene *scene = cracks->scene;
  DwVec3         lights[4];

  for (int i = 0; i < 4; i++)
    {
      const DwCrack at = dw_crack_along (crack, i - 1);
      const DwColor color =
          dw_paint_of (scene)[dw_scene_clamped_index (scene, at.x, at.y)];

      lights[i] = (DwVec3){ color.r, color.g, color.b };
    }

  const DwVec3 way = dw_vec3_sub (lights[3], lights[0]);
  const float  whole = dw_vec3_dot (way, way),
              before = dw_vec3_dot (dw_vec3_sub (lights[1], lights[0]), way),
              own = dw_vec3_dot (dw_vec3_sub (lights[2], lights[1]), way);

  if (!(own > CLEAR_CHANGE * whole && own < whole))
    return (DwCrossing){ 0.5f, 0.5f };
  return (DwCrossing){ dw_clamp ((0.5f * whole - before) / own, -0.5f, 1.5f),
                       TOLERANCE };
}
