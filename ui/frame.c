#include "config.h"

#include "ui/frame.h"

#include "ui/screen.h"

/* From this zoom up, the full-size result is reduced: its lines are smoother
 * than those of a reduced scene, for at most four times the work. */
#define FULL_SIZE_ZOOM 0.5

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

struct DwFrameMaker
{
  const DwEffect *effect;
  Level           fine, coarse;
  gboolean        is_slow;
};

DwFrame *
dw_frame_ref (DwFrame *frame)
{
  return g_atomic_rc_box_acquire (frame);
}

static void
frame_clear (gpointer data)
{
  DwFrame *frame = data;

  cairo_surface_destroy (frame->surface);
  cairo_surface_destroy (frame->before);
  dw_settings_free (frame->settled);
}

void
dw_frame_unref (DwFrame *frame)
{
  g_atomic_rc_box_release_full (frame, frame_clear);
}

static void
level_clear (Level *level)
{
  g_clear_pointer (&level->render, dw_render_free);
  g_clear_pointer (&level->settings, g_free);
  g_clear_pointer (&level->scene, dw_scene_unref);
  g_clear_pointer (&level->source, dw_scene_unref);
}

DwFrameMaker *
dw_frame_maker_new (const DwEffect *effect)
{
  DwFrameMaker *maker = g_new0 (DwFrameMaker, 1);

  maker->effect = effect;
  return maker;
}

void
dw_frame_maker_free (DwFrameMaker *maker)
{
  level_clear (&maker->fine);
  level_clear (&maker->coarse);
  g_free (maker);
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
update_fine_scene (DwFrameMaker *maker, const DwFrameOrder *order, DwJob *job,
                   GError **error)
{
  const double zoom = order->view.zoom;

  return update_scene (&maker->fine, order->scene,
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

/* NULL where the field has no number to tell. */
static char *
settled_text (const Level *level, const DwParam *param)
{
  const void  *field = dw_render_field (level->render, param);
  const double scale = level->scene->scale;

  if (param->type == DW_PARAM_BOOL || param->type == DW_PARAM_CHOICE ||
      !isfinite (*(const float *) field))
    return NULL;
  if (param->type == DW_PARAM_DIRECTION)
    return dw_direction_to_string (*(const DwVec3 *) field);
  if (param->type != DW_PARAM_POINT)
    return dw_quantity_to_string ((DwQuantity){
        *(const float *) field / (param->type == DW_PARAM_LENGTH ? scale : 1.0),
        FALSE });

  const DwPoint   *point = field;
  g_autofree char *x = dw_quantity_to_string ((DwQuantity){ point->x / scale });
  g_autofree char *y = dw_quantity_to_string ((DwQuantity){ point->y / scale });

  return g_strjoin (",", x, y, NULL);
}

static DwSettings *
read_settled (const Level *level, const DwParam *table,
              const DwSettings *settings)
{
  DwSettings *settled = dw_settings_new ();

  for (const DwParam *param = table; param->key; param++)
    if (g_ascii_strcasecmp (dw_param_text (param, settings), "auto") == 0)
      {
        g_autofree char *text = settled_text (level, param);

        dw_settings_set (settled, param->key, text);
      }
  return settled;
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

static DwFrame *
render_level (Level *level, const DwEffect *effect, const DwFrameOrder *order,
              DwJob *job, GError **error)
{
  const DwView *view = &order->view;
  const int across = MAX (1, (int) lround (view->zoom * order->scene->width));
  const int down = MAX (1, (int) lround (view->zoom * order->scene->height));

  if (!update_render (level, effect, order->settings, job, error))
    return NULL;

  const DwProduct    *product = dw_render_product (level->render);
  const DwScene      *scene = level->scene;
  const GeglRectangle area = area_of (view, scene, across, down);
  g_autoptr (DwFrame) frame = g_atomic_rc_box_new0 (DwFrame);

  frame->settled = read_settled (level, effect->params, order->settings);
  frame->covers = shares_of (&area, scene->width, scene->height);
  frame->n_pictures = MAX (1, MAX (product->n_frames, product->n_slices));
  frame->is_stack = product->n_slices > 0;
  frame->surface =
      dw_screen_show (level->render, scene, order, &area, job, error);
  if (!frame->surface)
    return NULL;

  if (view->with_before && scene->color)
    frame->before = dw_screen_show_color (scene, &area);

  if (scene->width > across)
    {
      const cairo_rectangle_t wanted = shares_of (&view->region, across, down);

      reduce (&frame->surface, frame->covers, wanted, &view->region);
      reduce (&frame->before, frame->covers, wanted, &view->region);
      frame->covers = wanted;
    }
  return g_steal_pointer (&frame);
}

DwFrame *
dw_frame_make (DwFrameMaker *maker, const DwFrameOrder *order, DwJob *job,
               GError **error)
{
  if (!update_fine_scene (maker, order, job, error))
    return NULL;

  const gboolean was_prepared = is_prepared (&maker->fine, order->settings);
  const gint64   start = g_get_monotonic_time ();
  DwFrame       *frame =
      render_level (&maker->fine, maker->effect, order, job, error);
  const gboolean was_slow = g_get_monotonic_time () - start > SLOW_MICROSECONDS;

  /* Only the whole work can prove that it is quick. */
  if (was_slow || (frame && !was_prepared))
    maker->is_slow = was_slow;
  return frame;
}

DwFrame *
dw_frame_make_coarse (DwFrameMaker *maker, const DwFrameOrder *order,
                      DwJob *job, GError **error)
{
  if (!update_fine_scene (maker, order, job, error) ||
      !update_scene (&maker->coarse, maker->fine.scene, COARSE_SCALE, job,
                     error))
    return NULL;
  return render_level (&maker->coarse, maker->effect, order, job, error);
}

gboolean
dw_frame_needs_coarse (const DwFrameMaker *maker, const DwFrameOrder *order)
{
  return maker->is_slow && !is_prepared (&maker->fine, order->settings);
}
