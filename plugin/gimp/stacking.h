/* The scene that an effect sees from its place among the earlier results. */
#pragma once

#include "gimp/stack.h"

/* Whether the settings say source=color. */
gboolean dw_stacking_is_off (const DwSettings *settings);

/* With `needs.stacked`, the colour is the backdrop, and ink that shows in that
 * has its owner's depth. `color_is_shown` says that the effect itself makes no
 * use of the colour, which is then the backdrop too. */
DwScene *dw_stacking_load (const DwStack *stack, DwNeeds needs,
                           gboolean color_is_shown, DwJob *job, GError **error);
