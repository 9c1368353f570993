/* The files that the command reads. */
#pragma once

#include "cli/options.h"

/* What the output takes over from the files. */
typedef struct
{
  gboolean premultiplied; /* the colour file is, so it may glow under alpha 0 */

  /* The camera keys that a file or a setting gave. What was assumed or fitted
   * is left out, lest the next run take it for a fact. */
  DwSettings *camera;
} DwInherited;

/* The caller makes and frees `inherited->camera`. */
DwScene *dw_inputs_load (const DwOptions *options, DwNeeds needs,
                         DwInherited *inherited, GPtrArray *notes,
                         GError **error);
