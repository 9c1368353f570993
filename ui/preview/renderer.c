/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/renderer.h"

#include "core/error.h"
#include "presets/look.h"
#include "presets/preset.h"
#include "stack/auto-values.h"
#include "stack/stack.h"
#include "ui/preview/reduce.h"

/* From this zoom up, the full-size result is reduced: its lines are smoother
 * than those of a reduced scene, for at most four times the work. */
#define FULL_SIZE_ZOOM 0.5

/* Progressive refinement: after a render that took longer than a frame at 20 a
 * second, the next starts with a ninth of the pixels; and where even that is
 * slow, with a rough picture before it. */
#define COARSE_SCALE (1.0 / 3.0)
#define ROUGH_SCALE 0.1
#define SLOW_MICROSECONDS 50000
#define SLOW_COARSE_MICROSECONDS 30000

/* A scene at one scale, and the effect prepared for it or the chain run on it.
 */
typedef struct
{
  DwScene  *source, *scene;
  DwPage    page;
  double    scale;
  char     *recipe; /* of what follows; NULL while there is none */
  DwRender *render;

  /* Of a mend, once they are wanted: its scene, and a lens on that. */
  DwScene  *mended;
  DwRender *lens;

  DwScene    *finished; /* at full strength, so that changing that is quick */
  DwSettings *resolved;
} Level;

struct DwPreviewRenderer
{
  const DwEffect *effect;
  Level           fine, coarse, rough;
  gboolean        is_slow;
  char *quick_steps; /* those whose coarse picture was quick, or NULL */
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
  g_clear_pointer (&image->mended, dw_scene_unref);
}

void
dw_preview_image_unref (DwPreviewImage *image)
{
  g_atomic_rc_box_release_full (image, image_clear);
}

static void
level_unprepare (Level *level)
{
  g_clear_pointer (&level->recipe, g_free);
  g_clear_pointer (&level->render, dw_render_free);
  g_clear_pointer (&level->lens, dw_render_free);
  g_clear_pointer (&level->mended, dw_scene_unref);
  g_clear_pointer (&level->finished, dw_scene_unref);
  g_clear_pointer (&level->resolved, dw_settings_free);
}

static void
level_clear (Level *level)
{
  level_unprepare (level);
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
  level_clear (&renderer->rough);
  g_free (renderer->quick_steps);
  g_free (renderer);
}

static gboolean
update_scene (Level *level, DwScene *source, DwPage page, double scale,
              DwJob *job, GError **error)
{
  if (level->scene && level->source == source && level->scale == scale &&
      level->page.scale == page.scale && level->page.dpi == page.dpi)
    return TRUE;

  level_clear (level);
  level->source = dw_scene_ref (source);
  level->scale = scale;
  level->page = page;
  if (page.scale > 1.0)
    level->scene = dw_scene_scale_page (source, page, scale, job, error);
  else
    {
      g_autoptr (DwScene) measured = dw_scene_with_dpi (source, page.dpi);

      level->scene = scale < 1.0 ? dw_scene_scale (measured, scale, job, error)
                                 : dw_scene_ref (measured);
    }
  return level->scene != NULL;
}

static gboolean
update_fine_scene (DwPreviewRenderer *renderer, const DwPreviewOrder *order,
                   DwJob *job, GError **error)
{
  const double zoom = order->view.zoom;

  return update_scene (&renderer->fine, order->scene, order->page,
                       zoom < FULL_SIZE_ZOOM ? zoom : 1.0, job, error);
}

static DwChain
at_full_strength (const DwChain *chain)
{
  DwChain full = *chain;

  full.strength = 1.0f;
  return full;
}

static char *
recipe_of (const DwPreviewOrder *order)
{
  if (!order->chain)
    return dw_settings_to_string (order->settings);

  const DwChain full = at_full_strength (order->chain);

  return dw_look_text (&full);
}

static gboolean
is_prepared (const Level *level, const DwPreviewOrder *order)
{
  g_autofree char *recipe = recipe_of (order);

  return g_strcmp0 (level->recipe, recipe) == 0;
}

static gboolean
prepare (Level *level, const DwEffect *effect, const DwPreviewOrder *order,
         DwJob *job, GError **error)
{
  if (is_prepared (level, order))
    return TRUE;

  level_unprepare (level);
  if (order->chain)
    {
      const DwChain full = at_full_strength (order->chain);

      level->resolved = dw_settings_new ();
      level->finished = dw_chain_run_resolving (&full, level->scene,
                                                level->resolved, job, error);
    }
  else
    level->render =
        dw_render_new (effect, order->settings, level->scene, job, error);

  if (level->render || level->finished)
    level->recipe = recipe_of (order);
  return level->recipe != NULL;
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
static gboolean
reduce (cairo_surface_t **surface, cairo_rectangle_t from, cairo_rectangle_t to,
        const GeglRectangle *size, double breadth, GError **error)
{
  cairo_surface_t *large = *surface;

  if (!large)
    return TRUE;

  const double width = cairo_image_surface_get_width (large) / from.width;
  const double height = cairo_image_surface_get_height (large) / from.height;
  const cairo_rectangle_t part = { (to.x - from.x) * width,
                                   (to.y - from.y) * height, to.width * width,
                                   to.height * height };

  *surface = dw_surface_reduce (large, part, size->width, size->height, breadth,
                                error);
  cairo_surface_destroy (large);
  return *surface != NULL;
}

static void
show_effect (DwPreviewImage *image, const Level *level,
             const DwPreviewOrder *order, const GeglRectangle *area, DwJob *job,
             GError **error)
{
  const DwProduct      *product = &level->render->product;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  if (product->notes)
    dw_notes_copy (notes, product->notes);
  image->resolved = dw_auto_values (level->render, order->settings);
  image->n_pictures = product->n_pictures;
  image->is_sliced = product->kind == DW_PRODUCT_SLICES;
  image->surface = dw_screen_show (level->render, &order->view,
                                   order->selection, area, notes, job, error);
  image->notes = dw_notes_join (notes, " ");
}

static DwScene *
mend (const Level *level, GBytes *selection, DwJob *job, GError **error)
{
  const GeglRectangle all = { 0, 0, level->scene->width, level->scene->height };
  g_autofree float   *shares =
      selection
            ? dw_screen_sample_selection (level->scene, &all, selection, error)
            : NULL;
  DwResult result = { level->render, { all }, shares };

  return selection && !shares
             ? NULL
             : dw_stack_apply (level->scene, &result,
                               DW_ROLE_BIT (DW_ROLE_DEPTH), job, error);
}

static DwRender *
portrait_lens (DwScene *scene, DwJob *job, GError **error)
{
  const DwEffect        *defocus = dw_effect_find ("defocus");
  g_autoptr (DwSettings) settings = dw_settings_parse ("preset=portrait", NULL);

  return dw_preset_expand (defocus, settings, error)
             ? dw_render_new (defocus, settings, scene, job, error)
             : NULL;
}

/* A mend has no picture of its own, so the views show what it does. */
static void
show_mend (DwPreviewImage *image, Level *level, const DwPreviewOrder *order,
           const GeglRectangle *area, DwJob *job, GError **error)
{
  const DwShow show = order->view.show;

  if (!level->mended)
    level->mended = mend (level, order->selection, job, error);
  if (!level->mended)
    return;

  image->mended = dw_scene_ref (level->mended);
  image->resolved = dw_settings_new ();
  image->notes = g_strdup ("");
  image->n_pictures = 1;
  if (show == DW_SHOW_DEPTH || show == DW_SHOW_TINT || !level->scene->color)
    {
      image->surface = dw_screen_show_pass (
          level->mended, show == DW_SHOW_TINT ? show : DW_SHOW_DEPTH, area,
          error);
      return;
    }

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  if (show == DW_SHOW_BLUR && !level->lens)
    level->lens = portrait_lens (level->mended, job, error);
  if (show != DW_SHOW_BLUR)
    image->surface = dw_screen_show_color (level->scene, area);
  else if (level->lens)
    image->surface = dw_screen_show (level->lens, &order->view, NULL, area,
                                     notes, job, error);
}

static void
show_chain (DwPreviewImage *image, const Level *level,
            const DwPreviewOrder *order, const GeglRectangle *area,
            GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new ();

  /* The scene's own come first. */
  for (guint i = level->scene->notes->len; i < level->finished->notes->len; i++)
    g_ptr_array_add (notes, level->finished->notes->pdata[i]);

  image->resolved = dw_settings_copy (level->resolved);
  image->notes = dw_notes_join (notes, " ");
  image->n_pictures = 1;
  image->surface = dw_screen_show_faded (level->finished, level->scene,
                                         order->chain->strength,
                                         order->selection, area, error);
}

static gboolean
may_show_screen (const DwEffect *effect, const DwChain *chain)
{
  for (int i = 0; chain && i < chain->n_steps; i++)
    if (chain->steps[i].effect->makes_screens)
      return TRUE;
  return !chain && effect->makes_screens;
}

static DwPreviewImage *
render_level (Level *level, const DwEffect *effect, const DwPreviewOrder *order,
              DwJob *job, GError **error)
{
  const DwView *view = &order->view;
  const int     across =
      MAX (1, (int) lround (view->zoom *
                            dw_page_side (order->page, order->scene->width)));
  const int down =
      MAX (1, (int) lround (view->zoom *
                            dw_page_side (order->page, order->scene->height)));

  if (!prepare (level, effect, order, job, error))
    return NULL;

  const DwScene             *scene = level->scene;
  const GeglRectangle        area = area_of (view, scene, across, down);
  g_autoptr (DwPreviewImage) image = g_atomic_rc_box_new0 (DwPreviewImage);

  image->covers = shares_of (&area, scene->width, scene->height);
  if (order->chain && level->finished)
    show_chain (image, level, order, &area, error);
  else if (effect == &dw_mend_effect)
    show_mend (image, level, order, &area, job, error);
  else if (level->render)
    show_effect (image, level, order, &area, job, error);
  if (!image->surface)
    return NULL;

  if (view->with_before && scene->color)
    image->before = dw_screen_show_color (scene, &area);

  if (scene->width > across)
    {
      const double            breadth = may_show_screen (effect, order->chain)
                                            ? DW_REDUCE_SCREEN
                                            : DW_REDUCE_SHARPLY;
      const cairo_rectangle_t wanted = shares_of (&view->region, across, down);

      if (!reduce (&image->surface, image->covers, wanted, &view->region,
                   breadth, error) ||
          !reduce (&image->before, image->covers, wanted, &view->region,
                   breadth, error))
        return NULL;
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

  const gboolean  was_prepared = is_prepared (&renderer->fine, order);
  const gint64    start = g_get_monotonic_time ();
  DwPreviewImage *image =
      render_level (&renderer->fine, renderer->effect, order, job, error);
  const gboolean was_slow = g_get_monotonic_time () - start > SLOW_MICROSECONDS;

  /* Only the whole work can prove that it is quick. */
  if (was_slow || (image && !was_prepared))
    renderer->is_slow = was_slow;
  return image;
}

/* What an order's cost mostly goes by. */
static char *
list_steps (const DwPreviewOrder *order)
{
  GString *steps = g_string_new (NULL);

  for (int i = 0; order->chain && i < order->chain->n_steps; i++)
    g_string_append_printf (steps, "%s ", order->chain->steps[i].name);
  return g_string_free (steps, FALSE);
}

DwPreviewImage *
dw_preview_render_coarse (DwPreviewRenderer    *renderer,
                          const DwPreviewOrder *order, DwJob *job,
                          GError **error)
{
  g_autofree char *steps = list_steps (order);

  if (!update_fine_scene (renderer, order, job, error))
    return NULL;

  const gboolean is_rough = !order->skips_rough &&
                            g_strcmp0 (renderer->quick_steps, steps) != 0 &&
                            !is_prepared (&renderer->coarse, order);
  Level *level = is_rough ? &renderer->rough : &renderer->coarse;

  if (!update_scene (level, renderer->fine.scene,
                     (DwPage){ 1.0, renderer->fine.scene->dpi },
                     is_rough ? ROUGH_SCALE : COARSE_SCALE, job, error))
    return NULL;

  const gboolean  is_timed = !is_rough && !is_prepared (level, order);
  const gint64    start = g_get_monotonic_time ();
  DwPreviewImage *image =
      render_level (level, renderer->effect, order, job, error);

  if (image)
    image->is_rough = is_rough;
  if (image && is_timed)
    g_clear_pointer (&renderer->quick_steps, g_free);
  if (image && is_timed &&
      g_get_monotonic_time () - start < SLOW_COARSE_MICROSECONDS)
    renderer->quick_steps = g_steal_pointer (&steps);
  return image;
}

gboolean
dw_preview_needs_coarse (const DwPreviewRenderer *renderer,
                         const DwPreviewOrder    *order)
{
  return (renderer->is_slow || order->chain) && !order->skips_coarse &&
         !is_prepared (&renderer->fine, order);
}
