/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The normal equations of a small least-squares problem. */
#pragma once

#include <glib.h>

/* `system` has n rows of n + 1 numbers, and starts as zeros. An equation is n
 * coefficients and then the value that their sum should have. */
void dw_least_squares_add (double *system, int n, const double *equation,
                           double weight);

/* Spoils `system`. Fails if the equations leave an unknown open. */
gboolean dw_least_squares_solve (double *system, int n, double *solution);
