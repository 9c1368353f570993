/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/resolution.h"

#include <glib/gi18n-lib.h>

#define HALF_PER_METRE 0.0127 /* of a pixel, in pixels to the inch */

const DwParam dw_resolution_params[] = {
  { DW_KEY_DPI, N_ ("Resolution"),
    N_ ("The result's pixels to the inch, which mm, pt and lines per inch go "
        "by; automatic takes the image's or the file's"),
    DW_PARAM_NUMBER, 0, "auto", .min = 2, .max = 100000, .slider_min = 72,
    .slider_max = 1200, .unit = N_ ("dpi") },
  { NULL },
};

double
dw_resolution_given (const DwSettings *settings, double otherwise)
{
  float dpi;

  return dw_params_fill (dw_resolution_params, NULL, settings, NULL, &dpi,
                         NULL) &&
                 !isnan (dpi)
             ? dpi
             : otherwise;
}

double
dw_resolution_round (double dpi)
{
  return dpi >= 1.0 && fabs (dpi - round (dpi)) <= HALF_PER_METRE ? round (dpi)
                                                                  : dpi;
}

double
dw_resolution_accept (double dpi)
{
  return dpi >= dw_resolution_params->min && dpi <= dw_resolution_params->max
             ? dw_resolution_round (dpi)
             : 0.0;
}
