#include "config.h"

#include "ui/screen.h"

#include <pthread.h>

#include "core/error.h"
#include "ui/number-range.h"

/* Within a fortieth of a code of the true curve. */
#define CURVE_STEPS 65535

#define CHUNK 256

static const DwColor sky_tint = { 0.55f, 0.72f, 0.92f, 1.0f };

/* Over what a selection or a channel leaves out, as in GIMP's Quick Mask. */
static const DwColor veil = { 1.0f, 0.0f, 0.0f, 0.5f };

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
      g_set_error_literal (error, DW_ERROR, DW_ERROR_MEMORY,
                           cairo_status_to_string (status));
      cairo_surface_destroy (screen.surface);
      return NULL;
    }

  dw_parallel_for (NULL, screen.area.height, DW_BAND_ROWS, encode_rows, &screen,
                   NULL);
  cairo_surface_mark_dirty (screen.surface);
  return screen.surface;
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

static DwColor *
pass_pixels (const DwScene *scene, DwShow show, const GeglRectangle *area,
             GError **error)
{
  const DwNumberRange range = dw_depth_range (scene);
  DwColor            *pixels =
      dw_alloc ((size_t) area->width * area->height, sizeof *pixels, error);
  DwColor *pixel = pixels;

  for (int y = area->y; pixels && y < area->y + area->height; y++)
    for (int x = area->x; x < area->x + area->width; x++)
      *pixel++ =
          show == DW_SHOW_DEPTH
              ? depth_color (&range, scene->depth[dw_scene_index (scene, x, y)])
              : normal_color (scene->normal[dw_scene_index (scene, x, y)]);
  return pixels;
}

static DwColor *
stack_slices (const DwRender *render, const GeglRectangle *area, DwJob *job,
              GError **error)
{
  g_autofree DwColor *stack = dw_render_picture (render, 0, area, job, error);

  for (int n = 1; stack && n < dw_render_product (render)->n_slices; n++)
    {
      g_autofree DwColor *slice =
          dw_render_picture (render, n, area, job, error);

      if (!slice)
        return NULL;
      for (size_t i = 0; i < (size_t) area->width * area->height; i++)
        stack[i] = dw_color_over (slice[i], stack[i]);
    }
  return g_steal_pointer (&stack);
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
        DwColor     cover = veil;

        *pixel = scene->color[dw_scene_index (scene, x, y)];
        cover.a *= 1.0f - kept;
        if (output == DW_OUTPUT_LAYER_MASK)
          pixel->a *= kept;
        else
          *pixel = dw_color_over (cover, *pixel);
      }
}

static DwColor
blend_by_share (DwColor below, DwColor top, float share)
{
  const float alpha = dw_mix (below.a, top.a, share);
  const float part = alpha > 0.0f ? share * top.a / alpha : 0.0f;

  return (DwColor){ dw_mix (below.r, top.r, part),
                    dw_mix (below.g, top.g, part),
                    dw_mix (below.b, top.b, part), alpha };
}

/* `below` is the scene's colour, or NULL for nothing. */
static void
limit_to_selection (const DwScene *scene, const DwBand *band, GBytes *selection,
                    const DwColor *below)
{
  const guint8 *shares = g_bytes_get_data (selection, NULL);
  const double  pace_x = (double) scene->full_width / scene->width;
  const double  pace_y = (double) scene->full_height / scene->height;
  DwColor      *pixel = band->pixels;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width;
         x++, pixel++)
      {
        const guint8 share =
            shares[(size_t) ((y + 0.5) * pace_y) * scene->full_width +
                   (size_t) ((x + 0.5) * pace_x)];

        if (share < 255)
          *pixel = blend_by_share (below ? below[dw_scene_index (scene, x, y)]
                                         : (DwColor){ 0 },
                                   *pixel, (float) share / 255.0f);
      }
}

static DwColor *
result_pixels (const DwRender *render, const DwScene *scene,
               const DwFrameOrder *order, Screen *screen, DwJob *job,
               GError **error)
{
  const DwProduct *product = dw_render_product (render);
  const gboolean   is_alone = order->view.show == DW_SHOW_LAYER;
  const int    last = MAX (1, MAX (product->n_frames, product->n_slices)) - 1;
  const DwBand band = { screen->area,
                        product->n_slices > 0 && !is_alone
                            ? stack_slices (render, &screen->area, job, error)
                            : dw_render_picture (
                                  render, MIN (order->view.picture, last),
                                  &screen->area, job, error) };

  if (!band.pixels)
    return NULL;

  if (product->output != DW_OUTPUT_LAYER && !is_alone && scene->color)
    {
      apply_matte (scene, &band, product->output);
      return band.pixels;
    }

  screen->is_data = product->tag_request || product->is_matte;

  const gboolean is_laid_on = !is_alone && !screen->is_data;

  if (is_laid_on && product->n_slices == 0)
    dw_render_composite (render, &band.area, band.pixels);
  if (order->selection)
    limit_to_selection (scene, &band, order->selection,
                        is_laid_on ? scene->color : NULL);
  return band.pixels;
}

cairo_surface_t *
dw_screen_show (const DwRender *render, const DwScene *scene,
                const DwFrameOrder *order, const GeglRectangle *area,
                DwJob *job, GError **error)
{
  const DwShow        show = order->view.show;
  Screen              screen = { *area, NULL, area->width,
                                 (show == DW_SHOW_DEPTH && scene->depth) ||
                                     (show == DW_SHOW_NORMALS && scene->normal) };
  g_autofree DwColor *pixels =
      screen.is_data
          ? pass_pixels (scene, show, area, error)
          : result_pixels (render, scene, order, &screen, job, error);

  screen.pixels = pixels;
  return pixels ? surface_new (screen, error) : NULL;
}
