#include "config.h"

#include "core/error.h"

#include <glib/gi18n-lib.h>

GQuark
dw_error_quark (void)
{
  return g_quark_from_static_string ("depthwright-error");
}

gpointer
dw_alloc (size_t count, size_t size, GError **error)
{
  gpointer memory = g_try_malloc_n (MAX (count, 1), size);

  if (!memory)
    g_set_error_literal (
        error, DW_ERROR, DW_ERROR_MEMORY,
        _ ("There is not enough memory for a picture of this size. Close other "
           "programs, or scale or crop the picture."));
  return memory;
}
