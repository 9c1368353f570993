/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <locale.h>

#include "core/vector.h"
#include "decode/load.h"
#include "effects/draw.h"

static void
mist_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const DwPass *depth = data;

  *pixel = dw_sat (depth->pixels[(size_t) y * depth->width + x] / 100);
}

DwTestPasses
all_passes (DwTestView view)
{
  const DwTestShape     ball = { DW_TEST_SPHERE, { 0, -1, -9 }, .radius = 2 };
  DwTestPasses          passes = dw_test_courtyard (view);
  g_auto (DwTestPasses) object = dw_test_raycast (view, &ball, 1);
  DwPass              **role = passes.role;

  role[DW_ROLE_MIST] = dw_test_pass ("mist", view.width, view.height, 1,
                                     mist_pixel, role[DW_ROLE_DEPTH]);
  role[DW_ROLE_OBJECT_COLOR] = g_steal_pointer (&object.role[DW_ROLE_COLOR]);
  role[DW_ROLE_OBJECT_DEPTH] = g_steal_pointer (&object.role[DW_ROLE_DEPTH]);
  role[DW_ROLE_OBJECT_NORMAL] = g_steal_pointer (&object.role[DW_ROLE_NORMAL]);
  role[DW_ROLE_ALBEDO] = dw_test_read_pass (DW_ROLE_COLOR, TRUE, &passes, NULL);
  role[DW_ROLE_SHADOW] = dw_test_read_pass (DW_ROLE_MIST, TRUE, &passes, NULL);
  role[DW_ROLE_MATTE] = dw_test_read_pass (DW_ROLE_MIST, TRUE, &passes, NULL);
  role[DW_ROLE_MATERIAL] = dw_test_read_pass (DW_ROLE_ID, TRUE, &passes, NULL);
  role[DW_ROLE_CRYPTOMATTE] =
      dw_test_read_pass (DW_ROLE_ID, TRUE, &passes, NULL);
  for (DwRole i = 0; i < DW_N_ROLES; i++)
    g_assert_nonnull (role[i]);
  return passes;
}

void
picture_clear (Picture *picture)
{
  g_free (picture->pixels);
}

static gboolean
render_tile (const DwRender *render, GeglRectangle tile, Way way,
             const Picture *picture, GError **error)
{
  gegl_rectangle_intersect (
      &tile, &tile, GEGL_RECTANGLE (0, 0, picture->width, picture->height));

  g_autofree DwColor *pixels = dw_render_picture (
      render, way.picture % render->product.n_pictures, &tile, way.job, error);

  for (int row = 0; pixels && row < tile.height; row++)
    memcpy (picture->pixels + (size_t) (tile.y + row) * picture->width + tile.x,
            pixels + (size_t) row * tile.width, tile.width * sizeof *pixels);
  return pixels != NULL;
}

/* Decoded scenes, by all that could change them; NULL if none are kept. */
static GHashTable *kept_scenes;

void
keep_scenes (gboolean keep)
{
  g_clear_pointer (&kept_scenes, g_hash_table_unref);
  if (keep)
    kept_scenes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify) dw_scene_unref);
}

static DwScene *
decode (DwNeeds needs, const DwTestPasses *passes, const DwSettings *settings,
        Way way, GError **error)
{
  g_autofree char *key =
      g_strdup_printf ("%u %u %d %d %d %s", (guint) needs.required,
                       (guint) needs.optional, needs.smooth_depth, way.threads,
                       dw_vector_is_wide (), setlocale (LC_ALL, NULL));
  DwScene *scene = kept_scenes ? g_hash_table_lookup (kept_scenes, key) : NULL;

  if (scene)
    return dw_scene_ref (scene);

  scene = dw_scene_load (needs, settings, dw_test_read_pass, (gpointer) passes,
                         way.job, error);
  if (scene && kept_scenes)
    g_hash_table_insert (kept_scenes, g_steal_pointer (&key),
                         dw_scene_ref (scene));
  return scene;
}

static DwScene *
load (const DwEffect *effect, const DwTestPasses *passes,
      const DwSettings *settings, Way way, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  DwNeeds            needs;

  dw_effect_check (effect, settings, &needs, &refusal);
  g_assert_no_error (refusal);

  g_autoptr (DwScene) scene = decode (needs, passes, settings, way, error);

  if (scene && way.scale > 1)
    return dw_scene_enlarge_for (scene, needs, way.scale, way.job, error);
  if (scene && way.scale > 0)
    return dw_scene_scale (scene, way.scale, way.job, error);
  return g_steal_pointer (&scene);
}

static void
assert_sound_strokes (const GArray *strokes)
{
  for (guint i = 0; strokes && i < strokes->len; i++)
    {
      const DwStroke *stroke = &g_array_index (strokes, DwStroke, i);

      g_assert_cmpuint (stroke->anchors->len, >=, 2);
      for (guint j = 0; j < stroke->anchors->len; j++)
        {
          const DwAnchor *a = dw_stroke_anchor (stroke, j);

          g_assert_true (isfinite (stroke->width + a->in.x + a->in.y + a->at.x +
                                   a->at.y + a->out.x + a->out.y));
        }
    }
}

static void
assert_sound_drawing (const DwRender *render)
{
  g_autoptr (DwDrawing) drawing = dw_render_drawing (render, NULL, NULL);

  assert_sound_strokes (drawing->strokes);
  assert_sound_strokes (drawing->ink);
}

Picture
try_to_draw (const DwEffect *effect, const DwTestPasses *passes,
             const char *text, Way way, GError **error)
{
  g_object_set (gegl_config (), "threads", MAX (way.threads, 1), NULL);

  g_autoptr (DwSettings) settings = dw_test_settings (text);

  if (way.tries_curves && effect->draw)
    dw_settings_set (settings, "output", "paths");

  g_autoptr (DwScene)  scene = load (effect, passes, settings, way, error);
  g_autoptr (DwRender) render =
      scene ? dw_render_new (effect, settings, scene, way.job, error) : NULL;

  if (!render)
    return (Picture){ 0 };

  if (way.tries_curves && effect->draw)
    assert_sound_drawing (render);

  const int side = way.tile ? way.tile : DW_MAX_SIDE;
  Picture   picture = { g_new0 (DwColor, dw_scene_size (scene)), scene->width,
                        scene->height };

  for (int y = 0; y < scene->height; y += side)
    for (int x = 0; x < scene->width; x += side)
      if (!render_tile (render, (GeglRectangle){ x, y, side, side }, way,
                        &picture, error))
        {
          picture_clear (&picture);
          return (Picture){ 0 };
        }
  return picture;
}

Picture
draw (const DwEffect *effect, const DwTestPasses *passes, const char *settings,
      Way way)
{
  g_autoptr (GError) error = NULL;
  const Picture picture = try_to_draw (effect, passes, settings, way, &error);

  if (!*settings || !g_error_matches (error, DW_ERROR, DW_ERROR_SETTING))
    g_assert_no_error (error);

  for (int i = 0; i < picture.width * picture.height; i++)
    {
      const DwColor c = picture.pixels[i];

      if (!(isfinite (c.r + c.g + c.b) && c.a >= 0 && c.a <= 1))
        g_error ("'%s' gives %g, %g, %g, %g at %d, %d", settings, c.r, c.g, c.b,
                 c.a, i % picture.width, i / picture.width);
    }
  return picture;
}

void
assert_same (Picture a, Picture b, const char *settings, const char *change)
{
  g_assert_cmpint (a.width, ==, b.width);
  g_assert_cmpint (a.height, ==, b.height);
  for (int i = 0; i < a.width * a.height; i++)
    {
      const DwColor p = a.pixels[i], q = b.pixels[i];

      if (p.r != q.r || p.g != q.g || p.b != q.b || p.a != q.a)
        g_error ("'%s' differs at %d, %d with %s", settings, i % a.width,
                 i / a.width, change);
    }
}
