/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "stack/viewing.h"

#include "core/error.h"
#include "core/memory.h"

/* A lamp that shows with less of its brightness than the first share has been
 * painted out, and with more than the second only graded. */
#define PAINTED_OUT 0.7f
#define ONLY_GRADED 0.95f

/* In the display's light: a twentieth of a code at middle grey. */
#define SAME_LIGHT 2e-4f

typedef struct
{
  const DwScene         *scene;
  const DwViewTransform *view;
  const DwColor         *render, *overlay;
  DwColor               *out;
  int                    is_painted; /* atomic */
} Work;

static void
view_rows (int start, int end, gpointer data)
{
  const Work  *work = data;
  const size_t first = dw_scene_index (work->scene, 0, start);

  dw_view_transform_apply (work->view, work->render + first, work->out + first,
                           dw_scene_index (work->scene, 0, end) - first);
}

static gboolean
show_color (DwScene *derived, DwViewTransform *view, DwJob *job, GError **error)
{
  Work work = { derived, view, derived->color,
                .out = dw_alloc (dw_scene_size (derived), sizeof (DwColor),
                                 error) };

  if (!work.out)
    return FALSE;
  dw_scene_use_color_as_light (derived);
  dw_scene_take_color (derived, work.out);
  return dw_parallel_for (job, derived->height, DW_BAND_ROWS, view_rows, &work,
                          error);
}

static DwScene *
derive_viewed (DwScene *scene, DwViewTransform *view, DwJob *job,
               GError **error)
{
  g_autoptr (DwScene) next = dw_scene_derive (scene);
  DwScene            *object = scene->object;

  dw_scene_set_view (next, view);
  if (object && object->color &&
      dw_storage_top_code (object->color_storage) == 0.0)
    {
      dw_scene_take_object (next, dw_scene_derive (object));
      if (!show_color (next->object, view, job, error))
        return NULL;
    }
  return g_steal_pointer (&next);
}

DwScene *
dw_viewing_apply (DwScene *scene, DwViewTransform *view, DwJob *job,
                  GError **error)
{
  g_autoptr (DwScene) next = derive_viewed (scene, view, job, error);

  return next && (!next->color || show_color (next, view, job, error))
             ? g_steal_pointer (&next)
             : NULL;
}

DwScene *
dw_viewing_apply_keys (DwScene *scene, const DwEffect *effect,
                       const DwSettings *settings, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  DwViewKeys            keys = { 0 };

  if (!dw_params_fill (dw_view_params, NULL, settings, NULL, &keys, error))
    return NULL;
  if (effect == &dw_view_effect || dw_view_keys_are_plain (&keys))
    return dw_scene_ref (scene);

  g_autoptr (DwViewTransform) view =
      dw_view_transform_new (&keys, notes, error);
  DwScene *next = view ? dw_viewing_apply (scene, view, NULL, error) : NULL;

  if (next)
    dw_notes_copy (next->notes, notes);
  return next;
}

static gboolean
is_same (DwColor a, DwColor b)
{
  return fabsf (a.a - b.a) < SAME_LIGHT &&
         a.a * (fabsf (a.r - b.r) + fabsf (a.g - b.g) + fabsf (a.b - b.b)) <
             3 * SAME_LIGHT;
}

/* The light that is left of a pixel. The overlay only hides it, but retouching
 * and shading take it away, and must not come back as bokeh. */
static DwColor
surviving_light (DwColor light, DwColor viewed, DwColor over, DwColor shown,
                 float unit)
{
  const float alpha = dw_min (light.a * (1.0f - over.a), shown.a);
  const float left =
      dw_color_luminance (shown) * shown.a - dw_color_luminance (over) * over.a;
  const float share =
      dw_sat (left / dw_max (dw_color_luminance (viewed) * alpha, 1e-9f));
  const float kept =
      dw_smoothstep ((share - PAINTED_OUT) / (ONLY_GRADED - PAINTED_OUT));

  return (DwColor){ dw_mix (dw_min (light.r, unit) * share, light.r, kept),
                    dw_mix (dw_min (light.g, unit) * share, light.g, kept),
                    dw_mix (dw_min (light.b, unit) * share, light.b, kept),
                    alpha };
}

static void
survive_rows (int start, int end, gpointer data)
{
  Work          *work = data;
  const DwColor *shown = work->scene->color;
  const float    unit = dw_view_transform_unit (work->view);
  gboolean       is_painted = FALSE;

  view_rows (start, end, work);
  for (size_t i = dw_scene_index (work->scene, 0, start);
       i < dw_scene_index (work->scene, 0, end); i++)
    {
      const DwColor  over = work->overlay ? work->overlay[i] : (DwColor){ 0 };
      const gboolean is_bare =
          over.a == 0.0f && is_same (shown[i], work->out[i]);

      work->out[i] = is_bare ? work->render[i]
                             : surviving_light (work->render[i], work->out[i],
                                                over, shown[i], unit);
      is_painted |= !is_bare;
    }
  if (is_painted)
    g_atomic_int_set (&work->is_painted, TRUE);
}

gboolean
dw_viewing_keep_light (DwScene *derived, const DwColor *render,
                       const DwColor *overlay, DwJob *job, GError **error)
{
  if (!derived->view)
    {
      g_autoptr (DwViewTransform) plain = dw_view_transform_new (
          &(DwViewKeys){ "standard", "", "none" }, NULL, NULL);

      dw_scene_set_view (derived, plain);
    }

  g_autofree DwColor *light =
      dw_alloc (dw_scene_size (derived), sizeof *light, error);
  Work work = { derived, derived->view, render, overlay, light };

  if (!light || !dw_parallel_for (job, derived->height, DW_BAND_ROWS,
                                  survive_rows, &work, error))
    return FALSE;
  dw_scene_take_light (derived, g_steal_pointer (&light), work.is_painted);
  return TRUE;
}

DwScene *
dw_viewing_adopt (DwScene *scene, DwViewTransform *view, const DwScene *render,
                  const DwColor *overlay, DwJob *job, GError **error)
{
  g_autoptr (DwScene) next = derive_viewed (scene, view, job, error);

  if (next && render && next->color &&
      !dw_viewing_keep_light (next, render->color, overlay, job, error))
    return NULL;
  return g_steal_pointer (&next);
}
