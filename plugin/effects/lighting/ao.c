#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "effects/effect.h"

static const DwParam params[] = { { NULL } };

static DwNeeds
needs (const void *state)
{
  return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH) };
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  memset (band->pixels, 0,
          sizeof (DwColor) * band->area.width * band->area.height);
}

const DwEffect dw_ao_effect = {
  .name = "ao",
  .title = N_ ("Ao"),
  .menu_label = N_ ("Ao…"),
  .blurb = N_ ("Not built yet"),
  .params = params,
  .state_size = 1,
  .needs = needs,
  .render = render,
};
