/* What the pointer does on the preview: it drags a handle or the split, picks,
 * or pans. */
#pragma once

#include "ui/handles.h"

typedef struct DwPointer DwPointer;

/* Called with the depth under the pointer, or NaN. */
typedef void (*DwHoverFunc) (float depth, gpointer data);

DwPointer *dw_pointer_new (DwPreview *preview, DwModel *model,
                           DwHoverFunc on_hover, gpointer data);
void       dw_pointer_free (DwPointer *pointer);

/* The caller keeps the scene alive. It may be NULL. */
void dw_pointer_set_scene (DwPointer *pointer, const DwScene *scene);

void dw_pointer_show_handles (DwPointer *pointer, gboolean show);
