/* Times the engine in memory, on a ray-cast courtyard. */
#include "config.h"

#include "support/raycast.h"

#define WIDTH 3840
#define HEIGHT 2160
#define RUNS 5

#define DEPTH DW_ROLE_BIT (DW_ROLE_DEPTH)
#define NORMAL DW_ROLE_BIT (DW_ROLE_NORMAL)

static const struct
{
  const char *effect, *settings;
} cases[] = {
  { "outline", "width=2" },
  { "outline", "width=32" },
  { "edges", "method=roberts" },
  { "edges", "method=roberts-relative" },
};

static double
now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

/* Gives each pass away, so that no copying is timed. */
static DwPass *
hand_over (DwRole role, gboolean required, gpointer passes, GError **error)
{
  return g_steal_pointer (&((DwTestPasses *) passes)->role[role]);
}

static DwScene *
decode (DwTestPasses *passes, DwNeeds needs, double *seconds)
{
  g_auto (DwTestPasses) copies = { 0 };
  g_autoptr (GError)    error = NULL;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if ((needs.required | needs.optional) & DW_ROLE_BIT (role))
      copies.role[role] = dw_test_read_pass (role, FALSE, passes, NULL);

  const double start = now ();
  DwScene     *scene =
      dw_scene_load (needs, NULL, hand_over, &copies, NULL, &error);

  *seconds = MIN (*seconds, now () - start);
  g_assert_no_error (error);
  return scene;
}

static void
time_decoding (DwTestPasses *passes, const char *what)
{
  double best = INFINITY;

  for (int run = 0; run < RUNS; run++)
    dw_scene_unref (decode (passes, (DwNeeds){ DEPTH, NORMAL }, &best));
  g_print ("%-8s %-28s %6.3f s\n", "decoding", what, best);
}

static void
time_effect (DwTestPasses *passes, const char *name, const char *text)
{
  const DwEffect        *effect = dw_effect_find (name);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  double                 best = INFINITY, decoding = INFINITY;
  DwNeeds                needs;

  g_assert_nonnull (effect);
  g_assert_true (dw_effect_check (effect, settings, &needs, NULL));

  g_autoptr (DwScene) scene = decode (passes, needs, &decoding);

  for (int run = 0; run < RUNS; run++)
    {
      const double         start = now ();
      g_autoptr (DwRender) render =
          dw_render_new (effect, settings, scene, NULL, NULL);

      g_assert_nonnull (render);

      g_autofree DwColor *pixels = dw_render_region (render, NULL, NULL, NULL);

      g_assert_nonnull (pixels);
      best = MIN (best, now () - start);
    }
  g_print ("%-8s %-28s %6.3f s\n", name, text, best);
}

int
main (void)
{
  int threads;

  gegl_init (NULL, NULL);
  g_object_get (gegl_config (), "threads", &threads, NULL);
  g_print ("%dx%d, %d threads, best of %d\n", WIDTH, HEIGHT, threads, RUNS);

  g_auto (DwTestPasses) passes =
      dw_test_courtyard ((DwTestView){ .width = WIDTH, .height = HEIGHT });

  dw_test_passes_drop (&passes, DW_ROLE_ID);
  time_decoding (&passes, "depth and normals");
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    time_effect (&passes, cases[i].effect, cases[i].settings);

  dw_test_passes_drop (&passes, DW_ROLE_NORMAL);
  time_decoding (&passes, "depth, making normals");
  gegl_exit ();
  return 0;
}
