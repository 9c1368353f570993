/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/frame.h"

#include <glib/gi18n-lib.h>

#include "cli/numbering.h"
#include "core/error.h"
#include "decode/load.h"
#include "stack/blank.h"

gboolean
dw_frame_is_pattern (const char *path)
{
  return path && dw_mark_length (path) > 0 &&
         !g_file_test (path, G_FILE_TEST_EXISTS);
}

static char *
name_file (const DwFrame *frame, const char *path, gboolean is_input)
{
  return frame->options.frames && path &&
                 (!is_input || dw_frame_is_pattern (path))
             ? dw_mark_fill (path, frame->number)
             : g_strdup (path);
}

DwFrame *
dw_frame_new (const DwOptions *options, int number, const DwAutoLock *lock)
{
  DwFrame *frame = g_new (DwFrame, 1);

  *frame = (DwFrame){ *options, number, lock,
                      g_ptr_array_new_with_free_func (g_free),
                      g_ptr_array_new_with_free_func (g_free) };
  if (lock)
    frame->options.settings = lock->reading;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    frame->options.files[role] = name_file (frame, options->files[role], TRUE);
  frame->options.passes = name_file (frame, options->passes, TRUE);
  frame->options.output = name_file (frame, options->output, FALSE);
  frame->options.depth_output = name_file (frame, options->depth_output, FALSE);
  frame->options.typed = options->settings;
  return frame;
}

void
dw_frame_free (DwFrame *frame)
{
  g_clear_pointer (&frame->pending, dw_pending_free);
  g_clear_pointer (&frame->inputs, dw_inputs_free);
  dw_chain_free (frame->suited);
  g_clear_error (&frame->error);
  g_ptr_array_unref (frame->notes);
  g_ptr_array_unref (frame->warnings);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    g_free (frame->options.files[role]);
  g_free (frame->options.passes);
  g_free (frame->options.output);
  g_free (frame->options.depth_output);
  g_free (frame);
}

gpointer
dw_frame_read (gpointer data)
{
  DwFrame *frame = data;

  frame->inputs = dw_inputs_read (&frame->options, frame->notes, &frame->error);
  return NULL;
}

static DwRender *
prepare (DwFrame *frame, const DwChainRun *run, int index)
{
  const DwOptions    *options = &frame->options;
  const DwStep       *step = &options->chain->steps[index];
  g_autoptr (DwScene) scene = dw_chain_run_input (run, NULL, &frame->error);
  DwRender           *render = NULL;

  if (scene && frame->lock)
    render =
        dw_auto_lock_render (frame->lock, options, index, scene, &frame->error);
  else if (scene)
    render = dw_render_new (step->effect, step->settings, scene, NULL,
                            &frame->error);

  if (!render && options->chain->n_steps > 1)
    g_prefix_error (&frame->error, "%s: ", step->name);
  if (render && render->product.notes)
    dw_notes_copy (frame->notes, render->product.notes);
  return render;
}

/* Lays every step but the last, and prepares that. `found` may be NULL, or gets
 * what they resolve. */
static DwRender *
reach_last_step (DwFrame *frame, DwChainRun *run, DwAutoLock *found)
{
  for (int i = 0;; i++)
    {
      g_autoptr (DwRender) render = prepare (frame, run, i);

      if (render && found)
        dw_auto_lock_add (found, &frame->options, i, render);
      if (!render || i == frame->options.chain->n_steps - 1)
        return g_steal_pointer (&render);
      if (!dw_chain_run_advance (run, render, NULL, &frame->error))
        return NULL;
    }
}

/* Terraces are found by their exact depths, so they go before any resampling.
 */
static DwChainRun *
start_run (DwFrame *frame, DwScene *scene)
{
  const DwOptions    *options = &frame->options;
  g_autoptr (DwScene) source =
      options->scale == 1.0 ? dw_scene_ref (scene)
                            : dw_scene_smooth (scene, NULL, &frame->error);
  g_autoptr (DwScene) sized =
      source ? dw_scene_enlarge_for (source, dw_inputs_needs (frame->inputs),
                                     options->scale, NULL, &frame->error)
             : NULL;

  return sized ? dw_chain_run_new (options->chain, sized, NULL, &frame->error)
               : NULL;
}

static DwScene *
decode (DwFrame *frame)
{
  g_autoptr (DwScene) scene =
      frame->error ? NULL : dw_inputs_decode (frame->inputs, &frame->error);

  if (scene)
    frame->suited =
        dw_chain_suit (frame->options.chain,
                       frame->lock ? frame->lock->is_photo : scene->is_estimate,
                       &frame->error);
  if (!frame->suited)
    return NULL;

  frame->options.chain = frame->suited;
  return g_steal_pointer (&scene);
}

static void
estimate (DwFrame *frame)
{
  g_autoptr (DwPass) depth =
      frame->error ? NULL : dw_inputs_estimate (frame->inputs, &frame->error);

  if (depth)
    frame->pending = dw_output_estimate (&frame->options, depth,
                                         dw_inputs_inherited (frame->inputs));
}

/* A render that failed may still have written its file. */
static gboolean
warn_of_empty_passes (DwFrame *frame, const DwScene *scene)
{
  if (dw_scene_is_all_sky (scene))
    dw_notes_add (frame->warnings, _ ("The depth holds nothing but sky."));
  if (dw_scene_is_blank (scene))
    dw_notes_add (frame->warnings,
                  _ ("The picture is blank: all black, or all transparent."));
  return frame->warnings->len > 0;
}

static void
render_steps (DwFrame *frame)
{
  g_autoptr (DwScene) decoded = decode (frame);

  if (!decoded)
    return;

  g_autoptr (DwScene)    scene = frame->lock
                                     ? dw_auto_lock_scene (frame->lock, decoded)
                                     : dw_scene_ref (decoded);
  g_autoptr (DwChainRun) run = start_run (frame, scene);
  g_autoptr (DwRender) render = run ? reach_last_step (frame, run, NULL) : NULL;

  if (!render)
    return;

  frame->pending = dw_output_render (&frame->options, run, render,
                                     dw_inputs_inherited (frame->inputs),
                                     frame->notes, &frame->error);
  if (!frame->pending)
    return;

  if (!frame->options.frames || !warn_of_empty_passes (frame, scene))
    dw_notes_copy (frame->warnings, dw_chain_run_blank_notes (run));
  dw_output_note_leftovers (&frame->options, render->product.n_pictures,
                            frame->warnings);
}

void
dw_frame_render (DwFrame *frame)
{
  if (frame->options.chain->n_steps > 0)
    render_steps (frame);
  else
    estimate (frame);
}

gpointer
dw_frame_write (gpointer data)
{
  DwFrame *frame = data;

  if (frame->pending)
    dw_pending_write (frame->pending, &frame->error);
  g_clear_pointer (&frame->pending, dw_pending_free);
  return NULL;
}

static DwAutoLock *
lock_steps (DwFrame *frame, gboolean needs_solid)
{
  g_autoptr (DwScene) scene = decode (frame);

  if (!scene)
    return NULL;
  if (needs_solid && dw_scene_is_all_sky (scene))
    return dw_fail_null (&frame->error, DW_ERROR_PASS,
                         _ ("The depth holds nothing but sky."));

  g_autoptr (DwAutoLock) lock = dw_auto_lock_new (&frame->options, scene);
  g_autoptr (DwChainRun) run = start_run (frame, scene);
  g_autoptr (DwRender) render = run ? reach_last_step (frame, run, lock) : NULL;

  return render && dw_output_check_product (&frame->options, render,
                                            &frame->error)
             ? g_steal_pointer (&lock)
             : NULL;
}

DwAutoLock *
dw_frame_lock_auto (DwFrame *frame, gboolean needs_solid)
{
  const DwOptions       *options = &frame->options;
  g_autoptr (DwAutoLock) lock = NULL;

  if (options->chain->n_steps > 0)
    lock = lock_steps (frame, needs_solid);
  else
    estimate (frame);
  if (frame->error)
    return NULL;
  if (options->estimator && !dw_estimator_is_settled (options->estimator))
    return dw_fail_null (
        &frame->error, DW_ERROR_PASS,
        _ ("The picture is blank, so it gives the estimate no scale. "
           "Choose another --reference-frame."));
  return lock ? g_steal_pointer (&lock) : dw_auto_lock_new (options, NULL);
}
