#include "config.h"

#include "effects/edge-repair.h"

gboolean
dw_edge_split (const DwScene *scene, int x, int y, DwEdgeSplit *split)
{
  return FALSE;
}
