/* Picks the channels of a plain EXR that hold a role. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "io/openexr.h"
#include "io/profile.h"
#include "io/raster.h"

#define MAX_LISTED 24

typedef struct
{
  const DwExrChannel *channels[4];
  int                 count;
} Choice;

static const DwExrChannel *
find (const DwExrInfo *info, const char *name)
{
  for (int i = 0; i < info->n_channels; i++)
    if (g_ascii_strcasecmp (info->channels[i].name, name) == 0)
      return &info->channels[i];
  return NULL;
}

/* Each letter is a channel's name. Alpha comes too if `with_alpha`. */
static gboolean
take (const DwExrInfo *info, const char *letters, gboolean with_alpha,
      Choice *choice)
{
  const DwExrChannel *alpha = find (info, "A");

  for (choice->count = 0; *letters; letters++)
    {
      const char          name[] = { *letters, '\0' };
      const DwExrChannel *channel = find (info, name);

      if (!channel)
        return FALSE;
      choice->channels[choice->count++] = channel;
    }

  if (with_alpha && alpha)
    choice->channels[choice->count++] = alpha;
  return TRUE;
}

/* Y is luminance only without X (a vector) and RY (subsampled colour). */
static gboolean
take_picture (const DwExrInfo *info, Choice *choice)
{
  return take (info, "RGB", TRUE, choice) ||
         (!find (info, "X") && !find (info, "RY") &&
          take (info, "Y", TRUE, choice));
}

/* Colour always gets an alpha, so that it is clear outside the data window. */
static gboolean
take_color (const DwExrInfo *info, Choice *choice)
{
  static const DwExrChannel absent_alpha = { .name = "A" };

  if (!take_picture (info, choice))
    return FALSE;
  if (choice->count % 2 == 1)
    choice->channels[choice->count++] = &absent_alpha;
  return TRUE;
}

static gboolean
take_only_channel (const DwExrInfo *info, Choice *choice)
{
  *choice = (Choice){ { info->channels }, 1 };
  return info->n_channels == 1;
}

static gboolean
has_layers (const DwExrInfo *info)
{
  for (int i = 0; i < info->n_channels; i++)
    if (strchr (info->channels[i].name, '.'))
      return TRUE;
  return info->n_parts > 1;
}

/* Beside named layers, bare R, G and B are the picture and never data. */
static gboolean
choose (const DwExrInfo *info, DwRole role, Choice *choice)
{
  const gboolean plain = !has_layers (info);

  if (info->n_parts > 1)
    return FALSE;

  switch (role)
    {
    case DW_ROLE_COLOR:
    case DW_ROLE_OBJECT_COLOR:
      return take_color (info, choice);
    case DW_ROLE_NORMAL:
    case DW_ROLE_OBJECT_NORMAL:
      return plain && (take (info, "XYZ", TRUE, choice) ||
                       take (info, "RGB", TRUE, choice));
    case DW_ROLE_DEPTH:
    case DW_ROLE_OBJECT_DEPTH:
      if (!find (info, "X") && take (info, "Z", FALSE, choice))
        return TRUE;
      G_GNUC_FALLTHROUGH;
    default:
      return (plain && take_picture (info, choice)) ||
             take_only_channel (info, choice);
    }
}

static char *
list_channels (const DwExrInfo *info)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (int i = 0; i < MIN (info->n_channels, MAX_LISTED); i++)
    g_string_append_printf (list, "%s%s", i ? ", " : "",
                            info->channels[i].name);
  if (info->n_channels > MAX_LISTED)
    g_string_append (list, ", …");
  return g_utf8_make_valid (list->str, -1);
}

static gboolean
fail_channels (const DwRaster *raster, const DwExrInfo *info, GError **error)
{
  g_autofree char *list = list_channels (info);

  g_set_error (error, DW_ERROR, DW_ERROR_FILE,
               has_layers (info)
                   ? _ ("“%s” is a multilayer EXR. Save the %s pass as a file "
                        "of its own. Its channels are %s.")
                   : _ ("“%s” does not hold a %s pass. Its channels are %s."),
               raster->name, dw_role_name (raster->role), list);
  return FALSE;
}

static gboolean
read_choice (DwRaster *raster, DwExr *exr, const Choice *choice, GError **error)
{
  const DwExrInfo   *info = dw_exr_info (exr);
  g_autoptr (GError) problem = NULL;

  if (!dw_raster_allocate (raster, info->width, info->height, choice->count,
                           choice->channels[0]->is_half ? DW_STORAGE_HALF
                                                        : DW_STORAGE_FLOAT,
                           error))
    return FALSE;

  if (!dw_exr_read_channels (exr, choice->channels, choice->count,
                             dw_raster_is_color (raster) ? 0.0f : NAN,
                             raster->samples, &problem))
    return dw_raster_fail_damaged (raster, problem->message, error);

  raster->transfer = DW_TRANSFER_LINEAR;
  raster->premultiplied = TRUE;
  raster->tag = g_strdup (info->tag);
  if (info->has_chromaticities)
    raster->profile = dw_profile_from_chromaticities (info->chromaticities);
  return TRUE;
}

gboolean
dw_exr_read (DwRaster *raster, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (DwExr)  exr = dw_exr_open (raster->path, DW_MAX_SIDE, &problem);
  Choice             choice;

  if (!exr)
    return dw_raster_fail_damaged (raster, problem->message, error);
  if (!choose (dw_exr_info (exr), raster->role, &choice))
    return fail_channels (raster, dw_exr_info (exr), error);

  if (dw_exr_is_deep (exr, choice.channels[0]->part))
    {
      g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                   _ ("“%s” is a deep EXR. Save a flattened copy of it."),
                   raster->name);
      return FALSE;
    }
  return read_choice (raster, exr, &choice, error);
}
