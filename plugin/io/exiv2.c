/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/exiv2.h"

GMutexLocker *
dw_exiv2_enter (void)
{
  static GMutex mutex;
  GMutexLocker *locker = g_mutex_locker_new (&mutex);

  gexiv2_initialize ();
  gexiv2_log_set_level (GEXIV2_LOG_LEVEL_MUTE);
  return locker;
}
