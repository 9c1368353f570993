/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells the user what a depth pass's reading assumes, and which key settles it.
 */
#include "config.h"

#include "decode/depth/depth.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/depth/guess.h"
#include "decode/probes.h"
#include "decode/transfer.h"

/* The share of the picture at one end of the range that counts as clipped, if
 * surfaces run into that end: their last numbers are this close to it. */
#define CLIPPED_SHARE 0.1
#define CLOSE_TO_END 0.04f

/* A sky meets surfaces with a jump; a clipped part continues them. Returns the
 * share of the picture that is clipped to `end`. */
static double
clipped_share (const DwPass *pass, DwTransfer transfer, float end)
{
  int at_end = 0, borders = 0, continuous = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    at_end +=
        fabsf (dw_transfer_number (pass, transfer, dw_probe_index (pass, n)) -
               end) < DW_END_TOLERANCE;
  if (at_end < CLIPPED_SHARE * DW_N_PROBES)
    return 0.0;

  for (int x = 0; x < pass->width; x += MAX (pass->width / 64, 1))
    for (size_t i = x; i + pass->width < dw_pass_size (pass); i += pass->width)
      {
        const float a = fabsf (dw_transfer_number (pass, transfer, i) - end);
        const float b =
            fabsf (dw_transfer_number (pass, transfer, i + pass->width) - end);

        if ((a < DW_END_TOLERANCE) != (b < DW_END_TOLERANCE))
          {
            borders++;
            continuous += a + b < CLOSE_TO_END;
          }
      }
  return continuous > borders / 2 ? (double) at_end / DW_N_PROBES : 0.0;
}

static gboolean
is_all_sky (const DwScene *scene)
{
  for (size_t i = dw_scene_size (scene); i-- > 0;)
    if (!dw_is_sky (scene->depth[i]))
      return FALSE;
  return TRUE;
}

static void
note_clipping (DwScene *scene, const DwPass *pass,
               const DwDepthReading *reading)
{
  if (is_all_sky (scene))
    {
      dw_notes_add (
          scene->notes,
          _ ("“%s” holds nothing but sky. If it was opened into an integer "
             "image, its distances were clipped: add it again with Add Pass."),
          pass->name);
      return;
    }

  /* A Z-buffer keeps nearly all of a scene beside its far end. */
  if (reading->exceeds_one || reading->is_unclamped ||
      (dw_depth_is_reciprocal (reading) && !dw_depth_white_is_near (reading)))
    return;

  /* Disparity does fade into a sky of 0. */
  const double share = clipped_share (pass, reading->transfer, 1.0f) +
                       (reading->encoding == DW_DEPTH_LINEAR
                            ? clipped_share (pass, reading->transfer, 0.0f)
                            : 0.0);

  if (share > 0.0)
    dw_notes_add (scene->notes,
                  _ ("“%s” is clipped: %.0f%% of it lies at the end of its "
                     "range, and has no depth. Export it as a float EXR or "
                     "with a wider range, and add it with Add Pass."),
                  pass->name, 100.0 * share);
}

static void
note_distances (DwScene *scene, const char *name, const DwPassKeys *keys,
                const DwDepthReading *reading)
{
  if (keys->encoding == DW_AUTO && isnan (keys->scale) &&
      reading->source == DW_STORAGE_U16)
    dw_notes_add (scene->notes,
                  _ ("“%s”: taken as a sensor's millimetres. For another "
                     "unit, set the depth scale."),
                  name);
  if (reading->may_have_sky_at_one)
    dw_notes_add (scene->notes,
                  _ ("“%s”: the pixels of exactly 1 are taken as a surface "
                     "at that distance. If they are sky, set "
                     "depth-encoding=linear and depth-near=0."),
                  name);
  if (reading->may_be_disparity)
    dw_notes_add (
        scene->notes,
        _ ("“%s”: taken as distances, but it may be disparity. If near and "
           "far are swapped, set depth-encoding=inverse."),
        name);
}

static void
note_meaning (DwScene *scene, const char *name, const DwPassKeys *keys,
              const DwDepthReading *reading)
{
  const gboolean is_guess =
      keys->encoding == DW_AUTO && reading->encoding < DW_DEPTH_UNITY_PACKED;

  if (reading->encoding == DW_DEPTH_DISTANCE)
    {
      note_distances (scene, name, keys, reading);
      return;
    }

  if (reading->colormap != DW_COLORMAP_NONE && keys->invert == DW_AUTO)
    dw_notes_add (
        scene->notes,
        dw_depth_white_is_near (reading)
            ? _ ("“%s”: red or yellow is taken as near. If it is far, "
                 "set depth-encoding=linear and depth-invert=no.")
            : _ ("“%s”: blue or black is taken as near. If it is far, "
                 "set depth-encoding=inverse and depth-invert=no."),
        name);
  else if (is_guess && reading->is_unclamped)
    dw_notes_add (scene->notes,
                  reading->invert
                      ? _ ("“%s”: taken as an unclamped ramp with white near. "
                           "If near and far are swapped, set "
                           "depth-encoding=linear and depth-invert=no.")
                      : _ ("“%s”: taken as an unclamped ramp with black near. "
                           "If near and far are swapped, set "
                           "depth-encoding=linear and depth-invert=yes."),
                  name);
  else if (is_guess && dw_depth_white_is_near (reading))
    dw_notes_add (scene->notes,
                  _ ("“%s”: white is taken as near. If it is far, set the "
                     "depth encoding to %s."),
                  name,
                  reading->exceeds_one && isinf (reading->far) ? "distance"
                                                               : "linear");
  else if (is_guess)
    dw_notes_add (scene->notes,
                  _ ("“%s”: black is taken as near. If it is far, set the "
                     "depth encoding to inverse."),
                  name);

  if (reading->encoding == DW_DEPTH_INVERSE)
    {
      if (isnan (keys->near))
        dw_notes_add (
            scene->notes,
            _ ("“%s”: read as disparity, with the near end assumed at %g."),
            name, reading->near);
    }
  else if (dw_depth_is_reciprocal (reading))
    {
      if (isnan (keys->near) || isnan (keys->far))
        dw_notes_add (scene->notes,
                      _ ("“%s”: the camera's near and far planes are assumed "
                         "at %g and %g."),
                      name, reading->near, reading->far);
    }
  else if (isnan (keys->far) ||
           (isnan (keys->near) && reading->encoding == DW_DEPTH_LINEAR))
    dw_notes_add (scene->notes,
                  _ ("“%s”: read as a ramp, assumed to run from %g to %g."),
                  name, reading->near, reading->far);
}

static void
note_plateau (DwScene *scene, const char *name, const DwPassKeys *keys,
              const DwDepthReading *reading)
{
  const double distance = dw_depth_plateau (reading);

  if (reading->far_end == DW_END_SKY &&
      (keys->empty == DW_AUTO || isnan (keys->far)))
    dw_notes_add (scene->notes,
                  _ ("“%s”: the distance %g is taken as the camera's clip end, "
                     "and so as sky. If it is a wall, set depth-empty=fill."),
                  name, distance);
  else if (reading->far_end == DW_END_DOUBTFUL)
    dw_notes_add (
        scene->notes,
        _ ("“%s”: the background at the distance %g is taken as a wall. If it "
           "is sky, set depth-empty=sky and depth-far=%g."),
        name, distance, distance);
}

static void
note_far_end (DwScene *scene, const char *name, const DwPassKeys *keys,
              const DwDepthReading *reading)
{
  /* Disparity needs a distance for its wall; a ramp has one. */
  const char *remedy =
      reading->encoding == DW_DEPTH_LINEAR ? "depth-empty=fill" : "depth-far";

  if (reading->encoding == DW_DEPTH_DISTANCE)
    note_plateau (scene, name, keys, reading);
  else if (reading->far_end == DW_END_SURFACE && keys->empty == DW_AUTO)
    dw_notes_add (
        scene->notes,
        _ ("“%s”: surfaces run smoothly into its far end, which is taken as a "
           "wall at %g. If it is sky, set depth-empty=sky."),
        name, reading->far);
  else if (reading->far_end == DW_END_SKY ||
           reading->far_end == DW_END_DOUBTFUL)
    dw_notes_add (scene->notes,
                  _ ("“%s”: its far end is taken as sky. If it is the farthest "
                     "wall, set %s."),
                  name, remedy);
}

static void
note_place (DwScene *scene, const DwPass *pass, const DwPassKeys *keys,
            const DwDepthReading *reading)
{
  if (keys->channel == DW_AUTO && reading->channel == DW_CHANNEL_ALPHA)
    dw_notes_add (scene->notes,
                  _ ("“%s”: the depth is taken from the alpha channel. If it "
                     "is in another, set depth-channel."),
                  pass->name);
  else if (keys->channel == DW_AUTO && dw_alpha_holds_data (pass))
    dw_notes_add (scene->notes,
                  _ ("“%s”: its alpha channel is not used, but looks like "
                     "data. If it holds the depth, set depth-channel=alpha."),
                  pass->name);
  if (keys->colormap == DW_AUTO && reading->colormap != DW_COLORMAP_NONE)
    dw_notes_add (scene->notes,
                  _ ("“%s” is painted with the colour map %s, and was turned "
                     "back to numbers. A grey or NumPy map is more exact."),
                  pass->name, dw_colormap_name (reading->colormap));
  if (reading->is_negated)
    dw_notes_add (
        scene->notes,
        _ ("“%s”: its numbers are negative, and are read without their sign."),
        pass->name);
}

static void
note_empty (DwScene *scene, const char *name, const DwPassKeys *keys,
            const DwDepthReading *reading)
{
  if (reading->had_fringe)
    dw_notes_add (scene->notes,
                  _ ("“%s” was averaged with its empty background, and its "
                     "rims have been mended. For exact ones, render the depth "
                     "without a pixel filter."),
                  name);
  if (keys->empty != DW_AUTO || !reading->has_empty)
    return;

  if (reading->empty == DW_EMPTY_FILL)
    dw_notes_add (scene->notes,
                  _ ("“%s”: pixels without data are taken as holes, and "
                     "filled. If they are sky, set depth-empty=sky."),
                  name);
  else if (!reading->is_object && reading->encoding == DW_DEPTH_DISTANCE &&
           (reading->source == DW_STORAGE_U16 ||
            (reading->is_noisy && reading->source != DW_STORAGE_HALF)))
    dw_notes_add (scene->notes,
                  _ ("“%s”: pixels without data are taken as sky. If they are "
                     "a sensor's holes, set depth-empty=fill."),
                  name);
}

void
dw_depth_note (DwScene *scene, const DwPass *pass, const DwPassKeys *keys,
               const DwDepthReading *reading)
{
  if (reading->transfer != pass->transfer &&
      dw_transfer_prove (pass, keys->transfer) == DW_AUTO)
    dw_notes_add (scene->notes,
                  _ ("“%s”: taken to have been converted when it was opened, "
                     "and read with transfer=%s."),
                  pass->name,
                  reading->transfer == DW_TRANSFER_SRGB ? "srgb" : "linear");
  note_place (scene, pass, keys, reading);
  if (!reading->is_object)
    {
      note_meaning (scene, pass->name, keys, reading);
      note_far_end (scene, pass->name, keys, reading);
    }
  if (reading->lost_alpha)
    dw_notes_add (scene->notes,
                  _ ("“%s” is a packed DepthNormals texture that has lost its "
                     "alpha, so only 255 steps of depth are left. Save the "
                     "texture itself as an RGBA PNG, not a screenshot."),
                  pass->name);
  if (reading->had_static && keys->solidify == DW_AUTO)
    dw_notes_add (scene->notes,
                  _ ("“%s” flickers between a see-through surface and what "
                     "lies behind it. That surface is taken as solid. To keep "
                     "the flicker, set depth-solidify=no."),
                  pass->name);
  note_empty (scene, pass->name, keys, reading);
  note_clipping (scene, pass, reading);
}
