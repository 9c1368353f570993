#include "config.h"

#include "effects/effect.h"

extern const DwEffect dw_edges_effect;

const DwEffect *const dw_effects[] = {
  &dw_edges_effect,
  NULL,
};
