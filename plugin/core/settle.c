/* The record of what each "auto" key came to. */
#include "config.h"

#include "core/decode.h"

static char *
full_key (DwRole role, const char *key)
{
  return role == DW_N_ROLES ? g_strdup (key)
                            : g_strconcat (dw_role_name (role), "-", key, NULL);
}

void
dw_settle_choice (DwScene *scene, DwRole role, const char *key, int given,
                  int index)
{
  g_autofree char *name = full_key (role, key);
  const DwChoice  *choices = dw_reading_param (name)->choices;
  const char      *answer = index ? "yes" : "no";

  if (given == DW_AUTO)
    dw_settings_set (scene->settled, name,
                     choices ? choices[index].name : answer);
}

void
dw_settle_number (DwScene *scene, DwRole role, const char *key, float given,
                  double value)
{
  g_autofree char *name = full_key (role, key);
  const DwParam   *param = dw_reading_param (name);
  char             text[G_ASCII_DTOSTR_BUF_SIZE];

  if (isnan (given) && isfinite (value))
    dw_settings_set (scene->settled, name,
                     g_ascii_formatd (text, sizeof text, "%.9g",
                                      CLAMP (value, param->min, param->max)));
}
