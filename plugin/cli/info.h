#pragma once

#include "cli/options.h"

/* Describes every file that it can. One that it cannot is reported on standard
 * error, and the result is then FALSE with no `error`. */
gboolean dw_info_print (const DwOptions *options, GError **error);
