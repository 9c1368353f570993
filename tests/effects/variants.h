/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Settings that exercise a parameter table, made from the table alone. */
#pragma once

#include "support/support.h"

/* Every choice, both ends of the range, and one value with a decimal point. */
GStrv dw_test_values (const DwParam *param);

/* Settings under which the parameter is shown, and so has an effect. */
DwSettings *dw_test_reveal (const DwParam *param, const DwParam *table);

/* The defaults, then each value of each parameter, revealed; none twice. */
GStrv dw_test_variants (const DwParam *table);
