/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "support/support.h"

#define HALF_MAX 65504.0f
#define HALF_DIGITS 11
#define HALF_MIN_EXPONENT (-13)

DwPass *
dw_test_pass (const char *name, int width, int height, int channels,
              DwTestPixelFunc func, gconstpointer data)
{
  DwPass *pass = dw_pass_new (name, width, height, channels, NULL);

  g_assert_nonnull (pass);
  pass->is_file = TRUE;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      func (x, y, pass->pixels + ((size_t) y * width + x) * channels, data);
  return pass;
}

static float
round_to_code (float value, double top)
{
  return (float) (round (dw_sat (value) * top) / top);
}

static float
round_to_half (float value)
{
  int exponent;

  if (!(fabsf (value) <= HALF_MAX))
    return value * INFINITY;

  frexpf (value, &exponent);
  exponent = MAX (exponent, HALF_MIN_EXPONENT) - HALF_DIGITS;
  return ldexpf (rintf (ldexpf (value, -exponent)), exponent);
}

static float
round_to (float value, DwStorage storage)
{
  switch (storage)
    {
    case DW_STORAGE_U8:
      return round_to_code (value, G_MAXUINT8);
    case DW_STORAGE_U16:
      return round_to_code (value, G_MAXUINT16);
    case DW_STORAGE_U32:
      return round_to_code (value, G_MAXUINT32);
    case DW_STORAGE_HALF:
      return round_to_half (value);
    default:
      return value;
    }
}

void
dw_test_quantise (DwPass *pass, DwStorage storage)
{
  for (size_t i = 0; i < dw_pass_size (pass) * pass->channels; i++)
    pass->pixels[i] = round_to (pass->pixels[i], storage);
  pass->storage = storage;
}

void
dw_test_passes_drop (DwTestPasses *passes, DwRole role)
{
  g_clear_pointer (&passes->role[role], dw_pass_free);
}

void
dw_test_passes_clear (DwTestPasses *passes)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    dw_test_passes_drop (passes, role);
}

DwPass *
dw_test_read_pass (DwRole role, gboolean required, gpointer passes,
                   GError **error)
{
  const DwPass *pass = ((const DwTestPasses *) passes)->role[role];

  if (!pass)
    return NULL;

  DwPass *copy = g_memdup2 (pass, sizeof *pass);

  copy->name = g_strdup (pass->name);
  copy->pixels = g_memdup2 (pass->pixels, dw_pass_size (pass) * pass->channels *
                                              sizeof (float));
  copy->names = g_strdupv (pass->names);
  copy->tag = dw_settings_copy (pass->tag);
  return copy;
}
