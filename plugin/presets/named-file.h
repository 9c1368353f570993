/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A folder of short text files, each under a name that the user chose. */
#pragma once

#include "core/settings/settings.h"

/* Their names, sorted. */
GStrv dw_named_files_list (const char *folder);

/* The path of the one that has this name, or NULL. */
char *dw_named_file_find (const char *folder, const char *name);

/* The path for a new one; NULL if the name is empty or too long. */
char *dw_named_file_path (const char *folder, const char *name);

/* As UTF-8 with no byte order mark. */
char *dw_named_file_read (const char *path, GError **error);

/* Refuses a file whose key `version` is missing, or beyond `newest`. */
gboolean dw_named_file_check_version (const DwSettings *settings, guint newest,
                                      GError **error);
