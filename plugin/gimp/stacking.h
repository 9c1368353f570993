/* The scene that an effect sees from its place among the earlier results. */
#pragma once

#include "gimp/passes.h"

/* Whether the settings say source=color. */
gboolean dw_stacking_is_off (const DwSettings *settings);

/* The backdrop, unless the effect with these needs draws from the colour layer
 * itself. */
DwPicture dw_stacking_picture (const DwSettings *settings, DwNeeds needs);

/* With `needs.stacked`, ink that shows in the backdrop has its owner's depth.
 */
DwScene *dw_stacking_load (const DwStack *stack, DwNeeds needs,
                           DwPicture picture, DwJob *job, GError **error);
