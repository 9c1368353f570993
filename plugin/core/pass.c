#include "config.h"

#include "core/pass.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/error.h"

DwPass *
dw_pass_new (const char *name, int width, int height, int channels,
             GError **error)
{
  if (width < 1 || height < 1 || width > DW_MAX_SIDE || height > DW_MAX_SIDE)
    {
      g_set_error (error, DW_ERROR, DW_ERROR_PASS,
                   _ ("“%s” is %d×%d pixels, but a side must be from 1 to %d."),
                   name, width, height, DW_MAX_SIDE);
      return NULL;
    }

  float *pixels =
      dw_alloc ((size_t) width * height, channels * sizeof (float), error);

  if (!pixels)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  DwPass *pass = g_new (DwPass, 1);

  *pass = (DwPass){ .name = g_strdup (name),
                    .width = width,
                    .height = height,
                    .channels = channels,
                    .pixels = pixels,
                    .storage = DW_STORAGE_FLOAT,
                    .transfer = DW_TRANSFER_LINEAR,
                    .tag = dw_settings_new () };
  return pass;
}

void
dw_pass_free (DwPass *pass)
{
  if (!pass)
    return;

  g_free (pass->name);
  g_free (pass->pixels);
  dw_settings_free (pass->tag);
  g_free (pass);
}

/* The R2 low-discrepancy sequence: unlike a grid, it cannot beat against a
 * pattern in the picture. */
size_t
dw_scattered_index (int width, int height, int n)
{
  const double across = 0.5 + n * 0.7548776662466927;
  const double down = 0.5 + n * 0.5698402909980532;

  return (size_t) ((down - floor (down)) * height) * width +
         (size_t) ((across - floor (across)) * width);
}
