#include "config.h"

#include "gimp/stacking.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/render.h"
#include "gimp/backdrop.h"
#include "gimp/pixels.h"
#include "gimp/record.h"

/* Ink that covers less of a pixel leaves it to what lies behind. Effects draw
 * this line at a half; it is lower here so that rounding does not cross it. */
#define LEAST_COVER 0.45f

gboolean
dw_stacking_is_off (const DwSettings *settings)
{
  const char *source = dw_settings_get (settings, "source");

  return source &&
         g_ascii_strcasecmp (source, dw_sources[DW_SOURCE_COLOR].name) == 0;
}

DwPicture
dw_stacking_picture (const DwSettings *settings, DwNeeds needs)
{
  const gboolean requires_color =
      (needs.required & DW_ROLE_BIT (DW_ROLE_COLOR)) != 0;

  return dw_stacking_is_off (settings) || (requires_color && !needs.stacked)
             ? DW_PICTURE_LAYER
             : DW_PICTURE_BACKDROP;
}

static gboolean
is_depth_key (const char *key)
{
  return g_str_has_prefix (key, "depth-") &&
         (dw_reading_param (key) || dw_is_layer_key (key));
}

/* The ink's depth must be in the units of the scene that it joins. */
static void
adopt_depth_keys (DwSettings *settings, const DwSettings *from)
{
  for (guint i = dw_settings_count (settings); i-- > 0;)
    if (is_depth_key (dw_settings_key (settings, i)))
      dw_settings_set (settings, dw_settings_key (settings, i), NULL);
  for (guint i = 0; i < dw_settings_count (from); i++)
    if (is_depth_key (dw_settings_key (from, i)))
      dw_settings_set (settings, dw_settings_key (from, i),
                       dw_settings_value (from, i));
}

/* How much of each pixel the layer covers now: a selection, an eraser or a mask
 * may have taken ink away. The last channel holds it. */
static DwPass *
read_cover (const DwStack *stack, const DwLayer *layer, GError **error)
{
  DwLayerInfo        mask_info = layer->info;
  const float        opacity = (float) dw_gimp_layer_opacity (layer->info.id);
  g_autoptr (DwPass) cover = dw_pixels_read (
      &stack->image, &layer->info, babl_format ("YA float"), 0.0f, error);
  g_autoptr (DwPass) mask = NULL;

  mask_info.id = dw_gimp_layer_mask (layer->info.id);
  if (cover && mask_info.id != DW_NO_ITEM)
    mask = dw_pixels_read (&stack->image, &mask_info, babl_format ("Y float"),
                           0.0f, error);
  if (!cover || (mask_info.id != DW_NO_ITEM && !mask))
    return NULL;

  for (size_t i = 0; i < dw_pass_size (cover); i++)
    cover->pixels[2 * i + 1] *= mask ? opacity * mask->pixels[i] : opacity;
  return g_steal_pointer (&cover);
}

static DwRender *
render_again (const DwStack *stack, const DwLayer *layer,
              const DwEffect *effect, const DwSettings *settings,
              GError **error)
{
  const DwCall call = { .image = stack->image.id,
                        .drawable = layer->info.id,
                        .is_update = TRUE };
  DwNeeds      needs;

  if (!dw_effect_check (effect, settings, &needs, error))
    return NULL;

  g_autoptr (DwStack) own = dw_stack_new (&call, settings, error);
  g_autoptr (DwScene) scene =
      own ? dw_passes_load (own, needs, dw_stacking_picture (settings, needs),
                            NULL, error)
          : NULL;

  return scene ? dw_render_new (effect, settings, scene, NULL, error) : NULL;
}

static gboolean
add_ink (const DwStack *stack, const DwLayer *layer, DwScene *scene,
         GError **error)
{
  const DwEffect        *effect;
  g_autoptr (DwSettings) settings =
      dw_record_settings (layer->record, layer->info.name, &effect, error);

  if (!settings || !effect->render_depth)
    return settings != NULL;

  adopt_depth_keys (settings, stack->settings);

  const size_t         size = dw_scene_size (scene);
  g_autoptr (DwRender) render =
      render_again (stack, layer, effect, settings, error);
  g_autoptr (DwPass) cover = render ? read_cover (stack, layer, error) : NULL;
  g_autofree float  *depth =
      cover ? dw_alloc (size, sizeof (float), error) : NULL;

  if (!depth)
    return FALSE;

  for (size_t i = 0; i < size; i++)
    depth[i] = scene->depth[i];
  if (!dw_render_depth (render, depth, NULL, error))
    return FALSE;

  for (size_t i = 0; i < size; i++)
    if (dw_pass_pixel (cover, i)[1] >= LEAST_COVER)
      scene->depth[i] = depth[i];
  return TRUE;
}

/* A depth that a result made holds the ink of all that lies below it. */
static int
count_newer_layers (const DwStack *stack)
{
  const DwLayer *depth = NULL;

  dw_stack_find (stack, DW_ROLE_DEPTH, &depth, NULL);
  return depth && dw_record_is_depth (depth->record)
             ? (int) (depth - stack->layers)
             : stack->count;
}

DwScene *
dw_stacking_load (const DwStack *stack, DwNeeds needs, DwPicture picture,
                  DwJob *job, GError **error)
{
  const gboolean is_stacked =
      needs.stacked && !dw_stacking_is_off (stack->settings);
  g_autoptr (DwScene) scene =
      dw_passes_load (stack, needs, picture, job, error);

  if (!scene || !is_stacked || !scene->depth)
    return g_steal_pointer (&scene);

  for (int i = count_newer_layers (stack) - 1; i >= 0; i--)
    {
      const DwLayer     *layer = &stack->layers[i];
      g_autoptr (GError) cause = NULL;

      if (dw_record_is_result (layer->record) && dw_backdrop_holds (stack, i) &&
          !add_ink (stack, layer, scene, &cause))
        dw_scene_note (scene,
                       _ ("“%s” is taken to lie at the depth of what it "
                          "covers. %s"),
                       layer->info.name, cause->message);
      if (!dw_job_continues (job, error))
        return NULL;
    }
  return g_steal_pointer (&scene);
}
