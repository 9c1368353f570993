/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The result's resolution, in rows to the inch. 0 stands for none. */
#pragma once

#include "core/settings/param.h"

#define DW_KEY_DPI "dpi"

/* Only that key, which fills a float. It is given as the camera's keys are, but
 * no tag holds it: images and files have a place of their own for it. */
extern const DwParam dw_resolution_params[];

/* The one that `settings` give, else `otherwise`. */
double dw_resolution_given (const DwSettings *settings, double otherwise);

/* A whole number, if `dpi` is one but for rounding: a PNG counts whole pixels
 * to the metre, and so holds 600 as 599.9988. */
double dw_resolution_round (double dpi);

/* The same, but 0 for one that the key would refuse, as a file's nonsense. */
double dw_resolution_accept (double dpi);
