/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/paper.h"

#include "core/memory.h"

typedef struct
{
  const DwScene *scene;
  DwPaperShape   shape;
  gboolean       is_bilevel;
  guint8        *codes;
} Cutting;

static gboolean
has_clear_sky (const DwScene *scene)
{
  size_t sky = 0, clear = 0;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    if (dw_is_sky (scene->depth[i]))
      {
        sky++;
        clear += !(scene->color[i].a > 0.0f);
      }
  return 2 * clear > sky;
}

/* With two levels, it covers even the faintest pixel of the picture's edge. */
static inline guint8
code_at (const Cutting *work, size_t index)
{
  const float alpha = dw_sat (work->scene->color[index].a);

  if (work->shape == DW_PAPER_PAGE)
    return 255;
  if (work->shape == DW_PAPER_OBJECTS && dw_is_sky (work->scene->depth[index]))
    return 0;
  if (work->is_bilevel)
    return alpha > 0.0f ? 255 : 0;
  return (guint8) (255.0f * alpha + 0.5f);
}

static void
cut_rows (int start, int end, gpointer data)
{
  const Cutting work = *(const Cutting *) data;
  const size_t  width = work.scene->width;

  for (size_t i = start * width; i < end * width; i++)
    work.codes[i] = code_at (&work, i);
}

guint8 *
dw_paper_shape_new (DwPaperShape shape, gboolean is_bilevel,
                    const DwScene *scene, DwJob *job, GError **error)
{
  g_autofree guint8 *codes = dw_alloc (dw_scene_size (scene), 1, error);

  /* The objects' soft edge reaches farther than their depth does. */
  if (shape == DW_PAPER_OBJECTS && has_clear_sky (scene))
    shape = DW_PAPER_PICTURE;
  return codes && dw_parallel_for (
                      job, scene->height, DW_BAND_ROWS, cut_rows,
                      &(Cutting){ scene, shape, is_bilevel, codes }, error)
             ? g_steal_pointer (&codes)
             : NULL;
}
