/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/renderer.h"

#include "core/error.h"
#include "stack/auto-values.h"

/* From this zoom up, the full-size result is reduced: its lines are smoother
 * than those of a reduced scene, for at most four times the work. */
#define FULL_SIZE_ZOOM 0.5

/* Progressive refinement: after a render that took longer than a frame at 20 a
 * second, the next starts with a ninth of the pixels. */
#define COARSE_SCALE (1.0 / 3.0)
#define SLOW_MICROSECONDS 50000

/* A scene at one scale, and the effect prepared for it. */
typedef struct
{
  DwScene  *source, *scene;
  double    scale;
  DwRender *render;
  char     *settings;
} Level;

struct DwPreviewRenderer
{
  const DwEffect *effect;
  Level           fine, coarse;
  gboolean        is_slow;
};

DwPreviewImage *
dw_preview_image_ref (DwPreviewImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
image_clear (gpointer data)
{
  DwPreviewImage *image = data;

  cairo_surface_destroy (image->surface);
  cairo_surface_destroy (image->before);
  dw_settings_free (image->resolved);
  g_free (image->notes);
}

void
dw_preview_image_unref (DwPreviewImage *image)
{
  g_atomic_rc_box_release_full (image, image_clear);
}

static void
level_clear (Level *level)
{
  g_clear_pointer (&level->render, dw_render_free);
  g_clear_pointer (&level->settings, g_free);
  g_clear_pointer (&level->scene, dw_scene_unref);
  g_clear_pointer (&level->source, dw_scene_unref);
}

DwPreviewRenderer *
dw_preview_renderer_new (const DwEffect *effect)
{
  DwPreviewRenderer *renderer = g_new0 (DwPreviewRenderer, 1);

  renderer->effect = effect;
  return renderer;
}

void
dw_preview_renderer_free (DwPreviewRenderer *renderer)
{
  level_clear (&renderer->fine);
  level_clear (&renderer->coarse);
  g_free (renderer);
}

static gboolean
update_scene (Level *level, DwScene *source, double scale, DwJob *job,
              GError **error)
{
  if (level->scene && level->source == source && level->scale == scale)
    return TRUE;

  level_clear (level);
  level->source = dw_scene_ref (source);
  level->scale = scale;
  level->scene = scale < 1.0 ? dw_scene_scale (source, scale, job, error)
                             : dw_scene_ref (source);
  return level->scene != NULL;
}

static gboolean
update_fine_scene (DwPreviewRenderer *renderer, const DwPreviewOrder *order,
                   DwJob *job, GError **error)
{
  const double zoom = order->view.zoom;

  return update_scene (&renderer->fine, order->scene,
                       zoom < FULL_SIZE_ZOOM ? zoom : 1.0, job, error);
}

static gboolean
is_prepared (const Level *level, const DwSettings *settings)
{
  g_autofree char *text = dw_settings_to_string (settings);

  return level->render && g_str_equal (level->settings, text);
}

static gboolean
update_render (Level *level, const DwEffect *effect, const DwSettings *settings,
               DwJob *job, GError **error)
{
  if (is_prepared (level, settings))
    return TRUE;

  g_clear_pointer (&level->render, dw_render_free);
  g_free (level->settings);
  level->settings = dw_settings_to_string (settings);
  level->render = dw_render_new (effect, settings, level->scene, job, error);
  return level->render != NULL;
}

/* The smallest rectangle of the scene's pixels that holds the view's region. */
static GeglRectangle
area_of (const DwView *view, const DwScene *scene, int across, int down)
{
  const GeglRectangle *region = &view->region;
  const gint64         width = scene->width, height = scene->height;
  const int            left = (int) (region->x * width / across);
  const int            top = (int) (region->y * height / down);

  return (GeglRectangle){
    left, top,
    (int) (((region->x + region->width) * width + across - 1) / across) - left,
    (int) (((region->y + region->height) * height + down - 1) / down) - top
  };
}

static cairo_rectangle_t
shares_of (const GeglRectangle *area, double width, double height)
{
  return (cairo_rectangle_t){ area->x / width, area->y / height,
                              area->width / width, area->height / height };
}

/* Replaces a surface that covers `from` with one that covers `to`. */
static void
reduce (cairo_surface_t **surface, cairo_rectangle_t from, cairo_rectangle_t to,
        const GeglRectangle *size)
{
  if (!*surface)
    return;

  cairo_surface_t *small = cairo_image_surface_create (
      cairo_image_surface_get_format (*surface), size->width, size->height);
  cairo_t *cr = cairo_create (small);

  cairo_scale (cr, size->width / to.width, size->height / to.height);
  cairo_translate (cr, from.x - to.x, from.y - to.y);
  cairo_scale (cr, from.width / cairo_image_surface_get_width (*surface),
               from.height / cairo_image_surface_get_height (*surface));
  cairo_set_source_surface (cr, *surface, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (*surface);
  *surface = small;
}

static DwPreviewImage *
render_level (Level *level, const DwEffect *effect, const DwPreviewOrder *order,
              DwJob *job, GError **error)
{
  const DwView *view = &order->view;
  const int across = MAX (1, (int) lround (view->zoom * order->scene->width));
  const int down = MAX (1, (int) lround (view->zoom * order->scene->height));

  if (!update_render (level, effect, order->settings, job, error))
    return NULL;

  const DwProduct           *product = &level->render->product;
  const DwScene             *scene = level->scene;
  const GeglRectangle        area = area_of (view, scene, across, down);
  g_autoptr (DwPreviewImage) image = g_atomic_rc_box_new0 (DwPreviewImage);

  image->resolved = dw_auto_values (level->render, order->settings);
  image->covers = shares_of (&area, scene->width, scene->height);
  image->notes = dw_notes_join (product->notes, " ");
  image->n_pictures = product->n_pictures;
  image->is_sliced = product->kind == DW_PRODUCT_SLICES;
  image->surface =
      dw_screen_show (level->render, view, order->selection, &area, job, error);
  if (!image->surface)
    return NULL;

  if (view->with_before && scene->color)
    image->before = dw_screen_show_color (scene, &area);

  if (scene->width > across)
    {
      const cairo_rectangle_t wanted = shares_of (&view->region, across, down);

      reduce (&image->surface, image->covers, wanted, &view->region);
      reduce (&image->before, image->covers, wanted, &view->region);
      image->covers = wanted;
    }
  return g_steal_pointer (&image);
}

DwPreviewImage *
dw_preview_render (DwPreviewRenderer *renderer, const DwPreviewOrder *order,
                   DwJob *job, GError **error)
{
  if (!update_fine_scene (renderer, order, job, error))
    return NULL;

  const gboolean  was_prepared = is_prepared (&renderer->fine, order->settings);
  const gint64    start = g_get_monotonic_time ();
  DwPreviewImage *image =
      render_level (&renderer->fine, renderer->effect, order, job, error);
  const gboolean was_slow = g_get_monotonic_time () - start > SLOW_MICROSECONDS;

  /* Only the whole work can prove that it is quick. */
  if (was_slow || (image && !was_prepared))
    renderer->is_slow = was_slow;
  return image;
}

DwPreviewImage *
dw_preview_render_coarse (DwPreviewRenderer    *renderer,
                          const DwPreviewOrder *order, DwJob *job,
                          GError **error)
{
  if (!update_fine_scene (renderer, order, job, error) ||
      !update_scene (&renderer->coarse, renderer->fine.scene, COARSE_SCALE, job,
                     error))
    return NULL;
  return render_level (&renderer->coarse, renderer->effect, order, job, error);
}

gboolean
dw_preview_needs_coarse (const DwPreviewRenderer *renderer,
                         const DwPreviewOrder    *order)
{
  return renderer->is_slow && !is_prepared (&renderer->fine, order->settings);
}
