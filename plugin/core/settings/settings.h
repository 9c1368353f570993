/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Settings: `key=value` pairs, split as a shell would. They are the one
 * language of scripts, the command line and parasites. Values stay text
 * here; param.h gives them their meaning. */
#pragma once

#include <glib.h>

typedef struct DwSettings DwSettings;

DwSettings *dw_settings_new (void);
DwSettings *dw_settings_copy (const DwSettings *settings);
void        dw_settings_free (DwSettings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwSettings, dw_settings_free)

/* NULL is the same as "". Of two values for one key, the later counts. */
DwSettings *dw_settings_parse (const char *text, GError **error);

/* The words that dw_settings_parse takes for pairs. */
GStrv dw_settings_split (const char *text, GError **error);

/* Adds one "key=value" that a shell has already split off. */
gboolean dw_settings_add_pair (DwSettings *settings, const char *pair,
                               GError **error);

/* One line that dw_settings_parse reads back whole. */
char *dw_settings_to_string (const DwSettings *settings);

/* NULL if the key is not set. */
const char *dw_settings_get (const DwSettings *settings, const char *key);

/* A NULL value removes the key. */
void dw_settings_set (DwSettings *settings, const char *key, const char *value);

/* Numbers with commas between, and with the digits that give a float back. */
void dw_settings_set_numbers (DwSettings *settings, const char *key,
                              const float *numbers, int count);

/* FALSE unless the key holds so many finite ones. */
gboolean dw_settings_get_numbers (const DwSettings *settings, const char *key,
                                  double *numbers, int count);

/* Settings as one key's value. NULL if it is not set, or damaged. */
DwSettings *dw_settings_get_nested (const DwSettings *settings,
                                    const char       *key);
void        dw_settings_set_nested (DwSettings *settings, const char *key,
                                    const DwSettings *nested);

/* Sets every pair of `overrides`, which may be NULL. */
void dw_settings_merge (DwSettings *settings, const DwSettings *overrides);

/* The pairs, in the order in which they were first set. */
guint       dw_settings_count (const DwSettings *settings);
const char *dw_settings_key (const DwSettings *settings, guint index);
const char *dw_settings_value (const DwSettings *settings, guint index);
