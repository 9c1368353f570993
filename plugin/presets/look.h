/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Looks: chains with a name and a few controls; docs/looks.md has the format.
 * The built-in ones are the files in looks/, and a user's is the file
 * depthwright/looks/NAME.txt in the XDG configuration folder. */
#pragma once

#include "stack/chain.h"

/* The keys that GIMP's procedures take beside a look's own: which look, and
 * whether it takes the place of an older one. */
#define DW_KEY_LOOK_NAME "name"
#define DW_KEY_LOOK_REPLACE "replace"

typedef struct
{
  char    *name;
  char    *title;       /* translated; the name if the file gives none */
  char    *description; /* translated; one line, perhaps empty */
  gboolean is_built_in;

  /* A table of `strength` and then the look's controls, to make rows from. Each
   * default is the look's own value. It fills no struct. */
  DwParam *params;

  DwChain      *chain;   /* with every control at its default */
  GPtrArray    *drives;  /* for each row of `params`, a GStrv of STEP.KEY */
  GStringChunk *strings; /* those of `params` */
} DwLook;

/* The names of the built-in looks, and then of the user's, damaged ones too. */
GStrv dw_look_list (void);

/* The user's look of this name, else the built-in one, else the file at this
 * path. */
DwLook *dw_look_load (const char *name, GError **error);

/* The same for a file's text. */
DwLook *dw_look_parse (const char *name, const char *text, GError **error);
void    dw_look_free (DwLook *look);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwLook, dw_look_free)

/* A new chain: the look's, with the user's `settings`, which may be NULL. They
 * hold keys of `params`, any STEP.KEY, and keys that all steps share, such as
 * depth-far. */
DwChain *dw_look_chain (const DwLook *look, const DwSettings *settings,
                        GError **error);

/* What dw_look_parse reads back as this chain, without its `reading`. */
char *dw_look_text (const DwChain *chain);

/* Stores the steps and the strength, but not `reading`, which belongs to one
 * image. Replaces the user's look of this name, unless that cannot be read. */
gboolean dw_look_save (const char *name, const DwChain *chain, GError **error);

/* Whether the user has a look of this name. */
gboolean dw_look_is_saved (const char *name);

gboolean dw_look_delete (const char *name, GError **error);
