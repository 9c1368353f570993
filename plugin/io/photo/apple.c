/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An iPhone's auxiliary pictures: Image I/O's AVDepthData and mattes. */
#include "io/photo/makers.h"

#include <string.h>

DwPartKind
dw_apple_matte_kind (const char *type)
{
  if (g_str_has_suffix (type, "portraiteffectsmatte"))
    return DW_PART_MATTE;
  return g_str_has_suffix (type, "semantichairmatte") ? DW_PART_HAIR
                                                      : DW_NO_PART;
}

/* A matte's type may be "depth" too; then its subtype tells. */
DwPartKind
dw_apple_kind (DwXmp *xmp)
{
  const char *type = dw_xmp_text (xmp, "apdi", "AuxiliaryImageType");
  const char *subtype = dw_xmp_text (xmp, "apdi", "AuxiliaryImageSubType");

  if (!*subtype &&
      (g_str_equal (type, "disparity") || g_str_equal (type, "depth")))
    return DW_PART_DEPTH;
  return dw_apple_matte_kind (*subtype ? subtype : type);
}

void
dw_apple_describe_depth (DwPhoto *photo, DwXmp *xmp)
{
  const DwRaster *map = &photo->parts[DW_PART_DEPTH].raster;
  const double    top =
      map->top_code ? map->top_code : dw_storage_top_code (map->storage);
  const double low = dw_xmp_number (xmp, "apdi", "FloatMinValue");
  const double high = dw_xmp_number (xmp, "apdi", "FloatMaxValue");
  const double low_code = dw_xmp_number (xmp, "apdi", "IntMinValue");
  const double high_code = dw_xmp_number (xmp, "apdi", "IntMaxValue");
  const double step =
      (high - low) / (high_code > low_code ? high_code - low_code : top);

  if (dw_apple_kind (xmp) == DW_PART_DEPTH &&
      (high > low || photo->range.black == photo->range.white))
    photo->range =
        (DwMapRange){ dw_xmp_is (xmp, "apdi", "AuxiliaryImageType",
                                 "disparity"),
                      low - low_code * step, low + (top - low_code) * step };

  photo->focal = (DwFocalLength){
    dw_xmp_number (xmp, "depthData", "IntrinsicMatrix"),
    dw_xmp_number (xmp, "depthData", "IntrinsicMatrixReferenceWidth"),
    dw_xmp_number (xmp, "depthData", "IntrinsicMatrixReferenceHeight"),
  };
}
