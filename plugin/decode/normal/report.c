/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Says how a normal pass was read: in words, and as keys. */
#include "config.h"

#include "decode/normal/normal.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/auto-keys.h"

static gboolean
is_flipped (const DwNormalReading *reading, int a)
{
  const DwVec3 axis = reading->fit.axes.axis[a];

  return reading->flip[a] != (reading->fit.space != DW_SPACE_WORLD &&
                              axis.x + axis.y + axis.z < 0.0f);
}

static const char *
kind_words (const DwNormalReading *reading)
{
  if (reading->fit.space == DW_SPACE_WORLD)
    return _ ("world normals");
  if (reading->fit.space == DW_SPACE_RAY)
    return _ ("normals relative to the ray");
  return reading->encoding == DW_NORMAL_UNITY_PACKED
             ? _ ("Unity's packed normals")
             : _ ("view normals");
}

static char *
verdict_words (const DwNormalReading *reading)
{
  const double within = MAX (ceil (reading->fit.median * 10.0), 1.0) / 10.0;

  switch (reading->verdict)
    {
    case DW_NORMALS_FITTED:
    case DW_NORMALS_ROUGH:
      return g_strdup_printf (_ ("fitted within %.1f°"), within);
    case DW_NORMALS_LEANING:
      return g_strdup (_ ("leaning as the depth does"));
    case DW_NORMALS_UNFIT:
    case DW_NORMALS_DOUBTFUL:
      return g_strdup_printf (_ ("%.0f° from the depth at best"), within);
    default:
      return g_strdup (_ ("not checked against the depth"));
    }
}

static char *
shift_words (const DwScene *scene)
{
  const DwPoint shift =
      dw_camera_shift (&scene->camera, dw_scene_frame (scene));

  /* Adding 0 makes −0 plain. */
  return g_strdup_printf (_ ("lens shift X %.3f Y %.3f"),
                          round (1000.0 * shift.x) / 1000.0 + 0.0,
                          round (1000.0 * shift.y) / 1000.0 + 0.0);
}

static char *
describe (const DwScene *scene, const DwNormalReading *reading)
{
  const char *flips[] = { _ ("X flipped"), _ ("Y flipped"), _ ("Z flipped") };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char         *verdict = verdict_words (reading);
  g_autofree char         *camera =
      scene->camera.projection == DW_PERSPECTIVE
                  ? g_strdup_printf (_ ("field of view %.1f°"), dw_camera_fov (scene))
                  : g_strdup_printf (_ ("orthographic view %.3g units high"),
                                     dw_scene_frame (scene).height /
                                         scene->camera.pixels_per_unit);
  g_autofree char *shift = shift_words (scene);

  g_strv_builder_add (builder, reading->verdict == DW_NORMALS_UNFIT
                                   ? _ ("not used")
                                   : kind_words (reading));
  if (reading->encoding == DW_NORMAL_OCTAHEDRAL)
    g_strv_builder_add (builder, _ ("octahedral"));
  for (int a = 0; a < 3; a++)
    if (is_flipped (reading, a))
      g_strv_builder_add (builder, flips[a]);
  g_strv_builder_add (builder, verdict);
  if (reading->fit.may_zoom)
    g_strv_builder_add (builder, camera);
  if (reading->fit.is_shifted)
    g_strv_builder_add (builder, shift);
  if (reading->fit.back_share > DW_NOTABLE_BACK_SHARE)
    g_strv_builder_add (builder, _ ("back faces turned"));

  g_auto (GStrv) parts = g_strv_builder_end (builder);

  return g_strjoinv (_ (", "), parts);
}

static void
note_trouble (DwScene *scene, const char *name, const DwNormalReading *reading)
{
  if (reading->is_depth_swapped)
    dw_notes_add (scene->notes,
                  _ ("“%s” leans against the depth, whose near and far are "
                     "probably swapped. If so, invert the depth."),
                  name);
  else if (reading->verdict == DW_NORMALS_UNFIT && reading->fit.may_turn)
    dw_notes_add (
        scene->notes,
        _ ("“%s” does not fit the depth from any angle, so it is not used, and "
           "normals are made from the depth. Use float depth or give its near "
           "and far, and check that both passes show one frame."),
        name);
  else if (reading->verdict == DW_NORMALS_UNFIT)
    dw_notes_add (
        scene->notes,
        _ ("“%s” does not fit the depth in any reading, so it is not used, and "
           "normals are made from the depth. Check the depth's encoding, near "
           "and far, and that both passes show one frame. To use it as it is, "
           "set normal-space and the three normal-flip keys."),
        name);
  else if (reading->verdict == DW_NORMALS_ROUGH)
    dw_notes_add (scene->notes,
                  _ ("“%s” fits this depth only roughly. Creases are right, "
                     "but the direction of light may be off. Use float depth, "
                     "or give its near and far."),
                  name);
  else if (reading->fit.may_turn && reading->verdict != DW_NORMALS_FITTED)
    dw_notes_add (scene->notes,
                  _ ("“%s”: the camera's rotation cannot be found from this "
                     "depth, so light will fall from the wrong side. Use "
                     "float depth, give its near and far, or set world-x, "
                     "world-y and world-z."),
                  name);
  else if (reading->verdict == DW_NORMALS_DOUBTFUL)
    dw_notes_add (scene->notes,
                  _ ("“%s” does not fit the depth, and is read without a fit. "
                     "Check the depth's encoding, near and far, and that both "
                     "passes show one frame."),
                  name);
}

void
dw_normal_report (DwScene *scene, DwRole role, const char *name,
                  const DwPassKeys *keys, const DwNormalReading *reading)
{
  const DwAutoKeys autos = { scene, role, keys };

  scene->readings[role] = describe (scene, reading);
  note_trouble (scene, name, reading);

  /* Recorded keys would vouch for the pass in the next frame. */
  if (reading->verdict == DW_NORMALS_UNFIT)
    return;

  if (!reading->is_relabelled)
    dw_auto_record (&autos, "transfer", reading->transfer);
  dw_auto_record (&autos, "encoding", reading->encoding);
  dw_auto_record (&autos, "space", reading->fit.space);
  dw_auto_record (&autos, "flip-x", is_flipped (reading, 0));
  dw_auto_record (&autos, "flip-y", is_flipped (reading, 1));
  dw_auto_record (&autos, "flip-z", is_flipped (reading, 2));
}
