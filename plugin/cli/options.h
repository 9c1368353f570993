/* The command line, parsed. */
#pragma once

#include "effects/effect.h"

typedef struct
{
  const DwEffect *effect; /* NULL only with `info`, `help` or `version` */
  DwSettings     *settings;
  GPtrArray      *info; /* the files to describe, or NULL */
  char           *passes;
  char           *files[DW_N_ROLES];
  char           *output, *depth_output;
  int             bits; /* DW_AUTO to follow the colour file */
  gboolean        layer_only, quiet, help, version;
  char           *usage; /* the synopsis and the flags, for the help */
} DwOptions;

/* `options` starts as zeros, and needs clearing even after a failure. */
gboolean dw_options_parse (DwOptions *options, char **argv, GError **error);
void     dw_options_clear (DwOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwOptions, dw_options_clear)
