/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/letters/letters.h"

struct DwLetters
{
  int count;
};

DwLetters *
dw_letters_lift (const DwToneKeys *keys, const DwScene *source, DwColor *colors,
                 guint8 *erased, DwJob *job, GError **error)
{
  return g_new0 (DwLetters, 1);
}

void
dw_letters_free (DwLetters *letters)
{
  g_free (letters);
}

gboolean
dw_letters_stamp (const DwLetters *letters, const DwScene *scene,
                  DwTones *tones, DwJob *job, GError **error)
{
  return TRUE;
}
