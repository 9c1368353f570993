/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "stack/chain.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/view/keys.h"

static const DwParam opacity_param[] = {
  { DW_KEY_LAYER_OPACITY, .type = DW_PARAM_NUMBER, .initial = "1", .max = 1 },
  { NULL },
};

const DwChoice dw_only_on_choices[] = {
  { "any" }, { "render" }, { "photo" }, { NULL }
};

static const DwParam only_on_param[] = {
  { DW_KEY_ONLY_ON, .type = DW_PARAM_CHOICE, .initial = "any",
    .choices = dw_only_on_choices },
  { NULL },
};

DwChain *
dw_chain_new (void)
{
  DwChain *chain = g_new (DwChain, 1);

  *chain = (DwChain){ .reading = dw_settings_new (), .strength = 1.0f };
  return chain;
}

DwChain *
dw_chain_copy (const DwChain *chain)
{
  DwChain *copy = g_memdup2 (chain, sizeof *chain);

  copy->reading = dw_settings_copy (chain->reading);
  copy->steps = g_new (DwStep, chain->n_steps);
  for (int i = 0; i < chain->n_steps; i++)
    {
      const DwStep *step = &chain->steps[i];

      copy->steps[i] = *step;
      copy->steps[i].name = g_strdup (step->name);
      copy->steps[i].settings = dw_settings_copy (step->settings);
    }
  return copy;
}

static void
clear_step (const DwStep *step)
{
  g_free (step->name);
  dw_settings_free (step->settings);
}

void
dw_chain_name_twins (DwChain *chain)
{
  if (chain->n_steps < 2)
    return;

  DwStep       *last = &chain->steps[chain->n_steps - 1];
  const DwStep *before = last - 1;

  if (last->effect == before->effect && last->only_on != DW_ON_ANY &&
      before->only_on != DW_ON_ANY && last->only_on != before->only_on &&
      (before == chain->steps || !dw_chain_twin (chain, before - 1)))
    {
      g_free (last->name);
      last->name = g_strdup (before->name);
    }
}

DwStep *
dw_chain_twin (const DwChain *chain, const DwStep *step)
{
  const ptrdiff_t next = step - chain->steps + 1;

  return next < chain->n_steps &&
                 g_str_equal (chain->steps[next].name, step->name)
             ? chain->steps + next
             : NULL;
}

gboolean
dw_chain_is_choosy (const DwChain *chain)
{
  for (int i = 0; i < chain->n_steps; i++)
    if (chain->steps[i].only_on != DW_ON_ANY)
      return TRUE;
  return FALSE;
}

DwChain *
dw_chain_suit (const DwChain *chain, gboolean is_photo, GError **error)
{
  g_autoptr (DwChain) copy = dw_chain_copy (chain);

  copy->n_steps = 0;
  for (int i = 0; i < chain->n_steps; i++)
    if (copy->steps[i].only_on == (is_photo ? DW_ON_RENDER : DW_ON_PHOTO))
      clear_step (&copy->steps[i]);
    else
      copy->steps[copy->n_steps++] = copy->steps[i];

  if (copy->n_steps == 0)
    return dw_fail_null (
        error, DW_ERROR_SETTING,
        _ ("Every step is for another kind of picture. Leave out "
           "“only-on”, or set “depth-estimated”."));
  return g_steal_pointer (&copy);
}

void
dw_chain_keep_step (DwChain *chain, const DwStep *kept)
{
  const int count = dw_chain_twin (chain, kept) ? 2 : 1;

  for (const DwStep *step = chain->steps; step < chain->steps + chain->n_steps;
       step++)
    if (step < kept || step >= kept + count)
      clear_step (step);
  memmove (chain->steps, kept, count * sizeof *kept);
  chain->n_steps = count;
}

void
dw_chain_free (DwChain *chain)
{
  if (!chain)
    return;

  for (int i = 0; i < chain->n_steps; i++)
    clear_step (&chain->steps[i]);
  g_free (chain->steps);
  dw_settings_free (chain->reading);
  g_free (chain);
}

gboolean
dw_step_set (DwStep *step, const char *key, const char *value, GError **error)
{
  g_autoptr (DwSettings) pair = dw_settings_new ();

  dw_settings_set (pair, key, value);
  if (g_str_equal (key, DW_KEY_LAYER_OPACITY))
    return dw_params_fill (opacity_param, NULL, pair, NULL, &step->opacity,
                           error);
  if (g_str_equal (key, DW_KEY_ONLY_ON))
    return dw_params_fill (only_on_param, NULL, pair, NULL, &step->only_on,
                           error);

  const DwParam *param = dw_params_find (step->effect->params, key);
  DwNeeds        needs;

  if (!dw_effect_check (step->effect, pair, &needs, error))
    return FALSE;
  if (!param)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“%s” belongs to the picture, and not to one step. Give "
                       "it with the picture, and without a step's name."),
                    key);
  dw_settings_set (step->settings, key, value);
  return TRUE;
}

static char *
name_next_step (const DwChain *chain, const DwEffect *effect)
{
  int number = 1;

  for (int i = 0; i < chain->n_steps; i++)
    number += chain->steps[i].effect == effect &&
              !dw_chain_twin (chain, chain->steps + i);
  return number == 1 ? g_strdup (effect->name)
                     : g_strdup_printf ("%s%d", effect->name, number);
}

gboolean
dw_chain_share (DwChain *chain, const char *key, const char *value,
                GError **error)
{
  const char *earlier = dw_settings_get (chain->reading, key);

  if (earlier && !dw_param_same_value (earlier, value))
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“%s” is both %s and %s, but all steps read the passes "
                       "in one way. Give it once."),
                    key, earlier, value);
  dw_settings_set (chain->reading, key, value);
  return TRUE;
}

gboolean
dw_chain_shares_key (const char *key)
{
  return dw_reading_param (key) || dw_is_layer_key (key) ||
         dw_params_find (dw_view_params, key);
}

gboolean
dw_chain_add (DwChain *chain, const DwEffect *effect,
              const DwSettings *settings, GError **error)
{
  char *name = name_next_step (chain, effect);

  chain->steps = g_renew (DwStep, chain->steps, chain->n_steps + 1);

  DwStep *step = &chain->steps[chain->n_steps++];

  *step = (DwStep){ effect, name, dw_settings_new (), 1.0f };
  for (guint i = 0; i < dw_settings_count (settings); i++)
    {
      const char    *key = dw_settings_key (settings, i);
      const char    *value = dw_settings_value (settings, i);
      const gboolean is_shared =
          dw_chain_shares_key (key) && !dw_params_find (effect->params, key);

      if (is_shared ? !dw_chain_share (chain, key, value, error)
                    : !dw_step_set (step, key, value, error))
        return FALSE;
    }
  dw_chain_name_twins (chain);
  return TRUE;
}

DwStep *
dw_chain_find_step (const DwChain *chain, const char *key, const char **own_key)
{
  for (int i = 0; i < chain->n_steps; i++)
    {
      const char *name = chain->steps[i].name;

      if (g_str_has_prefix (key, name) && key[strlen (name)] == '.')
        {
          *own_key = key + strlen (name) + 1;
          return &chain->steps[i];
        }
    }
  return NULL;
}

DwSettings *
dw_chain_step_settings (const DwChain *chain, int index)
{
  DwSettings *settings = dw_settings_copy (chain->steps[index].settings);

  dw_settings_merge (settings, chain->reading);
  return settings;
}

DwNeeds
dw_needs_join (DwNeeds a, DwNeeds b)
{
  const DwRoles enlarged = ((a.required | a.optional) & ~a.from_original) |
                           ((b.required | b.optional) & ~b.from_original);
  const DwRoles ranked = ((a.required | a.optional) & ~a.unranked) |
                         ((b.required | b.optional) & ~b.unranked);

  a.unranked = (a.unranked | b.unranked) & ~ranked;
  a.from_original = (a.from_original | b.from_original) & ~enlarged;
  a.keeps_terraces |= b.keeps_terraces ||
                      (a.required & b.required & DW_ROLE_BIT (DW_ROLE_DEPTH) &&
                       a.smooth_depth != b.smooth_depth);
  a.follows_blur |= b.follows_blur;
  a.required |= b.required;
  a.optional |= b.optional;
  a.smooth_depth |= b.smooth_depth;
  a.stacked |= b.stacked;
  a.traces |= b.traces;
  a.light = MAX (a.light, b.light);
  return a;
}

gboolean
dw_chain_check (const DwChain *chain, DwNeeds *needs, GError **error)
{
  for (int i = 0; i < chain->n_steps; i++)
    {
      g_autoptr (DwSettings) settings = dw_chain_step_settings (chain, i);
      DwNeeds                own;

      if (!dw_effect_check (chain->steps[i].effect, settings, &own, error))
        return FALSE;
      *needs = i > 0 ? dw_needs_join (*needs, own) : own;
    }
  if (chain->n_steps == 0)
    return dw_fail (error, DW_ERROR_SETTING, _ ("It names no effect."));

  if (chain->n_steps > 1)
    needs->required |= DW_ROLE_BIT (DW_ROLE_COLOR);
  return TRUE;
}
