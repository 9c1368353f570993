/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Draws any effect in the ways that hosts do, and compares the pictures. */
#pragma once

#include "support/raycast.h"

typedef struct
{
  DwColor *pixels; /* NULL if the effect refused */
  int      width, height;
} Picture;

void picture_clear (Picture *picture);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

typedef struct
{
  double   scale;   /* 0 is full size; above 1, the scene is enlarged */
  int      tile;    /* the side of the regions; 0 renders all at once */
  int      threads; /* 0 is 1 */
  DwJob   *job;
  gboolean tries_curves; /* also checks the effect's drawing, if it has one */
  int      picture;      /* which of the effect's, counting round */
} Way;

/* A pass for every role, so that any effect finds what it needs. */
DwTestPasses all_passes (DwTestView view);

/* Decoding takes far longer than drawing. While scenes are kept, every draw
 * must have the same passes, and only keys of the effect's own. */
void keep_scenes (gboolean keep);

Picture try_to_draw (const DwEffect *effect, const DwTestPasses *passes,
                     const char *text, Way way, GError **error);

/* Asserts sound pixels. An effect may refuse a setting, but not its defaults.
 */
Picture draw (const DwEffect *effect, const DwTestPasses *passes,
              const char *settings, Way way);

/* `change` says how the two were drawn differently. */
void assert_same (Picture a, Picture b, const char *settings,
                  const char *change);
