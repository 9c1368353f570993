/* A region with a margin, for sampling that differs between the pixels of each
 * 4×4 square, and the filter that averages that pattern away. */
#pragma once

#include "effects/effect.h"

#define DW_N_PHASES 16

typedef struct
{
  const DwScene *scene;
  GeglRectangle  area;

  /* How surely each pixel shares a smooth surface with the next, 0 to 255.
   * Only a nearly flat one comes close to 255. */
  guint8 *right, *down;

  float *scratch;
} DwPatch;

/* Filtered values are right in `region`, and as far round it as the repair of
 * edges looks. */
gboolean dw_patch_init (DwPatch *patch, const DwScene *scene,
                        const GeglRectangle *region, DwJob *job,
                        GError **error);
void     dw_patch_clear (DwPatch *patch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwPatch, dw_patch_clear)

/* An uncleared value for each pixel. Free them with g_free. */
float *dw_patch_new_values (const DwPatch *patch, GError **error);

gboolean dw_patch_filter (const DwPatch *patch, float *values, DwJob *job,
                          GError **error);

/* Flattens the faint mottle that few samples leave in values that are smooth by
 * nature. It would ring at the edge of a cast shadow. */
gboolean dw_patch_even_out (const DwPatch *patch, float *values, DwJob *job,
                            GError **error);

/* Takes the scene's coordinates. */
static inline size_t
dw_patch_index (const DwPatch *patch, int x, int y)
{
  return (size_t) (y - patch->area.y) * patch->area.width + (x - patch->area.x);
}

/* Whether a surface ends at the pixel, so that the filter has less to average.
 */
gboolean dw_patch_is_border (const DwPatch *patch, int x, int y);

/* The pixel's place in the pattern: a Bayer matrix. */
static inline int
dw_phase (int x, int y)
{
  static const guint8 order[4][4] = {
    { 0, 8, 2, 10 }, { 12, 4, 14, 6 }, { 3, 11, 1, 9 }, { 15, 7, 13, 5 }
  };

  return order[y & 3][x & 3];
}

/* The rows of a region from `start` up to `end`, counted from its top. */
static inline DwBand
dw_band_rows (const DwBand *region, int start, int end)
{
  const GeglRectangle area = region->area;

  return (DwBand){ { area.x, area.y + start, area.width, end - start },
                   region->pixels + (size_t) start * area.width };
}
