#include "config.h"

#include "gimp/pixels.h"

#include "core/error.h"

/* In 8-bit codes. What lies this close to a code is that code, but for the
 * error of a conversion. */
#define EXACT_CODE 0.03f

DwPass *
dw_pixels_read (const DwImageInfo *image, const DwLayerInfo *layer,
                const Babl *format, float outside, GError **error)
{
  const GeglRectangle canvas = { 0, 0, image->width, image->height };
  DwPass       *pass = dw_pass_new (layer->name, image->width, image->height,
                                    babl_format_get_n_components (format), error);
  GeglRectangle area;

  if (!pass)
    return NULL;

  if (!gegl_rectangle_contains (&layer->bounds, &canvas))
    for (size_t i = 0; i < dw_pass_size (pass) * pass->channels; i++)
      pass->pixels[i] = outside;

  if (gegl_rectangle_intersect (&area, &layer->bounds, &canvas))
    {
      g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_shown (layer->id);
      const size_t           first = (size_t) area.y * image->width + area.x;

      area.x -= layer->bounds.x;
      area.y -= layer->bounds.y;
      gegl_buffer_get (buffer, &area, 1.0, format,
                       pass->pixels + first * pass->channels,
                       image->width * babl_format_get_bytes_per_pixel (format),
                       GEGL_ABYSS_NONE);
    }
  pass->storage = image->storage;
  return pass;
}

DwPass *
dw_pixels_read_color (const DwImageInfo *image, const char *profile,
                      const DwLayerInfo *layer, GError **error)
{
  DwPass *pass =
      dw_pixels_read (image, layer, babl_format ("RGBA float"), 0.0f, error);

  if (pass && profile)
    dw_gimp_colors_from_profile (image->id, (DwColor *) pass->pixels,
                                 dw_pass_size (pass));
  return pass;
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

/* Roberts' R2 sequence: even in any small patch, and with no grid to see. */
static inline float
dither_threshold (int x, int y)
{
  const guint32 turn = (guint32) x * 0xc13fa9a9u + (guint32) y * 0x91e10da6u;

  return dw_mix (EXACT_CODE, 1.0f - EXACT_CODE, (float) turn * 0x1p-32f);
}

/* Takes each number to one of the two codes around it. A pixel's channels share
 * a threshold, so that greys stay grey. */
static void
dither (float *numbers, int channels, const GeglRectangle *part)
{
  for (int y = part->y; y < part->y + part->height; y++)
    for (int x = part->x; x < part->x + part->width; x++)
      for (int c = 0; c < channels; c++, numbers++)
        *numbers = (float) (int) (dw_sat (*numbers) * 255.0f +
                                  dither_threshold (x, y)) /
                   255.0f;
}

/* Not through babl, whose greys are sums. */
static void
pick_numbers (float *numbers, int channels, const DwBand *band,
              const GeglRectangle *part)
{
  for (int y = part->y; y < part->y + part->height; y++)
    for (int x = part->x; x < part->x + part->width; x++)
      {
        const DwColor *pixel = band_pixel (band, x, y);

        *numbers++ = pixel->r;
        if (channels > 2)
          {
            *numbers++ = pixel->g;
            *numbers++ = pixel->b;
          }
        if (channels % 2 == 0)
          *numbers++ = pixel->a;
      }
}

/* Clear tiles of colour are left out, since each one crosses GIMP's pipe. */
static void
write_tiles (int layer, const DwBand *band, gboolean is_color, gboolean dithers)
{
  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (layer);
  const Babl            *stored = dw_gimp_stored_format (layer);
  const int              channels = babl_format_get_n_components (stored);
  const GeglRectangle   *area = &band->area;
  GeglRectangle          tile, part;

  g_object_get (buffer, "tile-width", &tile.width, "tile-height", &tile.height,
                NULL);

  g_autofree float *numbers =
      g_new (float, (size_t) tile.width *tile.height *channels);

  for (tile.y = area->y - area->y % tile.height;
       tile.y < area->y + area->height; tile.y += tile.height)
    for (tile.x = area->x - area->x % tile.width;
         tile.x < area->x + area->width; tile.x += tile.width)
      {
        gegl_rectangle_intersect (&part, &tile, area);
        if (is_color && is_clear (band, &part))
          continue;

        if (is_color)
          babl_process_rows (babl_fish ("RGBA float", stored),
                             band_pixel (band, part.x, part.y),
                             area->width * (int) sizeof (DwColor), numbers,
                             part.width * channels * (int) sizeof (float),
                             part.width, part.height);
        else
          pick_numbers (numbers, channels, band, &part);
        if (dithers)
          dither (numbers, channels, &part);
        gegl_buffer_set (buffer, &part, 0, stored, numbers,
                         GEGL_AUTO_ROWSTRIDE);
      }
}

void
dw_pixels_write_color (const DwImageInfo *image, const char *profile, int layer,
                       const DwBand *band)
{
  if (profile)
    dw_gimp_colors_to_profile (image->id, band->pixels,
                               (size_t) band->area.width * band->area.height);
  write_tiles (layer, band, TRUE, image->storage == DW_STORAGE_U8);
}

void
dw_pixels_write_numbers (int layer, const DwBand *band)
{
  write_tiles (layer, band, FALSE, FALSE);
}

float *
dw_pixels_read_mask (GeglBuffer *mask, const GeglRectangle *area,
                     GError **error)
{
  float *shares =
      dw_alloc ((size_t) area->width * area->height, sizeof (float), error);

  if (shares)
    gegl_buffer_get (mask, area, 1.0, dw_gimp_mask_format (mask), shares,
                     GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return shares;
}

gboolean
dw_pixels_write_mask (int mask, const GeglRectangle *place, const DwBand *band,
                      GError **error)
{
  GeglRectangle     area = band->area;
  g_autofree float *numbers =
      dw_alloc ((size_t) area.width * area.height, sizeof (float), error);

  if (!numbers)
    return FALSE;

  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (mask);

  pick_numbers (numbers, 1, band, &area);
  area.x -= place->x;
  area.y -= place->y;
  gegl_buffer_set (buffer, &area, 0, dw_gimp_mask_format (buffer), numbers,
                   GEGL_AUTO_ROWSTRIDE);
  return TRUE;
}

const char *
dw_pixels_transfer_name (const DwImageInfo *image)
{
  return image->transfer == DW_TRANSFER_LINEAR ? "linear" : "srgb";
}
