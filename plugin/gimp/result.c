#include "config.h"

#include "gimp/result.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/parasites.h"

/* The layer that the result goes directly above: the colour layer, or the
 * topmost of its results in the same group. NULL for the top of the image. */
static const DwLayer *
find_anchor (const DwStack *stack)
{
  const DwLayer *anchor = stack->color;
  gboolean       passed_picture = FALSE;

  if (!anchor)
    return NULL;

  for (ptrdiff_t i = stack->color - stack->layers - 1; i >= 0; i--)
    {
      const DwLayer *layer = &stack->layers[i];

      if (layer->group != stack->color->group)
        continue;
      passed_picture |= layer->is_picture;
      if (layer->record &&
          (!passed_picture || dw_layer_was_made_for (layer, stack->color)))
        anchor = layer;
    }
  return anchor;
}

const DwLayer *
dw_result_find_cover (const DwStack *stack)
{
  const DwLayer *anchor = find_anchor (stack);

  for (const DwLayer *layer = stack->layers; anchor && layer < anchor; layer++)
    if (layer->is_pass && layer->is_shown)
      return layer;
  return NULL;
}

static gboolean
apply_selection (GeglBuffer *selection, const DwBand *band, GError **error)
{
  const size_t      count = (size_t) band->area.width * band->area.height;
  g_autofree float *shares = dw_alloc (count, sizeof (float), error);

  if (!shares)
    return FALSE;

  gegl_buffer_get (selection, &band->area, 1.0, babl_format ("Y float"), shares,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  for (size_t i = 0; i < count; i++)
    band->pixels[i].a *= shares[i];
  return TRUE;
}

static const DwColor *
band_pixel (const DwBand *band, int x, int y)
{
  return band->pixels + (size_t) (y - band->area.y) * band->area.width +
         (x - band->area.x);
}

static gboolean
is_clear (const DwBand *band, const GeglRectangle *part)
{
  for (int y = part->y; y < part->y + part->height; y++)
    for (int x = part->x; x < part->x + part->width; x++)
      if (band_pixel (band, x, y)->a > 0.0f)
        return FALSE;
  return TRUE;
}

/* A new layer is clear, and each tile written crosses GIMP's pipe. */
static void
write_tiles (int layer, const DwBand *band)
{
  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (layer);
  const GeglRectangle   *area = &band->area;
  GeglRectangle          tile, part;

  g_object_get (buffer, "tile-width", &tile.width, "tile-height", &tile.height,
                NULL);

  for (tile.y = area->y - area->y % tile.height;
       tile.y < area->y + area->height; tile.y += tile.height)
    for (tile.x = area->x - area->x % tile.width;
         tile.x < area->x + area->width; tile.x += tile.width)
      {
        gegl_rectangle_intersect (&part, &tile, area);
        if (!is_clear (band, &part))
          gegl_buffer_set (buffer, &part, 0, babl_format ("RGBA float"),
                           band_pixel (band, part.x, part.y),
                           area->width * (int) sizeof (DwColor));
      }
}

static gboolean
insert (const DwStack *stack, int layer, GError **error)
{
  const DwLayer *anchor = find_anchor (stack);
  const int      group = anchor && anchor->group != DW_NO_CANDIDATE
                             ? stack->layers[anchor->group].info.id
                             : DW_NO_ITEM;

  dw_gimp_change_begin (stack->image.id);

  const gboolean inserted = dw_gimp_layer_insert (
      stack->image.id, layer, group, anchor ? anchor->position : 0, error);

  dw_gimp_change_end (stack->image.id);
  return inserted;
}

/* GIMP's Cancel button ends the process, so the layer joins the image last. */
int
dw_result_add (const DwStack *stack, const DwEffect *effect,
               const DwRender *render, DwJob *job, GError **error)
{
  const int              image = stack->image.id;
  GeglRectangle          area;
  g_autoptr (GeglBuffer) selection = dw_gimp_selection (image, &area);
  g_autofree DwColor    *pixels = dw_render_region (render, &area, job, error);
  const DwBand           band = { area, pixels };

  if (!pixels || (selection && !apply_selection (selection, &band, error)))
    return DW_NO_ITEM;
  if (stack->profile)
    dw_gimp_colors_to_profile (image, pixels,
                               (size_t) area.width * area.height);

  const int layer = dw_gimp_layer_new (image, _ (effect->title), error);

  if (layer == DW_NO_ITEM)
    return DW_NO_ITEM;

  write_tiles (layer, &band);
  dw_parasite_write_result (image, layer, effect, stack->settings,
                            stack->color ? stack->color->info.name : NULL);
  return insert (stack, layer, error) ? layer : DW_NO_ITEM;
}
