/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A scene at another size. Downsampling takes a box filter for colour, and the
 * nearest pixel for data, which must not mix two surfaces. */
#include "config.h"

#include "core/scene/scene.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/scene/enlarge.h"
#include "core/scene/geometry.h"
#include "core/scene/laying.h"
#include "core/scene/planes.h"
#include "core/vector.h"

/* Bytes for each pixel that any effect needs besides the scene: its layer. */
#define LEAST_WORKING_SPACE sizeof (DwColor)

#define NEARLY_OPAQUE 0.99999f

#define COARSE_SIDE 1280.0   /* pixels */
#define LEAST_COARSENING 1.2 /* a smaller factor would only blur */

typedef struct
{
  const DwScene *from;
  DwScene       *to;
  double         pace_x, pace_y; /* source pixels to a pixel of the copy */
} Scaling;

/* The source pixels under one of the copy's, along an axis. */
typedef struct
{
  int   first, last;
  float first_weight, last_weight, weight; /* they sum to 1 */
} Span;

static Span
span_at (int place, double pace, int size)
{
  const double from = place * pace, to = MIN (from + pace, size);
  const int    first = (int) from, last = MAX ((int) ceil (to) - 1, first);

  return (
      Span){ first, last, (float) ((MIN (first + 1, to) - from) / (to - from)),
             (float) ((to - last) / (to - from)), (float) (1.0 / (to - from)) };
}

static inline float
weight_at (const Span *span, int place)
{
  if (place == span->first)
    return span->first_weight;
  return place == span->last ? span->last_weight : span->weight;
}

static DwColor
average_color (const DwScene *from, const DwColor *colors, const Span *columns,
               const Span *rows)
{
  DwQuad sum = { 0 };
  float  alpha = 0.0f;

  for (int row = rows->first; row <= rows->last; row++)
    for (int column = columns->first; column <= columns->last; column++)
      {
        const DwColor *color = &colors[dw_scene_index (from, column, row)];
        const float    weight =
            weight_at (rows, row) * weight_at (columns, column) * color->a;

        sum += dw_quad_load (color) * weight;
        alpha += weight;
      }
  if (alpha <= 0.0f)
    return (DwColor){ 0 };

  sum /= alpha;

  /* The weights' rounding must not make an opaque picture less so. */
  return (DwColor){ sum[0], sum[1], sum[2],
                    alpha > NEARLY_OPAQUE ? 1.0f : alpha };
}

static float
average_share (const DwScene *from, const float *shares, const Span *columns,
               const Span *rows)
{
  float sum = 0.0f;

  for (int row = rows->first; row <= rows->last; row++)
    for (int column = columns->first; column <= columns->last; column++)
      sum += weight_at (rows, row) * weight_at (columns, column) *
             shares[dw_scene_index (from, column, row)];
  return dw_sat (sum);
}

/* The depths are those of the most evenly mixed pixel that it covers. */
static DwBorderPixel
average_border (const Scaling *scaling, int x, int y)
{
  const DwScene *from = scaling->from;
  const int      left = (int) (x * scaling->pace_x + 0.5),
            top = (int) (y * scaling->pace_y + 0.5);
  const int right = MIN ((int) ((x + 1) * scaling->pace_x + 0.5), from->width);
  const int bottom =
      MIN ((int) ((y + 1) * scaling->pace_y + 0.5), from->height);
  DwBorderPixel mean = { .coverage = -1.0f };
  float         sum = 0.0f;

  for (int row = top; row < bottom; row++)
    for (int column = left; column < right; column++)
      {
        const DwBorderPixel *border =
            dw_scene_border_at (from, dw_scene_index (from, column, row));

        if (border &&
            fabsf (border->coverage - 0.5f) < fabsf (mean.coverage - 0.5f))
          mean = *border;
      }
  if (mean.near_depth == 0.0f)
    return (DwBorderPixel){ 0 };

  for (int row = top; row < bottom; row++)
    for (int column = left; column < right; column++)
      sum += dw_scene_share_before (from, dw_scene_index (from, column, row),
                                    dw_border_parting (&mean));
  mean.coverage = dw_sat (sum / (float) ((right - left) * (bottom - top)));
  return mean;
}

static void
scale_pixel (const Scaling *scaling, int x, int y, const Span *columns,
             const Span *rows)
{
  const DwScene *from = scaling->from;
  DwScene       *to = scaling->to;
  const double   spot_x = (x + 0.5) * scaling->pace_x,
               spot_y = (y + 0.5) * scaling->pace_y;
  const size_t source = dw_scene_index (from, (int) spot_x, (int) spot_y);
  const size_t index = dw_scene_index (to, x, y);

  if (to->depth)
    to->depth[index] = dw_depth_sample (from, spot_x, spot_y);
  if (to->normal)
    to->normal[index] = from->normal[source];
  if (to->mist)
    to->mist[index] = from->mist[source];
  if (to->shadow)
    to->shadow[index] = average_share (from, from->shadow, columns, rows);
  if (to->matte)
    to->matte[index] = from->matte[source];
  if (to->border)
    to->border[index] = average_border (scaling, x, y);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (to->id_maps[role])
      dw_id_map_copy_pixel (from->id_maps[role], source, to->id_maps[role],
                            index);

  if (to->color)
    to->color[index] = average_color (from, from->color, columns, rows);
  if (to->light)
    to->light[index] = average_color (from, from->light, columns, rows);
  if (to->albedo)
    to->albedo[index] = average_color (from, from->albedo, columns, rows);
}

static void
scale_rows (int start, int end, gpointer data)
{
  const Scaling   *scaling = data;
  g_autofree Span *columns = g_new0 (Span, scaling->to->width);

  for (int x = 0; x < scaling->to->width; x++)
    columns[x] = span_at (x, scaling->pace_x, scaling->from->width);
  for (int y = start; y < end; y++)
    {
      const Span rows = span_at (y, scaling->pace_y, scaling->from->height);

      for (int x = 0; x < scaling->to->width; x++)
        scale_pixel (scaling, x, y, &columns[x], &rows);
    }
}

static gboolean
scale_blurring (const Scaling *scaling, double scale, DwJob *job,
                GError **error)
{
  const DwBlurring   *from = scaling->from->blurring;
  DwScene            *to = scaling->to;
  g_autoptr (DwScene) sharp = dw_scene_scale (from->sharp, scale, job, error);
  float              *shares = sharp && from->shares
                                   ? dw_alloc (dw_scene_size (to), sizeof *shares, error)
                                   : NULL;

  if (!sharp || (from->shares && !shares))
    return FALSE;

  for (int y = 0; shares && y < to->height; y++)
    for (int x = 0; x < to->width; x++)
      shares[dw_scene_index (to, x, y)] = from->shares[dw_scene_index (
          scaling->from, (int) ((x + 0.5) * scaling->pace_x),
          (int) ((y + 0.5) * scaling->pace_y))];
  dw_scene_set_blurring (to, sharp, from->effect, from->settings, shares);
  return TRUE;
}

static gboolean
fill_planes (Scaling *scaling, DwJob *job, GError **error)
{
  if (scaling->pace_x < 1.0 || scaling->pace_y < 1.0)
    return dw_enlarge_colors (scaling->from, scaling->to, job, error) &&
           dw_enlarge_data (scaling->from, scaling->to, job, error);
  return dw_parallel_for (job, scaling->to->height, DW_BAND_ROWS, scale_rows,
                          scaling, error);
}

DwScene *
dw_scene_scale (const DwScene *scene, double scale, DwJob *job, GError **error)
{
  g_return_val_if_fail (scale > 0.0 && scale <= DW_MOST_ENLARGEMENT, NULL);

  g_autoptr (DwScene) copy =
      dw_scene_new_like (scene, MAX (1, (int) lround (scene->width * scale)),
                         MAX (1, (int) lround (scene->height * scale)), error);

  if (!copy)
    return NULL;

  Scaling scaling = { scene, copy, (double) scene->width / copy->width,
                      (double) scene->height / copy->height };

  copy->scale /= scaling.pace_y;
  dw_camera_resize (&copy->camera, dw_scene_frame (scene),
                    dw_scene_frame (copy));

  if (!fill_planes (&scaling, job, error) ||
      (scene->blurring && !scale_blurring (&scaling, scale, job, error)))
    return NULL;

  if (scene->object)
    copy->object = dw_scene_scale (scene->object, scale, job, error);
  return scene->object && !copy->object ? NULL : g_steal_pointer (&copy);
}

DwScene *
dw_scene_scale_surfaces (const DwScene *scene, double scale, DwJob *job,
                         GError **error)
{
  DwScene bare = *scene;

  bare.color = bare.light = bare.albedo = NULL;
  bare.mist = bare.shadow = bare.matte = NULL;
  bare.border = NULL;
  bare.blurring = NULL;
  bare.object = NULL;
  memset (bare.id_maps, 0, sizeof bare.id_maps);
  return dw_scene_scale (&bare, scale, job, error);
}

int
dw_scene_coarseness (const DwScene *scene)
{
  /* A preview's rounded size must not change the number. */
  return MAX (
      (int) (dw_scene_longer_side (scene) / scene->scale / COARSE_SIDE + 0.01),
      1);
}

DwScene *
dw_scene_coarsen (const DwScene *scene, double factor, DwJob *job,
                  GError **error)
{
  g_autoptr (DwScene) coarse = dw_scene_derive ((DwScene *) scene);
  g_autoptr (DwScene) source =
      dw_scene_derive (scene->original ? scene->original : coarse);

  if (factor < LEAST_COARSENING)
    return g_steal_pointer (&coarse);

  source->border = NULL;
  dw_scene_set_blurring (source, NULL, NULL, NULL, NULL);

  DwScene *original = dw_scene_scale (source, 1.0 / factor, job, error);

  if (!original)
    return NULL;

  original->result_scale = original->scale;
  original->dpi *= original->scale / source->result_scale;
  g_clear_pointer (&coarse->original, dw_scene_unref);
  coarse->original = original;
  return g_steal_pointer (&coarse);
}

/* The system grants more memory than it has, and then ends the program. */
static gboolean
check_size (const DwScene *scene, double factor, GError **error)
{
  g_autoptr (GArray) planes = dw_scene_list_planes (scene);
  const double       width = round (scene->width * factor),
               height = round (scene->height * factor);
  const double memory =
      (double) sysconf (_SC_PHYS_PAGES) * (double) sysconf (_SC_PAGESIZE);
  size_t bytes = LEAST_WORKING_SPACE;

  for (guint i = 0; i < planes->len; i++)
    bytes += g_array_index (planes, DwPlane, i).size;
  if (width * height > G_MAXINT || width * height * (double) bytes > memory)
    return dw_fail (
        error, DW_ERROR_MEMORY,
        _ ("There is not enough memory for a picture of %.0f × %.0f "
           "pixels. Choose a smaller scale."),
        width, height);
  return TRUE;
}

/* A new scene. It keeps its colour and depth, which results are laid on. */
static DwScene *
derive_without (DwScene *scene, DwRoles roles)
{
  DwScene *derived = dw_scene_derive (scene);

  if (roles & DW_ROLE_BIT (DW_ROLE_NORMAL))
    derived->normal = NULL;
  if (roles & DW_ROLE_BIT (DW_ROLE_ALBEDO))
    derived->albedo = NULL;
  if (roles & DW_ROLE_BIT (DW_ROLE_SHADOW))
    derived->shadow = NULL;
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (roles & DW_ROLE_BIT (role))
      derived->id_maps[role] = NULL;
  return derived;
}

DwScene *
dw_scene_enlarge_for (DwScene *scene, DwNeeds needs, double factor, DwJob *job,
                      GError **error)
{
  g_return_val_if_fail (
      factor >= DW_LEAST_ENLARGEMENT && factor <= DW_MOST_ENLARGEMENT, NULL);

  if (factor == 1.0)
    return dw_scene_ref (scene);

  g_autoptr (DwScene) needed = derive_without (scene, needs.from_original);
  g_autoptr (DwScene) copy = check_size (needed, factor, error)
                                 ? dw_scene_scale (needed, factor, job, error)
                                 : NULL;

  if (!copy)
    return NULL;

  copy->result_scale = scene->result_scale / scene->scale * copy->scale;
  copy->dpi = dw_resolution_round (scene->dpi * factor);
  if (!copy->original)
    copy->original = dw_scene_lift (scene, error);
  return copy->original ? g_steal_pointer (&copy) : NULL;
}

DwScene *
dw_scene_enlarge (DwScene *scene, double factor, DwJob *job, GError **error)
{
  return dw_scene_enlarge_for (scene, (DwNeeds){ 0 }, factor, job, error);
}

DwScene *
dw_scene_scale_page (DwScene *scene, DwPage page, double zoom, DwJob *job,
                     GError **error)
{
  const double        factor = page.scale * zoom;
  g_autoptr (DwScene) copy = factor > 1.0
                                 ? dw_scene_enlarge (scene, factor, job, error)
                                 : dw_scene_scale (scene, factor, job, error);

  if (!copy)
    return NULL;

  copy->result_scale =
      copy->scale *
      ((double) dw_page_side (page, scene->height) / copy->height);
  return dw_scene_with_dpi (copy, page.dpi);
}
