/* The files that the command reads. */
#pragma once

#include "cli/options.h"

/* Sets `premultiplied` if the colour file is. */
DwScene *dw_inputs_load (const DwOptions *options, DwNeeds needs,
                         gboolean *premultiplied, GPtrArray *notes,
                         GError **error);
