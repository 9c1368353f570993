#include "config.h"

#include "effects/surfaces/ground.h"

gboolean
dw_ground_find (const DwScene *scene, DwVec3 up, DwGround *ground,
                GError **error)
{
  *ground = (DwGround){ isnan (up.x) ? (DwVec3){ 0, 1, 0 } : up, 0 };
  return TRUE;
}
