#include "config.h"

#include "effects/lighting/patch.h"

#include <string.h>

#include "core/error.h"

/* Each pass reaches two pixels, and the evening out its two gaps. The repair of
 * edges reaches three, toon bands one more, and the outermost pixels do not
 * know their neighbours. */
#define PASSES 2
#define SHORT_GAP 3
#define LONG_GAP 5
#define MARGIN (2 * PASSES + SHORT_GAP + LONG_GAP + 5)

/* A bump of twice this height is no mottle, and is kept whole. */
#define MOTTLE 0.04f

#define CHUNK 256

/* Cosines between which neighbours go from two surfaces to one. */
#define CREASE 0.8f
#define SMOOTH 0.95f

/* The cosine above which a link passes CURVED. */
#define FLAT 0.9995f

/* Pixel widths off each other's plane at which neighbours are apart. */
#define APART 2.0f

#define WHOLE 255.0f
#define CURVED 245.0f
#define WEAK 128

static inline guint8
link_to (const DwScene *scene, int x, int y, int dx, int dy)
{
  const size_t here = dw_scene_index (scene, x, y);
  const size_t next = dw_scene_index (scene, x + dx, y + dy);
  const float  z = scene->depth[here], next_z = scene->depth[next];

  if (dw_is_sky (z) || dw_is_sky (next_z))
    return z == next_z ? WHOLE : 0;

  const DwVec3 a = scene->normal[here], b = scene->normal[next];
  const DwVec3 gap =
      dw_vec3_sub (dw_scene_point (scene, x + dx + 0.5f, y + dy + 0.5f, next_z),
                   dw_scene_point (scene, x + 0.5f, y + 0.5f, z));
  const float off = 0.5f * fabsf (dw_vec3_dot (gap, dw_vec3_add (a, b)));
  const float allowed =
      APART * dw_scene_footprint (scene, z) + dw_scene_depth_step (scene, z);

  const float cosine = dw_vec3_dot (a, b);

  return (guint8) (dw_sat (2.0f - 2.0f * off / allowed) *
                   (CURVED * dw_sat ((cosine - CREASE) *
                                     (1.0f / (SMOOTH - CREASE))) +
                    (WHOLE - CURVED) *
                        dw_sat ((cosine - FLAT) * (1.0f / (1.0f - FLAT)))));
}

static void
link_rows (int start, int end, gpointer data)
{
  const DwPatch      *patch = data;
  const GeglRectangle area = patch->area;
  const DwScene       scene = *patch->scene; /* bytes may alias the original */

  for (int row = start; row < end; row++)
    {
      guint8 *right = patch->right + (size_t) row * area.width;
      guint8 *down = patch->down + (size_t) row * area.width;

      for (int i = 0; i < area.width; i++)
        {
          right[i] = i + 1 < area.width
                         ? link_to (&scene, area.x + i, area.y + row, 1, 0)
                         : 0;
          down[i] = row + 1 < area.height
                        ? link_to (&scene, area.x + i, area.y + row, 0, 1)
                        : 0;
        }
    }
}

static size_t
size_of (const DwPatch *patch)
{
  return (size_t) patch->area.width * patch->area.height;
}

float *
dw_patch_new_values (const DwPatch *patch, GError **error)
{
  return dw_alloc (size_of (patch), sizeof (float), error);
}

gboolean
dw_patch_init (DwPatch *patch, const DwScene *scene,
               const GeglRectangle *region, DwJob *job, GError **error)
{
  *patch = (DwPatch){ scene };
  gegl_rectangle_intersect (
      &patch->area, GEGL_RECTANGLE (0, 0, scene->width, scene->height),
      GEGL_RECTANGLE (region->x - MARGIN, region->y - MARGIN,
                      region->width + 2 * MARGIN, region->height + 2 * MARGIN));

  patch->right = dw_alloc (size_of (patch), 2, error);
  if (!patch->right)
    return FALSE;

  patch->down = patch->right + size_of (patch);
  patch->scratch = dw_patch_new_values (patch, error);
  return patch->scratch &&
         dw_parallel_for (job, patch->area.height, DW_BAND_ROWS, link_rows,
                          patch, error);
}

void
dw_patch_clear (DwPatch *patch)
{
  g_free (patch->right);
  g_free (patch->scratch);
}

gboolean
dw_patch_is_border (const DwPatch *patch, int x, int y)
{
  const size_t i = dw_patch_index (patch, x, y);

  return x == patch->area.x || y == patch->area.y || patch->right[i] < WEAK ||
         patch->down[i] < WEAK || patch->right[i - 1] < WEAK ||
         patch->down[i - patch->area.width] < WEAK;
}

typedef struct
{
  const DwPatch *patch;
  const guint8  *links;
  ptrdiff_t      stride;
  const float   *from;
  float         *to;
  int            gap;
} Pass;

/* Weights of ½, 1, 1, 1, ½ take each of four phases equally. A neighbour counts
 * as far as the links on the way to it hold. */
static inline float
average (const float *values, const guint8 *links, const ptrdiff_t at[4],
         float first_link, float second_link)
{
  const float back = first_link * (1.0f / WHOLE);
  const float far_back = back * second_link * (0.5f / WHOLE);
  const float on = links[0] * (1.0f / WHOLE);
  const float far_on = on * links[at[2]] * (0.5f / WHOLE);

  return (values[0] + far_back * values[at[0]] + back * values[at[1]] +
          on * values[at[2]] + far_on * values[at[3]]) /
         (1.0f + far_back + back + on + far_on);
}

/* For the pixels whose window leaves the array. Links are 0 at the patch's
 * last row and column, so no other window needs care. */
static float
average_at_end (const Pass *pass, ptrdiff_t i)
{
  const ptrdiff_t stride = pass->stride;
  const ptrdiff_t size = (ptrdiff_t) size_of (pass->patch);
  ptrdiff_t       at[4] = { -2 * stride, -stride, stride, 2 * stride };

  for (int n = 0; n < 4; n++)
    if (i + at[n] < 0 || i + at[n] >= size)
      at[n] = 0;
  return average (pass->from + i, pass->links + i, at,
                  at[1] ? pass->links[i + at[1]] : 0,
                  at[0] ? pass->links[i + at[0]] : 0);
}

static void
filter_rows (int start, int end, gpointer data)
{
  const Pass     *pass = data;
  const ptrdiff_t stride = pass->stride, width = pass->patch->area.width;
  const ptrdiff_t at[4] = { -2 * stride, -stride, stride, 2 * stride };
  const ptrdiff_t last = end * width;
  const ptrdiff_t inner_last =
      MIN (last, (ptrdiff_t) size_of (pass->patch) - 2 * stride);
  const guint8 *restrict links = pass->links;
  const float *restrict from = pass->from;
  float *restrict to = pass->to;
  ptrdiff_t i = start * width;

  for (; i < MIN (last, 2 * stride); i++)
    to[i] = average_at_end (pass, i);
  for (; i < inner_last; i++)
    to[i] =
        average (from + i, links + i, at, links[i + at[1]], links[i + at[0]]);
  for (; i < last; i++)
    to[i] = average_at_end (pass, i);
}

/* Where a flat surface runs on to both sides, lowers bumps and keeps slopes. */
static void
even_out_rows (int start, int end, gpointer data)
{
  const Pass     *pass = data;
  const ptrdiff_t width = pass->patch->area.width;
  const ptrdiff_t reach = pass->gap * pass->stride;
  const ptrdiff_t last =
      MIN (end * width, (ptrdiff_t) size_of (pass->patch) - reach);

  memcpy (pass->to + start * width, pass->from + start * width,
          (end - start) * width * sizeof (float));
  for (ptrdiff_t first = MAX (start * width, reach); first < last;
       first += CHUNK)
    {
      const int count = (int) MIN (CHUNK, last - first);
      const float *restrict from = pass->from + first;
      float *restrict to = pass->to + first;
      guint8 weakest[CHUNK];

      memset (weakest, G_MAXUINT8, sizeof weakest);
      for (ptrdiff_t way = -reach; way < reach; way += pass->stride)
        for (int i = 0; i < count; i++)
          weakest[i] = MIN (weakest[i], pass->links[first + way + i]);
      for (int i = 0; i < count; i++)
        {
          const float bump =
              from[i] - 0.5f * (from[i - reach] + from[i + reach]);

          to[i] =
              from[i] - 0.6f * bump *
                            dw_sat ((weakest[i] - CURVED) / (WHOLE - CURVED)) *
                            dw_sat (2.0f - fabsf (bump) / MOTTLE);
        }
    }
}

gboolean
dw_patch_filter (const DwPatch *patch, float *values, DwJob *job,
                 GError **error)
{
  Pass passes[] = {
    { patch, patch->right, 1, values, patch->scratch },
    { patch, patch->down, patch->area.width, patch->scratch, values },
  };

  for (int n = 0; n < 2 * PASSES; n++)
    if (!dw_parallel_for (job, patch->area.height, DW_BAND_ROWS, filter_rows,
                          &passes[n % 2], error))
      return FALSE;
  return TRUE;
}

gboolean
dw_patch_even_out (const DwPatch *patch, float *values, DwJob *job,
                   GError **error)
{
  const int width = patch->area.width;
  Pass      passes[] = {
         { patch, patch->right, 1, values, patch->scratch, SHORT_GAP },
         { patch, patch->down, width, patch->scratch, values, SHORT_GAP },
         { patch, patch->right, 1, values, patch->scratch, LONG_GAP },
         { patch, patch->down, width, patch->scratch, values, LONG_GAP },
  };

  for (size_t n = 0; n < G_N_ELEMENTS (passes); n++)
    if (!dw_parallel_for (job, patch->area.height, DW_BAND_ROWS, even_out_rows,
                          &passes[n], error))
      return FALSE;
  return TRUE;
}
