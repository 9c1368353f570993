#include "config.h"

#include "effects/effect.h"

extern const DwEffect dw_outline_effect;
extern const DwEffect dw_edges_effect;
extern const DwEffect dw_scan_effect;
extern const DwEffect dw_intersect_effect;
extern const DwEffect dw_water_effect;
extern const DwEffect dw_fog_effect;
extern const DwEffect dw_defocus_effect;
extern const DwEffect dw_decode_effect;
extern const DwEffect dw_ao_effect;
extern const DwEffect dw_relight_effect;
extern const DwEffect dw_mask_effect;
extern const DwEffect dw_merge_effect;

const DwEffect *const dw_effects[] = {
  &dw_outline_effect,
  &dw_edges_effect,
  &dw_scan_effect,
  &dw_intersect_effect,
  &dw_water_effect,
  &dw_fog_effect,
  &dw_defocus_effect,
  &dw_decode_effect,
  &dw_ao_effect,
  &dw_relight_effect,
  &dw_mask_effect,
  &dw_merge_effect,
  NULL,
};
