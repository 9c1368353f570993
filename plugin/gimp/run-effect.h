/* An effect's procedure: settings or a dialog in, a new layer out. */
#pragma once

#include "effects/effect.h"
#include "gimp/call.h"

gboolean dw_run_effect (const DwEffect *effect, const DwCall *call, int *layer,
                        GError **error);
