/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/terminal/exhaustion.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/memory.h"
#include "io/write/write.h"

static void
give_up (const char *line)
{
  dw_batch_abandon_all ();
  (void) fputs (line, stderr);
  _Exit (EXIT_FAILURE);
}

static void
on_fatal (const char *domain, GLogLevelFlags level, const char *message,
          gpointer line)
{
  if (strstr (message, "failed to allocate") ||
      strstr (message, "creating thread"))
    give_up (line);
  g_log_default_handler (domain, level, message, NULL);
}

void
dw_exhaustion_watch (void)
{
  /* There may be no memory to make it with later. */
  char *line = g_strdup_printf (
      "depthwright: %s\n",
      _ ("There is not enough memory to go on. Allow more, or ask for fewer "
         "threads with GEGL_THREADS=N."));

  /* babl ends the program if it cannot start. */
  if (!dw_memory_expect (0, 1, NULL))
    give_up (line);
  g_log_set_handler_full ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL,
                          on_fatal, line, g_free);
}
