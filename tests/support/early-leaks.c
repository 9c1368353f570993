/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GLib makes a table of quarks as it is loaded, and leaks it on purpose once a
 * dialog has filled it. This hides from LeakSanitizer what libraries allocate
 * before the program starts. A suppression would need the slow unwinder, which
 * makes a test with windows several times as slow. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__ ((section (".preinit_array"),
                used)) static void (*const before_libraries) (void) =
    __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif
