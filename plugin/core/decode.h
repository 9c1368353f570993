/* The steps of dw_scene_load. Nothing outside the core calls them. */
#pragma once

#include "core/scene.h"

/* How a depth pass is read, with nothing left to guess. */
typedef struct
{
  DwTransfer      transfer;
  DwDepthEncoding encoding;
  gboolean        invert;
  double near, far; /* `far` is infinite for disparity that reaches the sky */
  double scale;     /* for `distance`, it includes an integer file's top code */
  DwStorage source; /* what the file kept its numbers as */
} DwDepthReading;

/* Settles every key that is "auto", and notes on `scene` what it assumed. */
DwDepthReading dw_depth_guess (const DwPass *pass, const DwPassKeys *keys,
                               DwScene *scene);

/* The depth, or DW_SKY, that one of the file's numbers stands for. */
float dw_depth_of_number (const DwDepthReading *reading, double number);

/* Fills the scene's depth, its step and its far plane. May rewrite `pass`. */
gboolean dw_depth_decode (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                          DwJob *job, GError **error);

/* Fills a thin transparent border of the pass from the pixels inside it. */
void dw_depth_fill_border (DwPass *pass);

/* Takes the terraces out of the scene's depth; see DwNeeds. */
gboolean dw_depth_smooth (DwScene *scene, DwJob *job, GError **error);

/* Fills the scene's range and quantiles from its depth. */
void dw_depth_measure_range (DwScene *scene, const DwPassKeys *keys);

/* Fills the scene's normals, after its depth and camera. May rewrite `pass`. */
gboolean dw_normal_decode (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                           DwJob *job, GError **error);

/* The same without a pass, and for one pixel. */
gboolean dw_normal_derive (DwScene *scene, DwJob *job, GError **error);
DwVec3   dw_normal_from_depth (const DwScene *scene, int x, int y);
