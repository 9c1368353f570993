/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/screen.h"

#include <pthread.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "stack/blank.h"
#include "stack/blend.h"
#include "ui/number-range.h"

/* The sRGB curve is a lookup table, within a fortieth of a code. babl's way to
 * "cairo-ARGB32" takes up to twice as long for light. It also premultiplies
 * before it clips, which gives cairo colours above their alpha. */
#define CURVE_STEPS 65535

/* Pixels encoded at once, so that their steps fit on the stack. */
#define CHUNK 256

static const DwColor sky_tint = { 0.55f, 0.72f, 0.92f, 1.0f };

/* Codes, from far to near, as in other programs' views of a photo's depth. */
static const DwVec3 depth_tints[] = { { 0.10f, 0.15f, 0.75f },
                                      { 0.05f, 0.70f, 0.75f },
                                      { 0.35f, 0.80f, 0.20f },
                                      { 1.00f, 0.80f, 0.10f },
                                      { 1.00f, 0.25f, 0.10f } };

#define TINT_SHARE 0.45f
#define TINT_OUTLIERS 0.01f /* of the pixels, at each end of the range */

/* Over what a selection or a channel leaves out, as in GIMP's Quick Mask. */
static const DwColor quick_mask = { 1.0f, 0.0f, 0.0f, 0.5f };

typedef struct
{
  GeglRectangle  area;
  const DwColor *pixels;
  size_t         stride;  /* in pixels */
  gboolean       is_data; /* the numbers are codes, not light */

  cairo_surface_t *surface;
} Screen;

static guint8 srgb_codes[CURVE_STEPS + 1];

static void
fill_srgb_codes (void)
{
  for (int i = 0; i <= CURVE_STEPS; i++)
    srgb_codes[i] =
        (guint8) lround (255.0 * dw_srgb_encode ((double) i / CURVE_STEPS));
}

static const guint8 *
srgb_curve (void)
{
  /* ThreadSanitizer understands this, and not GLib's GOnce. */
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, fill_srgb_codes);
  return srgb_codes;
}

/* Scaling in one loop and looking up in another lets the first vectorise. */
static void
encode (const DwColor *pixels, int count, const guint8 *curve, guint32 *out)
{
  const float *numbers = &pixels->r;
  const float  top = curve ? CURVE_STEPS : 255.0f;
  int          steps[4 * CHUNK] = { 0 };

  for (int i = 0; i < 4 * count; i++)
    steps[i] = (int) (dw_sat (numbers[i]) * top + 0.5f);

  for (const int *step = steps; count > 0; count--, step += 4)
    {
      guint32 r = step[0], g = step[1], b = step[2], a = step[3];

      if (curve)
        {
          r = curve[r];
          g = curve[g];
          b = curve[b];
          a = (a + 128) / 257;
        }
      if (a < 255)
        {
          r = (r * a + 127) / 255;
          g = (g * a + 127) / 255;
          b = (b * a + 127) / 255;
        }
      *out++ = a << 24 | r << 16 | g << 8 | b;
    }
}

static void
encode_rows (int start, int end, gpointer data)
{
  Screen       *screen = data;
  const guint8 *curve = screen->is_data ? NULL : srgb_curve ();
  const int     width = screen->area.width;
  guint32 *out = (guint32 *) cairo_image_surface_get_data (screen->surface);

  for (int y = start; y < end; y++)
    for (int x = 0; x < width; x += CHUNK)
      encode (screen->pixels + y * screen->stride + x, MIN (CHUNK, width - x),
              curve, out + (size_t) y * width + x);
}

static cairo_surface_t *
surface_new (Screen screen, GError **error)
{
  screen.surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, screen.area.width, screen.area.height);

  const cairo_status_t status = cairo_surface_status (screen.surface);

  if (status != CAIRO_STATUS_SUCCESS)
    {
      dw_fail (error, DW_ERROR_MEMORY, "%s", cairo_status_to_string (status));
      cairo_surface_destroy (screen.surface);
      return NULL;
    }

  dw_parallel_for (NULL, screen.area.height, DW_BAND_ROWS, encode_rows, &screen,
                   NULL);
  cairo_surface_mark_dirty (screen.surface);
  return screen.surface;
}

cairo_surface_t *
dw_screen_show_pixels (const DwColor *pixels, int width, int height,
                       GError **error)
{
  return surface_new ((Screen){ { 0, 0, width, height }, pixels, width },
                      error);
}

cairo_surface_t *
dw_screen_show_color (const DwScene *scene, const GeglRectangle *area)
{
  return surface_new (
      (Screen){ *area, scene->color + dw_scene_index (scene, area->x, area->y),
                scene->width },
      NULL);
}

static DwColor
depth_color (const DwNumberRange *range, float depth)
{
  const float grey = (float) dw_number_range_position (range, depth);

  return dw_is_sky (depth) ? sky_tint : (DwColor){ grey, grey, grey, 1.0f };
}

static DwColor
normal_color (DwVec3 normal)
{
  return (DwColor){ 0.5f * normal.x + 0.5f, 0.5f * normal.y + 0.5f,
                    0.5f * normal.z + 0.5f, 1.0f };
}

/* `far` and `near` are the nearness at the ends of the scale. */
static DwColor
tinted_color (const DwScene *scene, size_t index, float far, float near)
{
  const int     last = G_N_ELEMENTS (depth_tints) - 1;
  const DwColor color = scene->color ? scene->color[index] : (DwColor){ 0 };
  const float   grey = sqrtf (dw_sat ((color.r + color.g + color.b) / 3.0f));
  const float   place =
      (float) last *
      dw_sat ((dw_scene_nearness (scene, scene->depth[index]) - far) /
              (near - far));
  const int    stop = MIN ((int) place, last - 1);
  const DwVec3 from = depth_tints[stop], to = depth_tints[stop + 1];
  const float  share = place - (float) stop;

  return (DwColor){ dw_mix (grey, dw_mix (from.x, to.x, share), TINT_SHARE),
                    dw_mix (grey, dw_mix (from.y, to.y, share), TINT_SHARE),
                    dw_mix (grey, dw_mix (from.z, to.z, share), TINT_SHARE),
                    1.0f };
}

static DwColor *
pass_pixels (const DwScene *scene, DwShow show, const GeglRectangle *area,
             GError **error)
{
  const DwNumberRange range = dw_depth_range (scene);
  DwColor            *pixels =
      dw_alloc ((size_t) area->width * area->height, sizeof *pixels, error);
  DwColor    *pixel = pixels;
  const float far = dw_scene_nearness (
      scene, dw_scene_quantile (scene, 1.0f - TINT_OUTLIERS));
  const float near =
      dw_scene_nearness (scene, dw_scene_quantile (scene, TINT_OUTLIERS));

  for (int y = area->y; pixels && y < area->y + area->height; y++)
    for (int x = area->x; x < area->x + area->width; x++)
      *pixel++ =
          show == DW_SHOW_TINT
              ? tinted_color (scene, dw_scene_index (scene, x, y), far, near)
          : show == DW_SHOW_DEPTH
              ? depth_color (&range, scene->depth[dw_scene_index (scene, x, y)])
              : normal_color (scene->normal[dw_scene_index (scene, x, y)]);
  return pixels;
}

cairo_surface_t *
dw_screen_show_pass (const DwScene *scene, DwShow show,
                     const GeglRectangle *area, GError **error)
{
  g_autofree DwColor *pixels = pass_pixels (scene, show, area, error);

  return pixels
             ? surface_new ((Screen){ *area, pixels, area->width, TRUE }, error)
             : NULL;
}

/* As the group of layers that they become, each limited to the selection. */
static DwColor *
composite_slices (const DwRender *render, const GeglRectangle *area,
                  const float *shares, DwJob *job, GError **error)
{
  const GeglRectangle own = { 0, 0, area->width, area->height };
  g_autofree DwColor *below = NULL;

  for (int n = 0; n < render->product.n_pictures; n++)
    {
      const DwBand slice = { own,
                             dw_render_picture (render, n, area, job, error) };

      if (!slice.pixels)
        return NULL;
      dw_band_composite (&slice, shares, DW_BLEND_NORMAL, below, own.width);
      g_free (below);
      below = slice.pixels;
    }
  return g_steal_pointer (&below);
}

/* Shows a grey that becomes no layer by what it does to the picture. */
static void
apply_matte (const DwScene *scene, const DwBand *band, DwOutput output)
{
  DwColor *pixel = band->pixels;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width;
         x++, pixel++)
      {
        const float kept = pixel->r;
        DwColor     cover = quick_mask;

        *pixel = scene->color[dw_scene_index (scene, x, y)];
        cover.a *= 1.0f - kept;
        if (output == DW_OUTPUT_LAYER_MASK)
          pixel->a *= kept;
        else
          *pixel = dw_color_over (cover, *pixel);
      }
}

float *
dw_screen_sample_selection (const DwScene *scene, const GeglRectangle *area,
                            GBytes *selection, GError **error)
{
  const guint8 *codes = g_bytes_get_data (selection, NULL);
  const double  pace_x = (double) scene->full_width / scene->width;
  const double  pace_y = (double) scene->full_height / scene->height;
  float        *shares =
      dw_alloc ((size_t) area->width * area->height, sizeof *shares, error);
  float *share = shares;

  for (int y = area->y; shares && y < area->y + area->height; y++)
    for (int x = area->x; x < area->x + area->width; x++)
      *share++ =
          (float) codes[(size_t) ((y + 0.5) * pace_y) * scene->full_width +
                        (size_t) ((x + 0.5) * pace_x)] /
          255.0f;
  return shares;
}

static DwColor *
result_pixels (const DwRender *render, const DwView *view, GBytes *selection,
               Screen *screen, GPtrArray *notes, DwJob *job, GError **error)
{
  const DwScene   *scene = render->scene;
  const DwProduct *product = &render->product;
  const DwColor   *below = view->show == DW_SHOW_LAYER ? NULL : scene->color;
  const gboolean   is_group =
      product->kind == DW_PRODUCT_SLICES && view->show != DW_SHOW_LAYER;
  g_autofree float *shares =
      selection
          ? dw_screen_sample_selection (scene, &screen->area, selection, error)
          : NULL;

  if (selection && !shares)
    return NULL;

  const DwBand band = {
    screen->area,
    is_group ? composite_slices (render, &screen->area, shares, job, error)
             : dw_render_picture (render,
                                  MIN (view->picture, product->n_pictures - 1),
                                  &screen->area, job, error)
  };

  if (!band.pixels)
    return NULL;

  /* A part of the picture says nothing of the whole. */
  if (view->picture == 0 && dw_band_size (&band) == dw_scene_size (scene))
    dw_blank_note (render, &band, shares, notes);

  if (below && product->kind == DW_PRODUCT_MATTE &&
      (product->output != DW_OUTPUT_LAYER || view->on_picture))
    {
      dw_band_fade_matte (&band, shares, product->output);
      apply_matte (scene, &band, product->output);
    }
  else if (is_group) /* it replaces the picture only if all is selected */
    dw_band_composite (&band, NULL, shares ? DW_BLEND_NORMAL : product->blend,
                       below, scene->width);
  else
    {
      screen->is_data = dw_product_is_data (product);
      dw_band_composite (&band, shares, product->blend,
                         screen->is_data ? NULL : below, scene->width);
    }
  return band.pixels;
}

cairo_surface_t *
dw_screen_show (const DwRender *render, const DwView *view, GBytes *selection,
                const GeglRectangle *area, GPtrArray *notes, DwJob *job,
                GError **error)
{
  const DwScene *scene = render->scene;

  if ((view->show == DW_SHOW_DEPTH && scene->depth) ||
      (view->show == DW_SHOW_NORMALS && scene->normal))
    return dw_screen_show_pass (scene, view->show, area, error);

  Screen              screen = { *area, NULL, area->width };
  g_autofree DwColor *pixels =
      result_pixels (render, view, selection, &screen, notes, job, error);

  screen.pixels = pixels;
  return pixels ? surface_new (screen, error) : NULL;
}

cairo_surface_t *
dw_screen_show_faded (const DwScene *finished, const DwScene *scene,
                      float strength, GBytes *selection,
                      const GeglRectangle *area, GError **error)
{
  DwBand              band = { *area };
  const size_t        count = dw_band_size (&band);
  g_autofree DwColor *pixels = band.pixels =
      dw_alloc (count, sizeof *pixels, error);
  g_autofree float *shares = NULL;

  if (pixels)
    shares = selection
                 ? dw_screen_sample_selection (scene, area, selection, error)
                 : dw_alloc (count, sizeof *shares, error);
  if (!shares)
    return NULL;

  for (size_t i = 0; i < count; i++)
    shares[i] = selection ? strength * shares[i] : strength;
  for (int y = area->y; y < area->y + area->height; y++)
    memcpy (dw_band_pixel_at (&band, area->x, y),
            finished->color + dw_scene_index (scene, area->x, y),
            area->width * sizeof *pixels);
  dw_band_composite (&band, shares, DW_BLEND_REPLACE, scene->color,
                     scene->width);
  return surface_new ((Screen){ *area, pixels, area->width }, error);
}
