#pragma once

#include "cli/options.h"

/* Lists the effects, or the keys of the effect that `options` names. */
void dw_help_print (const DwOptions *options);
