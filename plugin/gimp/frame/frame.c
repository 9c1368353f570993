/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/frame/frame.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define FRAME_PARASITE "depthwright-frame"
#define VERSION "1"
#define SCENE_PREFIX "scene-"

/* Each is some kilobytes, and settings have a limit. */
#define MOST_SCENES 16

static DwSettings *
read_stored (int image)
{
  g_autofree char *text =
      dw_gimp_get_parasite (image, DW_NO_ITEM, FRAME_PARASITE);
  g_autoptr (DwSettings) stored = dw_settings_parse (text, NULL);

  return g_strcmp0 (dw_settings_get (stored, "version"), VERSION) == 0
             ? g_steal_pointer (&stored)
             : dw_settings_new ();
}

/* Without its ruler, an image of the same size is taken to be unchanged. */
void
dw_frame_read (DwFrame *frame, const DwImageInfo *image)
{
  DwCanvas seen = dw_canvas_new (image->width, image->height);

  *frame =
      (DwFrame){ image->id, seen, seen, .stored = read_stored (image->id) };
  frame->is_new = !dw_canvas_read (frame->stored, "frame", &frame->filled);
  dw_canvas_read (frame->stored, "seen", &seen);
  frame->seen = seen;
  frame->now.ruler = seen.ruler;
  frame->ruler = dw_ruler_read (image->id, &frame->now);
  frame->is_lost = !frame->is_new && frame->ruler != DW_RULER_READ &&
                   (frame->ruler == DW_RULER_ASKEW ||
                    seen.width != image->width || seen.height != image->height);
  if (frame->is_lost)
    {
      dw_frame_renew (frame, TRUE);
      dw_settings_set (frame->stored, "lost", "yes");
    }
  frame->was_lost = dw_settings_get (frame->stored, "lost") != NULL;
  if (frame->is_new)
    {
      g_autofree char *file = dw_gimp_image_path (image->id);

      frame->filled = frame->now;
      if (file && g_utf8_validate (file, -1, NULL))
        dw_settings_set (frame->stored, "file", file);
    }
  frame->change = dw_canvas_change (&frame->filled, &frame->now);
}

void
dw_frame_clear (DwFrame *frame)
{
  g_clear_pointer (&frame->stored, dw_settings_free);
}

/* The oldest go first. */
static void
limit_scenes (DwSettings *stored, int most)
{
  for (guint i = dw_settings_count (stored); i-- > 0;)
    if (g_str_has_prefix (dw_settings_key (stored, i), SCENE_PREFIX) &&
        most-- <= 0)
      dw_settings_set (stored, dw_settings_key (stored, i), NULL);
}

void
dw_frame_keep (const DwFrame *frame, const DwSettings *scenes)
{
  g_autoptr (DwSettings) stored = dw_settings_copy (frame->stored);

  dw_settings_set (stored, "version", VERSION);
  dw_canvas_write (stored, "frame", &frame->filled);
  dw_canvas_write (stored, "seen", &frame->now);
  dw_settings_merge (stored, scenes);
  limit_scenes (stored, MOST_SCENES);

  g_autofree char *text = dw_settings_to_string (stored);

  if (frame->ruler != DW_RULER_READ || frame->is_corrected)
    dw_ruler_lay (frame->image, &frame->now);
  dw_gimp_set_parasite (frame->image, DW_NO_ITEM, FRAME_PARASITE, text);
}

void
dw_frame_restore (const DwFrame *frame)
{
  if (!frame->is_new)
    {
      dw_frame_keep (frame, NULL);
      return;
    }
  dw_ruler_remove (frame->image);
  dw_gimp_set_parasite (frame->image, DW_NO_ITEM, FRAME_PARASITE, NULL);
}

void
dw_frame_set_canvas (DwFrame *frame, const DwCanvas *now)
{
  frame->now = *now;
  frame->is_corrected = TRUE;
  frame->change = dw_canvas_change (&frame->filled, now);
}

void
dw_frame_renew (DwFrame *frame, gboolean fills_canvas)
{
  double count = 0.0;

  dw_settings_get_numbers (frame->stored, "passes", &count, 1);
  dw_settings_set_numbers (frame->stored, "passes",
                           &(float){ (float) count + 1.0f }, 1);
  limit_scenes (frame->stored, 0);
  if (fills_canvas)
    frame->filled = frame->now;
  frame->change = dw_canvas_change (&frame->filled, &frame->now);
}

void
dw_frame_warn (const DwFrame *frame, GPtrArray *notes)
{
  if (frame->is_new || frame->ruler == DW_RULER_READ)
    return;
  if (frame->ruler == DW_RULER_ASKEW)
    dw_notes_add (notes,
                  _ ("The image, or its path “Depthwright frame”, was turned "
                     "by a free angle or distorted, and the camera and the "
                     "picked points cannot follow that. Undo it, and do it "
                     "last, on a flattened copy."));
  else if (frame->is_lost)
    dw_notes_add (notes,
                  _ ("The path “Depthwright frame” was deleted, so the change "
                     "of the image's size cannot be followed. Undo the "
                     "deletion, or set the camera with Tag Layer and pick the "
                     "points again."));
  else
    dw_notes_add (notes,
                  _ ("The path “Depthwright frame” was deleted, and is made "
                     "again. If the image has been flipped or turned since, "
                     "undo that and do it again after an update."));
}

gboolean
dw_frame_is_whole (const DwFrame *frame, const GeglRectangle *window)
{
  const GeglRectangle all = dw_box_round (dw_change_box (&frame->change));

  return !dw_change_resamples (&frame->change) &&
         gegl_rectangle_contains (window, &all);
}

DwCanvasChange
dw_frame_change_since (const DwFrame *frame, const DwSettings *stored,
                       const char *key)
{
  DwCanvas old = frame->now;

  dw_canvas_read (stored, key, &old);
  return dw_canvas_change (&old, &frame->now);
}
