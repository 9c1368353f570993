/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Every effect on random sizes, passes and settings: it refuses with a message,
 * or gives sound pixels that no region split or thread count changes. The seeds
 * are fixed; `-m thorough` tries many more of them. */
#include "config.h"

#include "effects/draw.h"
#include "effects/variants.h"

/* A race shows on any picture, and ThreadSanitizer is slow. */
#ifdef __SANITIZE_THREAD__
#define USUAL_SEEDS 20
#else
#define USUAL_SEEDS 60
#endif

#define MAX_SIDE 70
#define MAX_SCALE 1.6

static gboolean
chance (GRand *dice, double probability)
{
  return g_rand_double (dice) < probability;
}

static void
spoil_depth (GRand *dice, DwPass *depth)
{
  const double   scale = pow (10, g_rand_double_range (dice, -3, 3));
  const double   noise = chance (dice, 0.3) ? g_rand_double (dice) : 0;
  const double   holes = chance (dice, 0.3) ? 0.3 * g_rand_double (dice) : 0;
  const gboolean is_disparity = chance (dice, 0.3);

  for (float *z = depth->pixels; z < depth->pixels + dw_pass_size (depth); z++)
    {
      const double noisy = *z * (1 + noise * g_rand_double (dice));

      *z = chance (dice, holes) ? NAN
           : is_disparity       ? (float) (3 / noisy)
           : *z < 1e9f          ? (float) (noisy * scale)
                                : *z;
    }
  if (is_disparity)
    dw_test_quantise (depth,
                      chance (dice, 0.5) ? DW_STORAGE_U8 : DW_STORAGE_U16);
}

static void
spoil_color (GRand *dice, DwPass *color)
{
  for (size_t i = 0; i < dw_pass_size (color); i++)
    {
      color->pixels[4 * i] *= chance (dice, 0.02) ? 500 : 1;
      color->pixels[4 * i + 3] =
          dw_sat ((float) g_rand_double_range (dice, -1, 3));
    }
}

static DwTestPasses
random_passes (GRand *dice)
{
  const int width = g_rand_int_range (dice, 1, MAX_SIDE),
            height = g_rand_int_range (dice, 1, MAX_SIDE);
  const double fov = g_rand_double_range (dice, 5, 120);
  DwTestPasses passes = all_passes (
      (DwTestView){ width, height, fov,
                    .ortho_height = chance (dice, 0.2) ? 8 : 0, .samples = 2 });

  spoil_depth (dice, passes.role[DW_ROLE_DEPTH]);
  if (chance (dice, 0.3))
    spoil_color (dice, passes.role[DW_ROLE_COLOR]);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (role != DW_ROLE_DEPTH &&
        chance (dice, role == DW_ROLE_COLOR ? 0.1 : 0.3))
      dw_test_passes_drop (&passes, role);
  return passes;
}

static char *
random_value (GRand *dice, const DwParam *param)
{
  g_auto (GStrv) values = dw_test_values (param);
  const double   share = g_rand_double (dice);
  const gboolean has_slider = param->slider_max != 0;

  if (param->type == DW_PARAM_POSITION || param->type == DW_PARAM_SPAN ||
      param->type == DW_PARAM_LENGTH)
    return dw_quantity_to_string ((DwQuantity){ 40 * share * share, TRUE });
  if (param->type == DW_PARAM_NUMBER && chance (dice, 0.8))
    return dw_quantity_to_string ((DwQuantity){
        has_slider ? dw_mix ((float) param->slider_min,
                             (float) param->slider_max, (float) share)
                   : param->min + share * (param->max - param->min) });
  return g_strdup (values[(size_t) (share * g_strv_length (values))]);
}

static char *
random_settings (GRand *dice, const DwEffect *effect)
{
  g_autoptr (DwSettings) settings = dw_settings_new ();

  for (const DwParam *param = effect->params; param->key; param++)
    if (chance (dice, 0.35))
      {
        g_autofree char *value = random_value (dice, param);

        dw_settings_set (settings, param->key, value);
      }
  return dw_settings_to_string (settings);
}

/* Whether the effect drew a picture. */
static gboolean
try_seed (const DwEffect *effect, guint seed)
{
  g_autoptr (GRand)     dice = g_rand_new_with_seed (seed);
  g_auto (DwTestPasses) passes = random_passes (dice);
  g_autofree char      *settings = random_settings (dice, effect);
  g_autofree char *label = g_strdup_printf ("%s (seed %u)", settings, seed);
  const double     scale =
      chance (dice, 0.4) ? g_rand_double_range (dice, 0.1, MAX_SCALE) : 0;
  const int          picture = (int) seed;
  g_autoptr (GError) error = NULL;
  g_auto (Picture)   whole = try_to_draw (
        effect, &passes, settings,
        (Way){ scale, .tries_curves = TRUE, .picture = picture }, &error);

  if (!whole.pixels)
    {
      g_assert_cmpuint (error->domain, ==, DW_ERROR);
      g_assert_cmpint (error->code, <=, DW_ERROR_PASS);
      return FALSE;
    }

  const int        tile = g_rand_int_range (dice, 9, MAX_SIDE);
  g_auto (Picture) split = draw (
      effect, &passes, settings,
      (Way){ scale, tile, g_rand_int_range (dice, 2, 5), .picture = picture });

  assert_same (whole, split, label, "regions or threads");
  return TRUE;
}

static void
test_effect (gconstpointer effect)
{
  const guint count = g_test_thorough () ? 2000 : USUAL_SEEDS;
  guint       drawn = 0;

  for (guint seed = 0; seed < count; seed++)
    drawn += try_seed (effect, seed);
  g_assert_cmpuint (drawn, >, count / 4);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *path = g_strconcat ("/random/", (*effect)->name, NULL);

      g_test_add_data_func (path, *effect, test_effect);
    }
  return dw_test_run ();
}
