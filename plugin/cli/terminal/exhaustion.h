/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* GLib aborts when a small block or a thread cannot be had. From now on that
 * ends the command as any failure does. Start gettext first. */
void dw_exhaustion_watch (void);
