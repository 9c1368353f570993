/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Says how a depth pass was read: in words, and as keys. */
#include "config.h"

#include "decode/depth/depth.h"

#include <glib/gi18n-lib.h>

#include "decode/auto-keys.h"

/* Three digits, without an exponent unless the number is huge or tiny. */
static char *
format_number (double number)
{
  if (number >= 100.0 && number < 1e6)
    return g_strdup_printf ("%.0f", number);

  g_autofree char *text = g_strdup_printf ("%.3g", number);
  GString         *tidy = g_string_new (text);

  g_string_replace (tidy, "e+0", "e", 1);
  g_string_replace (tidy, "e+", "e", 1);
  return g_string_free (tidy, FALSE);
}

static const char *
encoding_words (const DwDepthReading *reading)
{
  switch (reading->encoding)
    {
    case DW_DEPTH_DISTANCE:
      return fabs (reading->scale - 0.001) < 1e-9
                 ? _ ("millimetres as metres")
                 : _ ("distance in scene units");
    case DW_DEPTH_LINEAR:
      return reading->invert ? _ ("ramp, white is near")
                             : _ ("ramp, black is near");
    case DW_DEPTH_INVERSE:
      return reading->invert ? _ ("disparity, black is near")
                             : _ ("disparity, white is near");
    case DW_DEPTH_UNITY_PACKED:
      return _ ("Unity's packed depth");
    case DW_DEPTH_RGBA_PACKED:
      return _ ("depth packed into RGBA");
    default:
      return dw_depth_white_is_near (reading) ? _ ("reversed Z-buffer")
                                              : _ ("Z-buffer");
    }
}

static gboolean
has_clip_end (const DwDepthReading *reading)
{
  return reading->encoding == DW_DEPTH_DISTANCE &&
         reading->far_end == DW_END_SKY;
}

static char *
describe (const DwScene *scene, const DwDepthReading *reading)
{
  const gboolean           is_clipped = has_clip_end (reading);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char         *nearest = format_number (scene->nearest);
  g_autofree char         *farthest = format_number (scene->farthest);
  g_autofree char         *marker = format_number (
              is_clipped ? dw_depth_plateau (reading) : reading->sky_marker);

  /* Translators: a range of distances, such as "3.1 to 412". */
  g_autofree char *range = g_strdup_printf (_ ("%s to %s"), nearest, farthest);
  g_autofree char *sky = g_strdup_printf (_ ("sky at %s"), marker);

  g_strv_builder_add_many (builder, encoding_words (reading), range, NULL);
  if (is_clipped || !isnan (reading->sky_marker))
    g_strv_builder_add (builder, sky);
  if (reading->has_empty)
    g_strv_builder_add (builder, reading->empty == DW_EMPTY_FILL
                                     ? _ ("holes filled")
                                     : _ ("sky where empty"));
  if (reading->colormap != DW_COLORMAP_NONE)
    g_strv_builder_add (builder, dw_colormap_name (reading->colormap));
  if (reading->radial)
    g_strv_builder_add (builder, _ ("radial"));
  if (reading->is_noisy)
    g_strv_builder_add (builder, _ ("noisy"));
  if (reading->snap)
    g_strv_builder_add (builder, _ ("snapped to the colour"));

  g_auto (GStrv) parts = g_strv_builder_end (builder);

  return g_strjoinv (_ (", "), parts);
}

/* 1 − value means nothing for numbers without an end. */
static const char *
flip_keys (const DwDepthReading *reading)
{
  if (reading->encoding == DW_DEPTH_DISTANCE && !reading->invert)
    return "depth-encoding=inverse depth-invert=no depth-near=auto "
           "depth-far=auto";
  if (reading->encoding == DW_DEPTH_INVERSE && reading->exceeds_one)
    return isinf (reading->far) ? "depth-encoding=distance depth-invert=no"
                                : "depth-encoding=linear depth-invert=no";
  if (reading->encoding == DW_DEPTH_LINEAR)
    return reading->invert ? "depth-encoding=linear depth-invert=no"
                           : "depth-encoding=linear depth-invert=yes";
  if (reading->encoding == DW_DEPTH_INVERSE)
    return reading->invert ? "depth-encoding=inverse depth-invert=no"
                           : "depth-encoding=inverse depth-invert=yes";
  return reading->invert ? "depth-invert=no" : "depth-invert=yes";
}

void
dw_depth_report (DwScene *scene, const DwScene *own, DwRole role,
                 const DwPassKeys *keys, const DwDepthReading *reading)
{
  const DwAutoKeys autos = { scene, role, keys };

  scene->readings[role] = describe (own, reading);
  if (own == scene)
    {
      scene->white_is_near = dw_depth_white_is_near (reading);
      scene->depth_flip = flip_keys (reading);
    }

  dw_auto_record (&autos, "transfer", reading->transfer);
  dw_auto_record (&autos, "encoding", reading->encoding);
  dw_auto_record (&autos, "invert", reading->invert);
  dw_auto_record (&autos, "radial", reading->radial);
  dw_auto_record (&autos, "channel", reading->channel);
  dw_auto_record (&autos, "snap", reading->snap);
  dw_auto_record (&autos, "scale", reading->scale);
  dw_auto_record (&autos, "nearest", own->nearest);
  dw_auto_record (&autos, "farthest", own->farthest);

  /* A frame without empty pixels says nothing about the next one's. */
  if (has_clip_end (reading))
    {
      dw_auto_record (&autos, "empty", DW_EMPTY_SKY);
      dw_auto_record (&autos, "far", dw_depth_plateau (reading));
    }
  else if (reading->encoding == DW_DEPTH_LINEAR &&
           reading->far_end == DW_END_SURFACE)
    dw_auto_record (&autos, "empty", DW_EMPTY_FILL);
  else if (reading->has_empty || reading->far_end == DW_END_SKY)
    dw_auto_record (&autos, "empty", reading->empty);
  if (reading->colormap != DW_COLORMAP_NONE)
    dw_auto_record (&autos, "colormap", reading->colormap);
  if (reading->encoding == DW_DEPTH_RGBA_PACKED)
    dw_auto_record (&autos, "packing", reading->packing);
  if (reading->encoding != DW_DEPTH_DISTANCE)
    {
      dw_auto_record (&autos, "near", reading->near);
      if (!reading->has_model_far)
        dw_auto_record (&autos, "far", reading->far);
    }
}
