/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of the test of estimators' files. */
#pragma once

#include "io/contents.h"
#include "io/reading.h"

void dw_test_add_numpy (void);
