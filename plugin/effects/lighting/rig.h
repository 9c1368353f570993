/* The lights, and what the surfaces make of them. */
#pragma once

#include "effects/lighting/patch.h"
#include "effects/lighting/slabs.h"
#include "effects/lighting/vectors.h"

#define DW_N_LIGHTS 4

typedef enum
{
  DW_LIGHT_OFF,
  DW_LIGHT_DIRECTIONAL,
  DW_LIGHT_POINT,
} DwLightKind;

typedef struct
{
  int     kind;
  DwVec3  direction; /* towards the light */
  DwPoint point;
  float   depth;
  float   reach; /* scene units at which a point light is half as bright */
  DwColor color;
  float   intensity;

  DwVec3 position; /* `point` at `depth`, in view space */
} DwLight;

typedef struct
{
  DwLight lights[DW_N_LIGHTS];

  float   diffuse, tint, wrap;
  float   specular, roughness;
  float   rim, rim_power, rim_lit;
  DwColor rim_color;
  int     bands;
  float   band_softness;

  float shadows, shadow_length, shadow_softness;

  gboolean edge_repair;

  const DwVec3 *normals; /* the scene's, or a softened copy */
} DwRig;

/* How much of each light reaches each pixel of the patch; NULL for all of it.
 */
typedef struct
{
  DwPatch patch;
  float  *reaching[DW_N_LIGHTS];
} DwShadows;

/* `shadows` starts as zeros. */
gboolean dw_shadows_cast (DwShadows *shadows, const DwRig *rig,
                          const DwSlabs *slabs, const DwScene *scene,
                          const GeglRectangle *region, DwJob *job,
                          GError **error);
void     dw_shadows_clear (DwShadows *shadows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwShadows, dw_shadows_clear)

/* The light on up to DW_RUN pixels of row y, before the surface colours it. */
typedef struct
{
  float diffuse[3][DW_RUN]; /* red, green and blue */
  float gloss[3][DW_RUN];   /* highlights and rim */
} DwLitRun;

/* `normals` has one for each of the `count` pixels from x on. */
void dw_rig_shine (const DwRig *rig, const DwShadows *shadows,
                   const DwScene *scene, int x, int y, int count,
                   const DwVec3 *normals, DwLitRun *lit);

/* Fills a band of the layer. */
void dw_rig_paint (const DwRig *rig, const DwShadows *shadows,
                   const DwScene *scene, const DwBand *band);
