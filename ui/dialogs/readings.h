/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How the passes are read: the layers' tags under the settings' overrides. */
#pragma once

#include "ui/host.h"

/* Stands for the camera's keys, which have no prefix. */
#define DW_ROLE_CAMERA DW_NO_ROLE

/* The order in which the dialogs list roles. Past the last comes the camera. */
DwRole dw_readings_nth_role (int n);

const DwParam *dw_readings_table (DwRole role);

/* The key as settings and tags have it: "depth-far" for "far". */
char *dw_readings_key (DwRole role, const char *key);

/* As `list_layers` gives them; empty if the host cannot. */
GPtrArray *dw_readings_list_layers (const DwHost     *host,
                                    const DwSettings *settings);

/* The layer in force, or NULL. For the camera, any layer in force. */
const DwHostLayer *dw_readings_layer (const GPtrArray *layers, DwRole role);

/* The role's keys in force, without their prefix. */
DwSettings *dw_readings_get (const GPtrArray *layers, DwRole role,
                             const DwSettings *settings);

/* Makes `keys` those in force, with as few overrides as the tag allows. */
void dw_readings_set (const GPtrArray *layers, DwRole role,
                      const DwSettings *keys, DwSettings *settings);

/* Removes the role's overrides, which leaves the tag in force. */
void dw_readings_reset (DwRole role, DwSettings *settings);

/* Moves the readings that were changed since `opening` out of the settings and
 * into the tags of `layers`. Adds their roles, and DW_ROLE_CAMERA, to `stored`.
 */
gboolean dw_readings_store (const DwHost *host, const GPtrArray *layers,
                            const DwSettings *opening, DwSettings *settings,
                            DwRoles *stored, GError **error);

/* Takes that back: the tags become what `layers` has for them. */
void dw_readings_restore (const DwHost *host, const GPtrArray *layers,
                          DwRoles stored);

/* Whether none of the host's layers is the depth, with these settings. */
gboolean dw_readings_lack_depth (const DwHost     *host,
                                 const DwSettings *settings);
