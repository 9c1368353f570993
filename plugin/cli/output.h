/* The files that the command writes. */
#pragma once

#include "cli/options.h"
#include "effects/render.h"

/* What can be refused before any work is done. */
gboolean dw_output_check (const DwOptions *options, GError **error);

/* Renders and writes every file, or none. `premultiplied` says that the colour
 * file was, so that what it has under alpha 0 is light. */
gboolean dw_output_write (const DwOptions *options, const DwScene *scene,
                          const DwRender *render, gboolean premultiplied,
                          GError **error);
