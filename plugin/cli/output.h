/* The files that the command writes. */
#pragma once

#include "cli/inputs.h"
#include "effects/render.h"

/* What can be refused before any work is done. */
gboolean dw_output_check (const DwOptions *options, GError **error);

/* Renders and writes every file, or none. */
gboolean dw_output_write (const DwOptions *options, const DwScene *scene,
                          const DwRender *render, const DwInherited *inherited,
                          GError **error);
