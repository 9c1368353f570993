/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The steps from a normal pass to the scene's normals. */
#pragma once

#include "decode/normal/fit.h"

/* From the least that is known to the best fit. */
typedef enum
{
  DW_NORMALS_UNCHECKED, /* the depth shows too few slopes */
  DW_NORMALS_UNFIT,     /* in no reading, so the pass is not used */
  DW_NORMALS_DOUBTFUL,  /* no fit was good, and the pass is read without one */
  DW_NORMALS_ROUGH,     /* their edges are the depth's, but the fit is loose */
  DW_NORMALS_LEANING,   /* they lean the way that the depth does */
  DW_NORMALS_FITTED,
} DwNormalVerdict;

typedef struct
{
  DwTransfer       transfer;
  DwNormalEncoding encoding;
  gboolean         is_relabelled; /* a curve that `transfer` cannot name */
  gboolean         flip[3];       /* those that the keys ask for */

  DwNormalFit     fit; /* its axes apply after `flip` */
  DwNormalVerdict verdict;
  gboolean        is_depth_swapped; /* the normals say that near is far */
  int             variety;          /* as in DwSlopeProbes */
  float           floor_share[2];   /* as in DwCameraEstimate */
} DwNormalReading;

/* What is known of the depth and the camera, and what normals may change. */
typedef struct
{
  const DwScene *scene;
  const DwAxes  *world; /* NULL if it is to be fitted */
  gboolean       radial;
  gboolean       is_true_shape, is_direction_assumed;
  gboolean       is_stretched, is_reciprocal; /* a ramp or disparity; which */
  gboolean       may_zoom, may_be_radial, may_be_orthographic;
  gboolean       may_shift[2]; /* along X, and Y */

  /* Without it, only the angles between normals count, as for creases. */
  gboolean needs_directions;

  /* For an object's pass, the scene's; else NULL. */
  const DwNormalReading *model;
} DwNormalContext;

/* Resolves every key that is "auto". May relabel the pass's transfer. */
gboolean dw_normal_guess (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                          const DwNormalContext *context,
                          DwNormalReading *reading, GError **error);

/* Fills the rest of a reading that has its transfer and encoding. */
void dw_normal_calibrate (const DwPass *pass, const DwPassKeys *keys,
                          const DwNormalContext *context,
                          DwNormalReading       *reading);

/* Fills the scene's normals, after its planar depth and camera. May rewrite
 * `pass`. */
gboolean dw_normal_decode (DwScene *scene, DwPass *pass,
                           const DwNormalReading *reading, DwJob *job,
                           GError **error);

/* Fills the role's entries in the scene's readings, notes and resolved keys. */
void dw_normal_report (DwScene *scene, DwRole role, const char *name,
                       const DwPassKeys *keys, const DwNormalReading *reading);
