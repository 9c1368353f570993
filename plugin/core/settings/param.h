/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parameter tables. One constant row per key drives the parser, the dialog,
 * the help texts and the tests. A table ends with a row whose key is NULL. */
#pragma once

#include <gegl.h>
#include <stddef.h>

#include "core/settings/quantity.h"
#include "core/settings/settings.h"

/* Each type names the field that it fills. */
typedef enum
{
  DW_PARAM_BOOL,    /* gboolean */
  DW_PARAM_CHOICE,  /* int: the index into `choices` */
  DW_PARAM_COLOR,   /* DwColor; NaN for "auto" */
  DW_PARAM_NUMBER,  /* float */
  DW_PARAM_INTEGER, /* int; it cannot be "auto" */
  DW_PARAM_POINT,   /* DwPoint, written "x,y"; % of the width and the height */
  DW_PARAM_DIRECTION, /* DwVec3, written "x,y,z": view space, unit length */
  DW_PARAM_LENGTH,    /* float, pixels; % of the image height; mm, pt */
  DW_PARAM_POSITION,  /* float, view depth; % from nearest to farthest */
  DW_PARAM_SPAN,      /* float, scene units; % of the depth range */
  DW_PARAM_TEXT,      /* const char *, interned */
  DW_PARAM_NAMES,     /* the same: a list of what an ID pass names */
  DW_PARAM_STROKES,   /* DwBrushStrokes; see stroke-text.h */
} DwParamType;

/* What "auto" puts in a gboolean or int field. A float field gets NaN. */
#define DW_AUTO (-1)

/* Pixel coordinates in the scene; NaN for "auto". */
typedef struct
{
  float x, y;
} DwPoint;

/* The hard range's end for a number that has no natural limit. */
#define DW_PARAM_HUGE 1e12

typedef struct
{
  const char *name;  /* public, never translated; NULL ends the list */
  const char *label; /* N_() */
} DwChoice;

typedef enum
{
  DW_REACH_BOTH_WAYS, /* half of it to each side */
  DW_REACH_NEARER,
  DW_REACH_FARTHER,
} DwReach;

typedef struct
{
  const char *key;     /* public, never translated */
  const char *label;   /* N_() */
  const char *tooltip; /* N_() */
  DwParamType type;
  size_t      offset;  /* of the field */
  const char *initial; /* the default, as text; "auto" also allows "auto" */

  double min, max;               /* the hard range, in the field's unit */
  double slider_min, slider_max; /* both 0: the hard range, or the scene's */
  const char     *unit;          /* N_(), for a number; NULL if it has none */
  const DwChoice *choices;       /* of a text, those that it always offers */

  /* Optional, for a text: adds what else it can be with these settings. */
  void (*offer) (const DwSettings *settings, GPtrArray *names);

  guint       named_by; /* for names: the DwRoles whose passes hold them */
  const char *if_empty; /* N_(), for a text: what an empty one stands for */

  const char *group; /* N_(); NULL for the few main controls */

  /* Conditions that all must hold for the key to matter, such as
   * "mode=exp|exp2 noise!=0"; NULL if it always does. */
  const char *shown_when;

  /* The key that this one is measured from, so that the dialog can draw it: a
   * position is the depth of a point, a direction starts at a point, and a span
   * is a radius round a point or reaches from a position. A colour that is
   * "auto" is that of its anchor. That of strokes is the choice of brush. */
  const char *anchor;
  DwReach     reach; /* of a span from a position */

  /* A key that, if it is given, decides this one's "auto" anew in each scene.
   */
  const char *decided_by;

  /* Its "auto" follows from the frame, the resolution or other keys, which no
   * crop hides, so what it came to earlier is never used again; see found.h. */
  gboolean is_found_anew;

  /* A table can only grow at its end. A dialog puts this row under that key's,
   * which is of the same group and has no `under` itself. */
  const char *under;
} DwParam;

/* What lengths and percentages are measured against. A percentage, mm and pt
 * are clamped to the hard range, but a length past its limit is refused. */
typedef struct
{
  double nearest, range; /* scene units */
  double width, height;  /* of the full-size image, in pixels */
  double scale;          /* rendered pixels per full-size pixel */
  double result_scale;   /* the result's pixels per full-size pixel */
  double dpi;            /* the result's; 0 if it is not known */
} DwUnits;

/* The field of a DW_PARAM_STROKES. */
typedef struct
{
  const char *text; /* the settings' own, so it lasts only through `prepare` */
  DwUnits     units;
  GeglMatrix3 matrix; /* from the points as they are written to the scene's */
} DwBrushStrokes;

const DwParam *dw_params_find (const DwParam *table, const char *key);

/* The table's keys, as a list for a message. */
char *dw_params_list_keys (const DwParam *table);

/* Fills every field of `fields` from the keys PREFIX-KEY of `settings`, or
 * from the defaults. `prefix` may be NULL. Without `units`, values are only
 * checked, and percentages, mm and pt give 0. */
gboolean dw_params_fill (const DwParam *table, const char *prefix,
                         const DwSettings *settings, const DwUnits *units,
                         gpointer fields, GError **error);

/* Checks one value. `key` is what the error calls the parameter. */
gboolean dw_param_check (const DwParam *param, const char *key,
                         const char *text, GError **error);

/* The value in force: the one in `settings`, else the default. */
const char *dw_param_text (const DwParam *param, const DwSettings *settings);

gboolean dw_param_allows_auto (const DwParam *param);

/* Whether the value in force is "auto". */
gboolean dw_param_is_auto (const DwParam *param, const DwSettings *settings);

/* Those of the settings' keys that are in the table. */
DwSettings *dw_params_pick (const DwParam *table, const DwSettings *settings);

/* Whether two values are one word, or one number. */
gboolean dw_param_same_value (const char *a, const char *b);

/* Whether the parameter's `shown_when` holds. */
gboolean dw_param_is_shown (const DwParam *param, const DwParam *table,
                            const DwSettings *settings);

/* What is allowed, in the user's language: "a number from 0 to 1". */
char *dw_param_describe (const DwParam *param);

static inline gboolean
dw_param_is_text (const DwParam *param)
{
  return param->type == DW_PARAM_TEXT || param->type == DW_PARAM_NAMES ||
         param->type == DW_PARAM_STROKES;
}

/* A text's choices, and then what it offers. Use g_strfreev. */
GStrv dw_param_offers (const DwParam *param, const DwSettings *settings);

/* A choice's list, or a boolean's: no and yes. */
const DwChoice *dw_param_choices (const DwParam *param);

/* The index of a choice's name, or 1 and 0 for a boolean; DW_AUTO for "auto"
 * and for text that is not allowed. */
int dw_param_index (const DwParam *param, const char *text);

/* dw_quantity_parse, but only with a unit that the parameter takes. A number
 * that is counted in percent has that as its own unit. */
gboolean dw_param_quantity (const DwParam *param, const char *text,
                            DwQuantity *quantity);

/* The quantity in the parameter's own unit, at full size. */
double dw_quantity_resolve (DwQuantity quantity, DwParamType type,
                            const DwUnits *units);

/* The way back. It is not finite if `units` give that unit no size. */
DwQuantity dw_quantity_express (double value, DwUnit unit, DwParamType type,
                                const DwUnits *units);
