/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The planes that the shapes are made from, at the size of the render. */
#pragma once

#include "effects/tone/tones.h"

/* Sizes in pixels are given for a picture of this height. */
#define DW_USUAL_HEIGHT 720.0f

typedef struct
{
  const DwToneKeys *keys;
  const DwScene    *scene;
  float zoom; /* the keys' lengths are this many times the sheet's */

  DwColor *local;   /* each thing's own colour, without its lettering */
  guint8  *erased;  /* where that was */
  float   *shade;   /* see light/shade.h */
  float   *cleared; /* the share in a white margin; NULL without any */
  float    light;   /* the picture over `local`, where it is lit */
} DwSheet;

/* What a shape is filled with. */
typedef struct
{
  guint8  level;
  DwColor color; /* for cel shading */
} DwSwatch;

/* The first labels are the levels. In cel shading, the next shows the picture
 * as it is: a sky keeps its gradient. */
#define DW_LABEL_PICTURE DW_N_LEVELS

static inline float
dw_sheet_unit (const DwSheet *sheet)
{
  return dw_scene_frame_height (sheet->scene) / DW_USUAL_HEIGHT;
}

/* Luma and two chromas with a gamma of 2, where equal distances look about
 * equally different. */
static inline DwVec3
dw_luma_chroma (DwColor color)
{
  const float luma = sqrtf (dw_sat (dw_color_luminance (color)));

  return (DwVec3){ luma, 0.5f * (sqrtf (dw_sat (color.b)) - luma),
                   0.5f * (sqrtf (dw_sat (color.r)) - luma) };
}

static inline float
dw_distance_squared (DwVec3 a, DwVec3 b)
{
  const DwVec3 gap = dw_vec3_sub (a, b);

  return dw_vec3_dot (gap, gap);
}

/* How far one depth lies behind another, in heights of the picture there. */
static inline float
dw_depth_gap (const DwScene *scene, float far, float near)
{
  return (far - near) /
         (dw_scene_frame_height (scene) * dw_scene_footprint (scene, near));
}

/* Whether two pixels are farther apart in depth than a ledge would put them. */
static inline gboolean
dw_lie_apart (const DwScene *scene, size_t a, size_t b)
{
  return dw_depth_gap (scene, dw_max (scene->depth[a], scene->depth[b]),
                       dw_min (scene->depth[a], scene->depth[b])) > 0.2f;
}

/* Sets `local` and `light`, once there is `shade`, which it may lessen. */
gboolean dw_sheet_find_local (DwSheet *sheet, DwJob *job, GError **error);

/* How far apart the local colours of nearby pixels usually are: 0 on flat
 * paint, and some hundredths in a photo. */
float dw_sheet_texture (const DwSheet *sheet);

/* Resolves `brighten`, and applies it to `local`. */
gboolean dw_sheet_brighten (DwSheet *sheet, float *gamma, DwJob *job,
                            GError **error);

/* Sets `cleared`. */
gboolean dw_sheet_find_margins (DwSheet *sheet, DwJob *job, GError **error);

/* The rest take `labels`: the index of each pixel's swatch. */

gboolean dw_wires_close_over (const DwSheet *sheet, guint32 *labels, DwJob *job,
                              GError **error);

gboolean dw_specks_remove (const DwSheet *sheet, const DwSwatch *swatches,
                           guint32 *labels, DwJob *job, GError **error);

gboolean dw_borders_smooth (const DwSheet *sheet, guint32 *labels, DwJob *job,
                            GError **error);

typedef struct
{
  guint32 label, other;
  float   share; /* of `other` */
} DwLabelMix;

/* Where within its pixels each border runs. Use g_free. */
DwLabelMix *dw_borders_locate (const DwSheet *sheet, const guint32 *labels,
                               DwJob *job, GError **error);

/* Resolves the `amount` of penwork, and draws it into the mixes. */
gboolean dw_penwork_draw (const DwSheet *sheet, float *amount,
                          DwLabelMix *mixes, DwJob *job, GError **error);

/* Fills the planes of `tones`, at the size of `page`. */
gboolean dw_shapes_enlarge (const DwSheet *sheet, const DwLabelMix *mixes,
                            const DwSwatch *swatches, const DwScene *page,
                            DwTones *tones, DwJob *job, GError **error);
