/* Tag Layer's procedure. */
#pragma once

#include "gimp/call.h"

gboolean dw_run_tag (const DwCall *call, GError **error);
