/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/screen/screen.h"

struct DwScreen
{
  float period;
};

DwScreen *
dw_screen_new (DwToneKeys *keys, const DwScene *scene, GPtrArray *notes,
               GError **error)
{
  DwScreen *screen = g_new (DwScreen, 1);

  dw_resolve (&keys->period, 10.0f);
  screen->period = keys->period;
  return screen;
}

void
dw_screen_free (DwScreen *screen)
{
  g_free (screen);
}

void
dw_screen_print (const DwScreen *screen, int x, int y, int count,
                 const float *coverage, float *ink)
{
  for (int i = 0; i < count; i++)
    ink[i] = coverage[i];
}
