#pragma once

#include "cli/options.h"

/* Reads the files, runs the effect and writes the output. Sentences that say
 * what was assumed are added to `notes`. */
gboolean dw_run (const DwOptions *options, GPtrArray *notes, GError **error);
