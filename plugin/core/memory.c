/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/memory.h"

#include <glib/gi18n-lib.h>
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>

#include "core/error.h"
#include "core/job.h"

#define HUGE_PAGE ((size_t) 2 << 20) /* bytes, on x86-64 */
#define PAGES_PER_BATCH 4

/* Bytes: what must stay free, and the blocks that are not worth that check. */
#define HEADROOM ((size_t) 32 << 20)
#define SMALL_BLOCK ((size_t) 256 << 10)

/* Mapping a frame in small pages takes longer than most effects do. */
static void
ask_for_huge_pages (char *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
  const size_t lead = -(guintptr) memory % HUGE_PAGE;

  if (size >= lead + HUGE_PAGE)
    madvise (memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE,
             MADV_HUGEPAGE);
#endif
}

gboolean
dw_memory_fail (GError **error)
{
  return dw_fail (
      error, DW_ERROR_MEMORY,
      _ ("There is not enough memory for a picture of this size. Close other "
         "programs, or scale or crop the picture."));
}

/* The pages are never touched, so this costs two system calls. */
gboolean
dw_memory_expect (size_t count, size_t size, GError **error)
{
  size_t bytes;
  void  *probe = g_size_checked_mul (&bytes, count, size) &&
                        g_size_checked_add (&bytes, bytes, HEADROOM)
                     ? mmap (NULL, bytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : MAP_FAILED;

  if (probe == MAP_FAILED)
    return dw_memory_fail (error);
  munmap (probe, bytes);
  return TRUE;
}

/* GLib doubles an array's block as it passes a power of two bytes. */
gboolean
dw_array_append (GArray *array, gconstpointer item, GError **error)
{
  const size_t size = g_array_get_element_size (array);
  const size_t used = array->len * size;

  if (used >= SMALL_BLOCK &&
      g_bit_storage (used - 1) != g_bit_storage (used + size - 1) &&
      !dw_memory_expect (2, used + size, error))
    return FALSE;

  g_array_append_vals (array, item, 1);
  return TRUE;
}

void
dw_memory_give_back (void)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}

static gpointer
checked (gpointer memory, size_t size, GError **error)
{
  if (memory && (size < SMALL_BLOCK || dw_memory_expect (0, 1, NULL)))
    return memory;

  g_free (memory);
  dw_memory_fail (error);
  return NULL;
}

gpointer
dw_alloc (size_t count, size_t size, GError **error)
{
  gpointer memory =
      checked (g_try_malloc_n (MAX (count, 1), size), count * size, error);

  if (memory)
    ask_for_huge_pages (memory, count * size);
  return memory;
}

gpointer
dw_alloc_zeros (size_t count, size_t size, GError **error)
{
  return checked (g_try_malloc0_n (MAX (count, 1), size), count * size, error);
}

typedef struct
{
  const char *from;
  char       *to;
  size_t      size;
} Copying;

static void
copy_pages (int start, int end, gpointer data)
{
  const Copying *copying = data;
  const size_t   offset = start * HUGE_PAGE;

  memcpy (copying->to + offset, copying->from + offset,
          MIN (end * HUGE_PAGE, copying->size) - offset);
}

gpointer
dw_alloc_copy (gconstpointer items, size_t count, size_t size, GError **error)
{
  gpointer copy = dw_alloc (count, size, error);

  if (copy)
    dw_parallel_for (NULL, (int) ((count * size + HUGE_PAGE - 1) / HUGE_PAGE),
                     PAGES_PER_BATCH, copy_pages,
                     &(Copying){ items, copy, count * size }, NULL);
  return copy;
}
