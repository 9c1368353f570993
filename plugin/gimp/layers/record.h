/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a result remembers in the XCF. A record is settings too:
 *
 *     version=1 effect=scan settings='width=2 color=red' picture=Render
 *     blend=addition selection=ID depth=ID matte=yes
 *
 * `picture` names the colour layer that it was made for, `blend` says how it
 * was laid on that unless normally, and `selection` finds the channel that
 * limits it. A result's parts have records of their own: `version=1 frame=N` on
 * each frame or slice in its group, `version=1 depth-of=ID` on the depth that
 * it made, and `version=1 paper-of=ID` on its paper. What a user did to it by
 * hand is kept on layers with `version=1 hand-work=yes`. The group of a look's
 * results is no result itself, and has `version=1 look='name=comic width=3'
 * picture=Render`.
 *
 * A picture that is split into a group has `split=yes`. Its layers count as
 * frames, and are told apart by their labels: `version=1 frame=N
 * label=tone2 name='Tone 30%'`, where `name` is the one that it was given.
 * `fits-pixels=yes` and `paper-shape=yes` are as in DwProduct.
 *
 * recall.h and used.h add keys, which a record of the first release lacks. */
#pragma once

#include "effects/effect.h"

/* NULL unless the layer is a result or a part; empty if that is damaged. */
DwSettings *dw_record_read (int image, int layer);
void        dw_record_write (int image, int layer, const DwSettings *record);

/* `picture` may be NULL. */
DwSettings *dw_record_new (const DwEffect *effect, const DwSettings *settings,
                           const char *picture, DwBlend blend);

/* `label` and `name` are NULL unless it is a layer of a split picture. */
void dw_record_write_frame (int image, int layer, int frame, const char *label,
                            const char *name);
gboolean dw_record_is_frame (const DwSettings *record);
gboolean dw_record_is_split (const DwSettings *record);

/* From 1; 0 if it is no frame's. */
int dw_record_frame (const DwSettings *record);

typedef enum
{
  DW_PART_DEPTH,
  DW_PART_PAPER,
} DwPart;

/* Marks the layer as that part of the result whose record this is. */
void     dw_record_write_part (int image, int layer, DwPart part,
                               DwSettings *record);
gboolean dw_record_is_depth (const DwSettings *record);
gboolean dw_record_is_part_of (const DwSettings *record, DwPart part,
                               const DwSettings *result);

void     dw_record_write_hand_work (int image, int layer);
gboolean dw_record_is_hand_work (const DwSettings *record);

/* Marks the group as that of a look, which these settings made. `result` is the
 * record of one of its results. */
void     dw_record_write_look (int image, int group, const DwSettings *settings,
                               const DwSettings *result);
gboolean dw_record_is_look (const DwSettings *record);

/* Whether it is the record of a result itself, and of no part or look. Like the
 * tests above, this takes NULL. */
gboolean dw_record_is_result (const DwSettings *record);

gboolean dw_record_is_of (const DwSettings *record, const DwEffect *effect);

/* Whether it is that of a View Transform, which stands for the picture. */
gboolean dw_record_is_view (const DwSettings *record);

/* Checks the record of the layer `name`, and gives its effect and settings. */
DwSettings *dw_record_settings (const DwSettings *record, const char *name,
                                const DwEffect **effect, GError **error);

/* Saves the selection as a channel for the result `name`, and records that. */
void dw_record_keep_selection (DwSettings *record, int image, const char *name);

/* That channel; DW_NO_ITEM if there was none, or the user has deleted it. */
int dw_record_find_selection (const DwSettings *record, int image);
