/* The procedures that the plug-in offers: Tag Layer, and one per effect. */
#pragma once

#include "effects/effect.h"
#include "gimp/call.h"

#define DW_MENU_PATH "<Image>/Filters/Depthwright"

typedef struct
{
  char           *name;
  const char     *menu_label, *blurb; /* N_(); GIMP translates them */
  char           *help;
  const char     *drawable_help;
  const DwEffect *effect; /* NULL for Tag Layer, which returns no layer */
} DwProcedure;

/* An array of DwProcedure. */
GPtrArray *dw_procedures_new (void);

/* Sets `layer` if the procedure makes one. */
gboolean dw_procedure_run (const DwCall *call, int *layer, GError **error);
