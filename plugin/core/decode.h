/* The steps of dw_scene_load. Nothing outside the core calls them. */
#pragma once

#include "core/scene.h"

/* How many scattered pixels a guess looks at. */
#define DW_N_PROBES 4096

/* Renderers mark the sky with 1e10 or so, or with the largest half float. */
#define DW_SKY_DISTANCE 1e9f
#define DW_HALF_MAX 65504.0f

/* Less than one 16-bit code, and more than a conversion's error. */
#define DW_END_TOLERANCE 4e-6f

/* How a depth pass is read, with nothing left to guess. */
typedef struct
{
  DwTransfer      transfer;
  DwDepthEncoding encoding;
  DwChannel       channel;
  DwPacking       packing;
  DwEmpty         empty;
  gboolean        invert, radial, snap;
  double near, far; /* `far` is infinite for disparity that reaches the sky */
  double scale;

  DwStorage source;     /* what the file kept its numbers as */
  gboolean  lost_alpha; /* and with it a packed texture's low byte */
  gboolean  exceeds_one;
  float     sky_marker; /* NaN if the pass has none */
  gboolean  has_empty, is_noisy;

  /* The depth is right but for its unit: no end of a ramp was assumed. */
  gboolean is_true_shape;
} DwDepthReading;

/* Whether 1/z, rather than z, is linear in the pass's numbers. */
static inline gboolean
dw_depth_is_reciprocal (const DwDepthReading *reading)
{
  return reading->encoding == DW_DEPTH_INVERSE ||
         reading->encoding == DW_DEPTH_ZBUFFER ||
         reading->encoding == DW_DEPTH_REVERSED ||
         (reading->encoding == DW_DEPTH_RGBA_PACKED &&
          reading->packing != DW_PACKING_UNITY);
}

/* A reading as arithmetic, the same for every encoding. */
typedef struct
{
  float    gain, offset; /* from the number to a level */
  float    empty_below, sky_below, sky_above, sky_at; /* levels */
  float    base, slope, least; /* from the level to z, or to 1/z */
  gboolean is_reciprocal;
} DwDepthCurve;

DwDepthCurve dw_depth_curve (const DwDepthReading *reading);

/* The depth that a number stands for: DW_SKY, or NaN for no data. */
static inline float
dw_depth_of_number (DwDepthCurve curve, float number)
{
  const float level = number * curve.gain + curve.offset;
  const float line = dw_max (curve.base + level * curve.slope, curve.least);
  const float depth = curve.is_reciprocal ? 1.0f / line : line;

  /* Effects square depths and their inverses, which must stay in range. */
  const gboolean is_sky =
      (level <= curve.sky_below) | (level >= curve.sky_above) |
      (fabsf (level - curve.sky_at) < 1.0f) | (depth >= 1e15f);

  if (!(level > curve.empty_below))
    return NAN;
  return is_sky ? DW_SKY : dw_max (depth, 1e-15f);
}

/* Finds where in the pass the depth is, and settles the keys that say so.
 * `numbers` becomes a grey pass, or NULL if the first channel holds them. */
gboolean dw_depth_extract (DwPass *pass, DwPassKeys *keys, DwPass **numbers,
                           gboolean *lost_alpha, DwJob *job, GError **error);

/* Fills a thin transparent border of the pass from the pixels inside it. */
void dw_depth_fill_border (DwPass *pass);

/* About how many of a thousand short runs lie on planes, in this reading. */
double dw_depth_flatness (const DwPass *pass, const DwDepthReading *reading);

/* The near end at which a ramp's planes are flattest. */
double dw_depth_flattest_near (const DwPass *pass, DwDepthReading ramp);

/* Settles the keys that are "auto": as in `model`, if that is given and suits
 * the numbers, or else from the pixels. */
DwDepthReading dw_depth_guess (const DwPass *pass, const DwPassKeys *given,
                               const DwDepthReading *model);

/* Fills the scene's depth, its step and its far plane, and notes what was
 * assumed. An object's pass has the scene's reading as its `model`. Radial
 * depth stays radial. May rewrite `pass`. */
gboolean dw_depth_decode (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                          const DwDepthReading *model, DwDepthReading *reading,
                          DwJob *job, GError **error);

/* Gives each pixel that was averaged with the sky's marker to one side. */
gboolean dw_depth_unmix_sky (DwScene *scene, const DwPass *pass,
                             const DwDepthReading *reading, DwJob *job,
                             GError **error);

/* Whether the scene's NaN pixels are a sensor's holes, rather than sky. */
gboolean dw_depth_has_holes (const DwScene        *scene,
                             const DwDepthReading *reading);

/* Replaces every NaN, with the surfaces round it or with sky. */
gboolean dw_depth_fill_holes (DwScene *scene, DwJob *job, GError **error);
void     dw_depth_empty_to_sky (DwScene *scene);

/* How many times its quantisation step the scene's noise is; at least 1. */
float dw_depth_measure_noise (const DwScene *scene);

/* Notes what the reading assumes, and what is wrong with the pass. */
void dw_depth_note (DwScene *scene, const DwPass *pass, const DwPassKeys *keys,
                    const DwDepthReading *reading, gboolean is_object);

/* Fills the role's entries in `scene`'s readings and settled keys. `own` is the
 * scene that holds this depth. */
void dw_depth_report (DwScene *scene, const DwScene *own, DwRole role,
                      const DwPassKeys *keys, const DwDepthReading *reading);

/* Gives the scene, which so far holds only depth, a larger size. */
gboolean dw_depth_enlarge (DwScene *scene, int width, int height, DwJob *job,
                           GError **error);

/* Moves steps in depth by up to `reach` pixels, onto the edges of `color`. */
gboolean dw_depth_snap (DwScene *scene, const DwColor *color, int reach,
                        DwJob *job, GError **error);

/* Takes the terraces out of the scene's depth; see DwNeeds. */
gboolean dw_depth_smooth (DwScene *scene, DwJob *job, GError **error);

/* Fills the scene's range and quantiles from its depth. */
void dw_depth_measure_range (DwScene *scene, const DwPassKeys *keys);

/* Records a key's value in `scene->settled`. DW_N_ROLES is the camera. */
void dw_settle_choice (DwScene *scene, DwRole role, const char *key, int given,
                       int index);
void dw_settle_number (DwScene *scene, DwRole role, const char *key,
                       float given, double value);

/* Each fills the scene's array of that name. They may rewrite `pass`. */
gboolean dw_color_decode (DwScene *scene, DwPass *pass, DwJob *job,
                          GError **error);
gboolean dw_id_decode (DwScene *scene, const DwPass *pass, DwJob *job,
                       GError **error);
gboolean dw_mist_decode (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                         DwJob *job, GError **error);

/* Normals without a pass: for the scene, and for one pixel. */
gboolean dw_normal_derive (DwScene *scene, DwJob *job, GError **error);
DwVec3   dw_normal_from_depth (const DwScene *scene, int x, int y);

/* The change in nearness from a solid pixel to the next, along its surface. */
void dw_depth_slopes (const DwScene *scene, int x, int y, float *right,
                      float *down);

/* The same along (dx, dy), cheaply: 0 where the surface ends on both sides, so
 * that no depth is invented. */
float dw_depth_gentle_slope (const DwScene *scene, int x, int y, int dx,
                             int dy);
