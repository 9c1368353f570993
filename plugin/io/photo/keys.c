/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/photo/keys.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/error.h"
#include "io/file-camera.h"
#include "io/raster/exif.h"

#define FILM_DIAGONAL 43.267 /* mm, of 36×24 */

/* Far over near, at most. A phone's disparity is known only up to a shift, and
 * may reach 0 or pass it. */
#define MOST_DEPTH_RATIO 1000.0

/* In metres: a subject at arm's length, in a large room. */
#define ASSUMED_NEAR 0.5
#define ASSUMED_FAR 10.0

/* Distances beyond these are a damaged file's. */
#define LEAST_DISTANCE 1e-6
#define MOST_DISTANCE 1e9

static void
set_number (DwSettings *keys, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  dw_settings_set (keys, key,
                   g_ascii_formatd (text, sizeof text, "%.6g", value));
}

void
dw_photo_depth_keys (const DwPhoto *photo, DwSettings *keys, GPtrArray *notes)
{
  const DwMapRange range = photo->range;
  const double     low = fmin (range.black, range.white);
  const double     high = fmax (range.black, range.white);
  const double     shift = fmax ((high - low) / MOST_DEPTH_RATIO - low, 0.0);
  double           near = range.is_disparity ? 1.0 / (high + shift) : low;
  double           far = range.is_disparity ? 1.0 / (low + shift) : high;

  if (!(near >= 0.0 && far > near * (1.0 + 1.0 / MOST_DEPTH_RATIO) &&
        far > LEAST_DISTANCE && far < MOST_DISTANCE))
    {
      near = ASSUMED_NEAR;
      far = ASSUMED_FAR;
      dw_notes_add (notes,
                    _ ("“%s” does not give its depth's range, which is assumed "
                       "to be %g to %g m."),
                    photo->name, near, far);
    }

  dw_settings_set (keys, "encoding", range.is_disparity ? "inverse" : "linear");
  dw_settings_set (keys, "invert", range.black > range.white ? "yes" : "no");
  set_number (keys, "near", near);
  set_number (keys, "far", far);
  dw_settings_set (keys, "empty", "fill"); /* so that `far` is no sky */
  dw_settings_set (keys, "radial", range.is_radial ? "yes" : "no");
  if (range.is_raw)
    dw_settings_set (keys, "despeckle", "yes");
}

/* In the picture's pixels; 0 if not known. A picture of another shape than the
 * calibration's frame is a crop that keeps one of its sides. */
static double
focal_length (const DwPhoto *photo, int width, int height)
{
  const DwFocalLength focal = photo->focal;
  GBytes             *exif = photo->parts[DW_PART_SHOWN].raster.exif;

  if (focal.length > 0.0 && focal.width > 0.0 && focal.height > 0.0)
    return focal.length *
           fmax (MAX (width, height) / fmax (focal.width, focal.height),
                 MIN (width, height) / fmin (focal.width, focal.height));
  return exif ? dw_exif_film_focal_length (exif) * hypot (width, height) /
                    FILM_DIAGONAL
              : 0.0;
}

void
dw_photo_camera_keys (const DwPhoto *photo, int width, int height,
                      DwSettings *camera)
{
  const double focal = focal_length (photo, width, height);

  if (focal > 0.0)
    dw_file_camera_set (camera, "fov",
                        2.0 * atan (0.5 * height / focal) / DW_RADIANS (1.0));
  if (photo->focus > 0.0)
    dw_file_camera_set (camera, "focus-distance", photo->focus);
}
