/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that time a dialog's preview, from a slider's move to its picture.
 */
#include "config.h"

#include "bench/bench.h"

#include "presets/look.h"
#include "ui/preview/renderer.h"

#define PREVIEW_WIDTH 1280
#define PREVIEW_HEIGHT 720

typedef struct
{
  DwPreviewRenderer *maker;
  DwPreviewOrder     order;
  int                moves;
  gboolean is_first; /* the first picture, which may be a coarse one */
} Dragging;

/* The maker keeps its work until the settings differ. The key is for loading,
 * so it changes nothing else; nor does a step's opacity change its cost. */
static void
move_slider (gpointer data)
{
  Dragging          *dragging = data;
  DwChain           *chain = dragging->order.chain;
  const float        fov = 40.0f + (float) ++dragging->moves;
  g_autoptr (GError) error = NULL;

  if (chain)
    chain->steps[0].opacity *= 0.999f;
  else
    dw_settings_set_numbers (dragging->order.settings, "fov", &fov, 1);

  const gboolean is_coarse =
      dragging->is_first &&
      dw_preview_needs_coarse (dragging->maker, &dragging->order);
  g_autoptr (DwPreviewImage) frame =
      (is_coarse ? dw_preview_render_coarse : dw_preview_render) (
          dragging->maker, &dragging->order, NULL, &error);

  g_assert_no_error (error);
}

static void
print_preview (const char *title, const DwEffect *effect, DwPreviewOrder order)
{
  const DwScene *scene = order.scene;
  const double   zoom = sqrt ((double) PREVIEW_WIDTH * PREVIEW_HEIGHT /
                              (double) dw_scene_size (scene));
  g_autoptr (DwPreviewRenderer) maker = dw_preview_renderer_new (effect);
  g_autofree char              *work = g_strdup_printf ("Preview of %s", title);

  order.view = (DwView){ zoom,
                         { 0, 0, (int) lround (zoom * scene->width),
                           (int) lround (zoom * scene->height) } };

  Dragging dragging = { maker, order };

  /* The maker learns how slow each of its pictures is. */
  move_slider (&dragging);

  const double start = bench_now ();

  move_slider (&dragging);

  const double fine = bench_now () - start;

  order.skips_rough = TRUE;
  dw_preview_image_unref (dw_preview_render_coarse (maker, &order, NULL, NULL));
  dragging.is_first = TRUE;
  bench_print ((BenchRow){ work, bench_best (move_slider, &dragging),
                           "the fine picture", fine, BENCH_UNDER, 0.05,
                           0.016 });
}

static void
preview_look (const BenchScene *source, const char *name)
{
  g_autoptr (DwLook) look = dw_look_load (name, NULL);
  g_autofree char   *title = g_strdup_printf ("the look %s", name);
  DwNeeds            needs;

  g_assert_true (dw_chain_check (look->chain, &needs, NULL));
  needs.required |= DW_ROLE_BIT (DW_ROLE_COLOR);

  g_autoptr (DwScene) scene =
      bench_scene_decode (source, needs, source->width, source->height, NULL);

  print_preview (title, NULL, (DwPreviewOrder){ scene, .chain = look->chain });
}

void
bench_preview (const BenchScene *source)
{
  g_auto (GStrv) looks = dw_look_list ();

  for (const DwEffect *const *each = dw_effects; *each; each++)
    {
      const DwEffect     *effect = *each;
      const char         *text = effect->first_use ? effect->first_use : "";
      g_autoptr (DwScene) scene = bench_scene_for (source, effect->name, text);
      g_autoptr (DwSettings) settings = bench_settings (effect->name, text);

      print_preview (effect->title, effect,
                     (DwPreviewOrder){ scene, settings });
    }
  for (char **name = looks; *name; name++)
    preview_look (source, *name);
}
