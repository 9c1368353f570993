/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The words of the command line that are not flags. */
#pragma once

#include "cli/options.h"

/* Adds one key=value. */
gboolean dw_word_add (DwSettings *settings, const char *word, GError **error);

/* Fills the chain and the settings from effects with + between them, or from a
 * look. */
gboolean dw_steps_parse (DwOptions *options, char **words, GError **error);
