/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/wires/wires.h"

gboolean
dw_wires_find (DwWires *wires, const DwScene *scene, const DwLineRules *rules,
               GArray *lines, DwJob *job, GError **error)
{
  wires->bare = dw_scene_ref ((DwScene *) scene);
  return TRUE;
}

void
dw_wires_clear (DwWires *wires)
{
  g_clear_pointer (&wires->bare, dw_scene_unref);
  g_clear_pointer (&wires->mask, g_free);
}
