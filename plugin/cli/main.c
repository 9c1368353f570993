/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The depthwright command. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/terminal/exhaustion.h"
#include "cli/terminal/interrupt.h"
#include "cli/terminal/say.h"
#include "core/error.h"
#include "io/exr/openexr.h"

/* Only GEGL's threads are used, so it gets no operations to load and no swap
 * folder to make. Rebuilding the conversions in babl's cache would take 0.2 s
 * and 300 MB, and gegl_exit would overwrite that cache. */
static void
start_gegl (void)
{
  g_setenv ("BABL_INHIBIT_CACHE", "1", TRUE);
  g_setenv ("GEGL_PATH", "", TRUE);
  g_setenv ("GEGL_SWAP", "", TRUE);
  g_setenv ("GEGL_USE_OPENCL", "no", TRUE);
  gegl_init (NULL, NULL);
}

static void
start_gettext (void)
{
  (void) setlocale (LC_ALL, "");

  /* In ASCII, a message would show a file's name as question marks. */
  if (g_str_equal (setlocale (LC_CTYPE, NULL), "C"))
    (void) setlocale (LC_CTYPE, "C.UTF-8");

  bindtextdomain (GETTEXT_PACKAGE, DW_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

static gboolean
obey (const DwOptions *options, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  if (options->version)
    g_print ("depthwright %s\n", DW_VERSION);
  else if (options->help)
    dw_help_print (options);
  else if (options->info)
    return dw_info_print (options, error);
  else if (!dw_run (options, notes, error))
    return FALSE;

  /* A file that serves two roles says the same twice. */
  for (guint i = 0, first; i < notes->len && !options->quiet; i++)
    if (g_ptr_array_find_with_equal_func (notes, notes->pdata[i], g_str_equal,
                                          &first) &&
        first == i)
      dw_say (notes->pdata[i]);
  return TRUE;
}

static gboolean
check_printing (GError **error)
{
  return (fflush (stdout) == 0 && !ferror (stdout)) ||
         dw_fail (error, DW_ERROR_FILE,
                  _ ("The standard output cannot be written. Check that its "
                     "disk has room."));
}

int
main (int argc, char **argv)
{
  g_auto (DwOptions) options = { 0 };
  g_autoptr (GError) error = NULL;

  /* Past a limit on file size, fail and tidy up instead of being killed. */
  (void) signal (SIGXFSZ, SIG_IGN);
  start_gettext ();
  dw_exhaustion_watch ();
  dw_interrupt_watch ();

  g_set_prgname ("depthwright");
  start_gegl ();
  if (!dw_exr_start (NULL))
    {
      dw_say (_ ("There is not enough memory to start the threads. Ask for "
                 "fewer with GEGL_THREADS=N."));
      _Exit (EXIT_FAILURE);
    }

  if (dw_options_parse (&options, argv, &error) && obey (&options, &error) &&
      check_printing (&error))
    return EXIT_SUCCESS;

  if (error)
    dw_say (error->message);
  return EXIT_FAILURE;
}
