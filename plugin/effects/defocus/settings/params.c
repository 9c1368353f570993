/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/settings/params.h"

#include <glib/gi18n-lib.h>

#include "effects/common/edge-repair.h"

#define FIELD(name) offsetof (DwDefocus, name)

const DwParam dw_defocus_params[] = {
  { "focus", N_ ("Focus"),
    N_ ("The depth that is sharp; auto looks for a subject near the centre"),
    DW_PARAM_POSITION, FIELD (focus), "auto", 0, DW_PARAM_HUGE },
  { "radius", N_ ("Blur radius"),
    N_ ("The blur of what is infinitely far; things at half the focus distance "
        "get the same"),
    DW_PARAM_LENGTH, FIELD (radius), "auto", 0, 100000, 0, 100,
    .shown_when = "f-stop=0" },
  { "focus-range", N_ ("In-focus range"),
    N_ ("How much depth around the focus stays fully sharp"), DW_PARAM_SPAN,
    FIELD (focus_range), "0", 0, DW_PARAM_HUGE, .anchor = "focus" },
  { "highlight-boost", N_ ("Highlight boost"),
    N_ ("Gives small lights back the brightness that was clipped; 3.5 suits "
        "most photos"),
    DW_PARAM_NUMBER, FIELD (highlight_boost), "0", 0, 10, 0, 6,
    .unit = N_ ("stops") },
  { "show-focus", N_ ("Show focus"),
    N_ ("Tints what is in front of the focus orange, and what is behind it "
        "blue"),
    DW_PARAM_BOOL, FIELD (show_focus), "no" },

  { "near-strength", N_ ("Near blur"),
    N_ ("Multiplies the blur in front of the focus"), DW_PARAM_NUMBER,
    FIELD (near_strength), "1", 0, 10, 0, 2, .group = N_ ("Strength") },
  { "far-strength", N_ ("Far blur"),
    N_ ("Multiplies the blur behind the focus"), DW_PARAM_NUMBER,
    FIELD (far_strength), "1", 0, 10, 0, 2, .group = N_ ("Strength") },
  { "max-radius", N_ ("Largest radius"),
    N_ ("Nothing is blurred more than this"), DW_PARAM_LENGTH,
    FIELD (max_radius), "auto", 0, DW_MAX_BLUR, 0, 200,
    .group = N_ ("Strength") },

  { "blades", N_ ("Blades"),
    N_ ("The number of sides of a blurred light; 0 makes it round"),
    DW_PARAM_INTEGER, FIELD (aperture.blades), "0", 0, 16,
    .group = N_ ("Bokeh") },
  { "roundness", N_ ("Roundness"),
    N_ ("Curves the blades, from straight at 0 to a circle at 1"),
    DW_PARAM_NUMBER, FIELD (aperture.roundness), "0", 0, 1,
    .group = N_ ("Bokeh"), .shown_when = "blades!=0" },
  { "rotation", N_ ("Rotation"), N_ ("Turns the blades anticlockwise"),
    DW_PARAM_NUMBER, FIELD (aperture.rotation), "0", -360, 360, -180, 180,
    .unit = N_ ("°"), .group = N_ ("Bokeh"), .shown_when = "blades!=0" },
  { "aspect", N_ ("Aspect"),
    N_ ("A blurred light's width over its height; an anamorphic lens gives "
        "0.5"),
    DW_PARAM_NUMBER, FIELD (aperture.aspect), "1", 1.0 / DW_MOST_ASPECT,
    DW_MOST_ASPECT, 0.5, 2, .group = N_ ("Bokeh") },

  { "highlight-threshold", N_ ("Highlight threshold"),
    N_ ("How bright a light must look to be boosted, where 1 is white"),
    DW_PARAM_NUMBER, FIELD (highlight_threshold), "0.9", 0.1, 0.99, 0.5, 0.99,
    .group = N_ ("Bokeh"), .shown_when = "highlight-boost!=0" },

  { "f-stop", N_ ("F-stop"),
    N_ ("Sets the blur as a real lens would, from depth in true units; 0 uses "
        "the blur radius instead"),
    DW_PARAM_NUMBER, FIELD (f_stop), "0", 0, 128, 0, 22,
    .group = N_ ("Real lens") },
  { "focal-length", N_ ("Focal length"),
    N_ ("The lens's focal length; auto follows the field of view"),
    DW_PARAM_NUMBER, FIELD (focal_length), "auto", 1, 5000, 12, 300,
    .unit = N_ ("mm"), .group = N_ ("Real lens"), .shown_when = "f-stop!=0" },
  { "sensor-size", N_ ("Sensor size"),
    N_ ("The longer side of the sensor; full frame is 36"), DW_PARAM_NUMBER,
    FIELD (sensor_size), "36", 1, 500, 4, 70, .unit = N_ ("mm"),
    .group = N_ ("Real lens"), .shown_when = "f-stop!=0" },
  { "unit-size", N_ ("Scene unit"),
    N_ ("The length of one unit of depth; 0.01 for a scene in centimetres"),
    DW_PARAM_NUMBER, FIELD (unit_size), "1", 1e-6, 1e6, 0.01, 10,
    .unit = N_ ("m"), .group = N_ ("Real lens"), .shown_when = "f-stop!=0" },

  DW_SOURCE_PARAM (DwDefocus, source, N_ ("Picture")),
  DW_EDGE_REPAIR_PARAM (DwDefocus, edge_repair, N_ ("Picture")),

  { "subject", N_ ("Keep the subject sharp"),
    N_ ("Finds the person or thing at the focus, and keeps all of it sharp"),
    DW_PARAM_BOOL, FIELD (subject), "no", .under = "focus" },
  { "subject-near", N_ ("Front of the subject"),
    N_ ("The depth at which the sharp subject begins"), DW_PARAM_POSITION,
    FIELD (subject_near), "auto", 0, DW_PARAM_HUGE, .group = N_ ("Subject"),
    .shown_when = "subject=yes" },
  { "subject-far", N_ ("Back of the subject"),
    N_ ("The depth at which the sharp subject ends"), DW_PARAM_POSITION,
    FIELD (subject_far), "auto", 0, DW_PARAM_HUGE, .group = N_ ("Subject"),
    .shown_when = "subject=yes" },
  { "grain", N_ ("Grain"),
    N_ ("Gives blurred parts the photo's own grain back; 1 matches the sharp "
        "parts"),
    DW_PARAM_NUMBER, FIELD (grain_amount), "0", 0, 4, 0, 2,
    .under = "highlight-boost" },
  { "cat-eye", N_ ("Cat's eye"),
    N_ ("Narrows blurred lights towards the corners, as a lens's barrel does"),
    DW_PARAM_NUMBER, FIELD (aperture.cat_eye), "0", 0, 1, .group = N_ ("Bokeh"),
    .under = "aspect" },
  { "rim", N_ ("Bokeh rim"),
    N_ ("The edge of a blurred light: soft at −1, flat at 0, and bright like a "
        "soap bubble at 1"),
    DW_PARAM_NUMBER, FIELD (aperture.rim), "0", -1, 1, .group = N_ ("Bokeh"),
    .under = "aspect" },
  { NULL },
};

const DwPreset dw_defocus_presets[] = {
  { "photo", N_ ("Photo with bright lights"), "highlight-boost=3.5" },
  { "portrait", N_ ("Portrait"),
    "subject=yes near-strength=0.4 highlight-boost=3.5 grain=1" },
  { "miniature", N_ ("Miniature"), "radius=4% max-radius=2.5%" },
  { "night-lights", N_ ("Night lights"),
    "radius=5% max-radius=6% blades=6 roundness=0.15 rotation=15 "
    "highlight-boost=3.5 highlight-threshold=0.8" },
  { "anamorphic", N_ ("Anamorphic"),
    "radius=2.5% max-radius=4% aspect=0.5 highlight-boost=3.5" },
  { "background", N_ ("Background only"), "near-strength=0" },
  { NULL },
};
