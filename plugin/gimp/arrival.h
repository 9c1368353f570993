/* A file's passes, read and tagged, before any image is touched. */
#pragma once

#include "io/contents.h"

typedef struct
{
  const DwFilePass *listed; /* in the contents */
  DwRole            role;   /* the first, if it has two */
  DwPass           *pass;
  DwSettings       *tag;
} DwArrivingPass;

typedef struct
{
  DwContents *contents;
  GArray *passes; /* DwArrivingPass, in the order of the roles; never empty */
  DwSettings *camera;
  GPtrArray  *notes;
} DwArrival;

/* The arguments are dw_import's. The colour is left out for an image that
 * `has_picture`, unless the settings ask for it. */
DwArrival *dw_arrival_read (const char *file, const DwSettings *settings,
                            DwRole lone_role, gboolean has_picture,
                            GError **error);
void       dw_arrival_free (DwArrival *arrival);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwArrival, dw_arrival_free)

static inline DwArrivingPass *
dw_arrival_pass (const DwArrival *arrival, guint index)
{
  return &g_array_index (arrival->passes, DwArrivingPass, index);
}
