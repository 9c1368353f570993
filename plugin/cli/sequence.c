/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/sequence.h"

#include <glib/gi18n-lib.h>

#include "cli/frame.h"
#include "cli/numbering.h"
#include "cli/terminal/progress.h"
#include "cli/terminal/say.h"
#include "cli/task.h"
#include "core/error.h"

typedef struct
{
  const DwOptions *options;
  DwProgress       progress;
  GHashTable      *said;   /* notes, without their digits */
  GString         *failed; /* as a list for --frames */
  guint            n_failed;
} Report;

/* The input whose files are the sequence: the depth's, if that is numbered. */
static const char *
find_pattern (const DwOptions *options)
{
  if (dw_frame_is_pattern (options->files[DW_ROLE_DEPTH]))
    return options->files[DW_ROLE_DEPTH];
  if (dw_frame_is_pattern (options->passes))
    return options->passes;
  if (dw_frame_is_pattern (options->files[DW_ROLE_COLOR]))
    return options->files[DW_ROLE_COLOR];

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (dw_frame_is_pattern (options->files[role]))
      return options->files[role];
  return NULL;
}

static gboolean
check_names (const DwOptions *options, GError **error)
{
  const char *problem = NULL;

  if (!find_pattern (options))
    problem = _ ("With --frames, put #### in an input's name for the frame's "
                 "number, as in --passes shot.####.exr.");
  else if (dw_mark_length (options->output) == 0 ||
           (options->depth_output &&
            dw_mark_length (options->depth_output) == 0))
    problem = _ ("With --frames, put #### in each output's name for the "
                 "frame's number, as in -o ink.####.png.");
  return !problem || dw_fail (error, DW_ERROR_SETTING, "%s", problem);
}

/* One frame's depth must not take the name of another's picture. */
static gboolean
check_depth_names (const DwOptions *options, GError **error)
{
  const GArray *numbers = options->frames;

  if (!options->depth_output)
    return TRUE;

  g_autoptr (GHashTable) depths =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < numbers->len; i++)
    {
      g_autofree char *path =
          dw_mark_fill (options->depth_output, g_array_index (numbers, int, i));

      g_hash_table_add (depths, dw_output_identity (path));
    }

  for (guint i = 0; i < numbers->len; i++)
    {
      g_autoptr (DwFrame) frame =
          dw_frame_new (options, g_array_index (numbers, int, i), NULL);
      g_autofree char *path = dw_output_picture_path (&frame->options, 0);
      g_autofree char *identity = dw_output_identity (path);

      if (g_hash_table_contains (depths, identity))
        return dw_output_fail_shared (path, error);
    }
  return TRUE;
}

static char *
about_frame (const DwFrame *frame, const char *message)
{
  return g_strdup_printf (_ ("Frame %d: %s"), frame->number, message);
}

static void
say_about (const Report *report, const DwFrame *frame, const char *message)
{
  g_autofree char *line = about_frame (frame, message);

  dw_progress_erase (&report->progress);
  dw_say (line);
}

/* Notes name their files, and would otherwise repeat for every frame. */
static void
say_new_notes (const Report *report, const DwFrame *frame)
{
  for (guint i = 0; i < frame->notes->len && !report->options->quiet; i++)
    {
      const char    *note = frame->notes->pdata[i];
      g_auto (GStrv) words = g_strsplit_set (note, "0123456789", -1);

      if (g_hash_table_add (report->said, g_strjoinv ("", words)))
        say_about (report, frame, note);
    }
  for (guint i = 0; i < frame->warnings->len && !report->options->quiet; i++)
    say_about (report, frame, frame->warnings->pdata[i]);
}

/* They never depend on --frames, so every share of the work finds the same. */
static GArray *
list_references (const DwOptions *options)
{
  if (options->reference == DW_NO_FRAME)
    return dw_mark_find_numbers (find_pattern (options));
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (int)),
                              &options->reference, 1);
}

/* A lack of memory is one machine's, and must not change the reference. */
static gboolean
is_fault_of_frame (const GError *error)
{
  return !g_error_matches (error, DW_ERROR, DW_ERROR_SETTING) &&
         !g_error_matches (error, DW_ERROR, DW_ERROR_MEMORY);
}

static DwAutoLock *
lock_auto (const Report *report, GError **error)
{
  const DwOptions   *options = report->options;
  g_autoptr (GArray) numbers = list_references (options);
  g_autofree char   *name = g_filename_display_name (find_pattern (options));
  g_autofree char   *problem = NULL;

  for (guint i = 0; i < numbers->len; i++)
    {
      g_autoptr (DwFrame) frame =
          dw_frame_new (options, g_array_index (numbers, int, i), NULL);

      dw_frame_read (frame);

      DwAutoLock *lock =
          dw_frame_lock_auto (frame, options->reference == DW_NO_FRAME);

      if (lock)
        {
          dw_notes_add (frame->notes, _ ("Every frame takes its automatic "
                                         "values from this one."));
          say_new_notes (report, frame);
          return lock;
        }
      if (!problem || !is_fault_of_frame (frame->error))
        {
          g_free (problem);
          problem = about_frame (frame, frame->error->message);
        }
      if (!is_fault_of_frame (frame->error))
        break;
    }

  if (problem)
    dw_fail (error, DW_ERROR_FILE, "%s", problem);
  else
    dw_fail (error, DW_ERROR_FILE,
             _ ("No file matches “%s”. Check the folder, and write one # "
                "for each digit."),
             name);
  return NULL;
}

static GArray *
list_undone (const DwOptions *options)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < options->frames->len; i++)
    {
      g_autoptr (DwFrame) frame =
          dw_frame_new (options, g_array_index (options->frames, int, i), NULL);

      if (!options->skip_existing || !dw_output_exists (&frame->options))
        g_array_append_val (numbers, frame->number);
    }
  return numbers;
}

static void
conclude (Report *report, const DwFrame *frame)
{
  if (frame->error)
    {
      say_about (report, frame, frame->error->message);
      g_string_append_printf (report->failed, "%s%d",
                              report->n_failed++ ? "," : "", frame->number);
    }
  else
    say_new_notes (report, frame);
  dw_progress_step (&report->progress);
}

/* While one frame is computed, the next is read and the last is written. */
static void
work_through (Report *report, const GArray *numbers, const DwAutoLock *lock)
{
  DwFrame *computed = NULL, *written = NULL;

  for (guint i = 0; i < numbers->len + 2; i++)
    {
      DwFrame *read = i < numbers->len
                          ? dw_frame_new (report->options,
                                          g_array_index (numbers, int, i), lock)
                          : NULL;
      GThread *reader = read ? dw_task_start (dw_frame_read, read) : NULL;
      GThread *writer =
          written ? dw_task_start (dw_frame_write, written) : NULL;

      if (computed)
        dw_frame_render (computed);

      dw_task_wait (&writer);
      if (written)
        {
          conclude (report, written);
          dw_frame_free (written);
        }

      dw_task_wait (&reader);
      written = computed;
      computed = read;
    }
}

gboolean
dw_sequence_run (const DwOptions *options, GError **error)
{
  if (!check_names (options, error) || !check_depth_names (options, error) ||
      !dw_auto_lock_check (options, error))
    return FALSE;

  g_autoptr (GArray)     numbers = list_undone (options);
  g_autoptr (GString)    failed = g_string_new (NULL);
  g_autoptr (GHashTable) said =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Report report = { options, .said = said, .failed = failed };

  if (numbers->len == 0)
    return TRUE;

  g_autoptr (DwAutoLock) lock = lock_auto (&report, error);

  if (!lock)
    return FALSE;

  report.progress = dw_progress_start (numbers->len, !options->quiet);
  work_through (&report, numbers, lock);
  dw_progress_erase (&report.progress);

  return report.n_failed == 0 ||
         dw_fail (error, DW_ERROR_FILE, _ ("Frames that failed, %u of %u: %s"),
                  report.n_failed, numbers->len, failed->str);
}
