#include "config.h"

#include "effects/effect.h"

extern const DwEffect dw_outline_effect;
extern const DwEffect dw_edges_effect;

const DwEffect *const dw_effects[] = {
  &dw_outline_effect,
  &dw_edges_effect,
  NULL,
};
