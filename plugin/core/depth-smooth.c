#include "config.h"

#include "core/decode.h"

gboolean
dw_depth_smooth (DwScene *scene, DwJob *job, GError **error)
{
  return dw_job_continues (job, error);
}
