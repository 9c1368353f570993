/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "core/gather.h"

#include "core/memory.h"

/* Only so many runs' finds are held twice at a time. */
#define RUNS_PER_WAVE 64

typedef struct
{
  DwGatherFunc func;
  gpointer     data;
  int          first, grain;
  GArray      *found[RUNS_PER_WAVE];
} Wave;

static void
search (int start, int end, gpointer data)
{
  const Wave *wave = data;

  wave->func (wave->first + start, wave->first + end,
              wave->found[start / wave->grain], wave->data);
}

static gboolean
collect (const Wave *wave, GArray *list, GError **error)
{
  const size_t size = g_array_get_element_size (list);
  size_t       total = list->len;

  for (int i = 0; i < RUNS_PER_WAVE; i++)
    total += wave->found[i]->len;
  if (total > G_MAXINT)
    return dw_memory_fail (error);

  /* An array's room is the next power of two, in bytes. */
  if (g_bit_storage (total * size) > g_bit_storage (list->len * size) &&
      !dw_memory_expect (total, 2 * size, error))
    return FALSE;

  for (int i = 0; i < RUNS_PER_WAVE; i++)
    {
      g_array_append_vals (list, wave->found[i]->data, wave->found[i]->len);
      g_array_set_size (wave->found[i], 0);
    }
  return TRUE;
}

gboolean
dw_parallel_gather (DwJob *job, int count, int grain, DwGatherFunc func,
                    gpointer data, GArray *list, GError **error)
{
  Wave     wave = { func, data, 0, grain };
  gboolean is_well = TRUE;

  for (int i = 0; i < RUNS_PER_WAVE; i++)
    wave.found[i] = g_array_new (FALSE, FALSE, g_array_get_element_size (list));

  for (int length; is_well && wave.first < count; wave.first += length)
    {
      length = MIN (RUNS_PER_WAVE * grain, count - wave.first);

      const double goal =
          dw_job_aim_short (job, (double) length / (count - wave.first));

      /* Even a cancelled wave's items may own memory, which the list frees. */
      dw_parallel_for (job, length, grain, search, &wave, NULL);
      is_well = collect (&wave, list, error) && dw_job_continues (job, error);
      dw_job_aim (job, goal);
    }

  for (int i = 0; i < RUNS_PER_WAVE; i++)
    g_array_unref (wave.found[i]);
  return is_well;
}
