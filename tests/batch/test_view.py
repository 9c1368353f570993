# SPDX-License-Identifier: GPL-3.0-or-later
"""A render's view transform and its extra passes, in GIMP and in the command alike."""

import shlex
import subprocess

import tap
from exr import write_exr
from project import COMMAND, PATIENCE
from session import Gimp, new_profile, quote

SIZE = 96, 64
LAMP, BOKEH, WALL, CARD = (70, 20), (76, 20), (50, 56), (20, 32)
AGX = "view=agx ocio=none"
BLUR = "focus=2 radius=10 max-radius=10"

# As OpenColorIO shows a grey of 0.18 with Blender's config.
AGX_GREY, FILMIC_GREY = 117.6, 127.6


def render_pixel(x: int, y: int) -> dict[str, float]:
    """A grey wall with a lamp, behind a card whose last column covers a quarter of its pixels."""
    card = 0.0 if not (10 <= x <= 30 and 16 <= y < 48) else 0.25 if x == 30 else 1.0
    light = 900 if (x, y) == LAMP else 0.6 if card > 0.5 else 0.18
    ranks = sorted([(card, 1e20), (1 - card, -2.0)], reverse=True)
    return {"V.Depth.Z": 2 if card > 0.5 else 40, "V.Combined.A": 1,
            **{f"V.Combined.{c}": light for c in "RGB"}, **{f"V.DiffCol.{c}": 0.5 for c in "RGB"},
            "V.CryptoObject00.r": ranks[0][1], "V.CryptoObject00.g": ranks[0][0],
            "V.CryptoObject00.b": ranks[1][1], "V.CryptoObject00.a": ranks[1][0]}


def opened(gimp: Gimp, settings: str, aspect: str = "1") -> int:
    write_exr(gimp.profile / "render.exr", SIZE, render_pixel, {
        "aspect": aspect,
        "colorInteropID": "lin_ap1_scene",
        "cryptomatte/k/name": "V.CryptoObject",
        "cryptomatte/k/manifest": '{"Card, \\"big\\"": "60ad78ec", "Wall": "c0000000"}'})
    return gimp.number("(plug-in-depthwright-open RUN-NONINTERACTIVE "
                       f"{quote(gimp.profile / 'render.exr')} {quote(settings)})")


def names(gimp: Gimp, image: int) -> list[str]:
    return [gimp.run(f"(name-of {layer})").strip('"') for layer in gimp.layers(image)]


def run(gimp: Gimp, image: int, effect: str, settings: str) -> int:
    return gimp.call(effect, image, gimp.layers(image)[0], settings)


def assert_as_command(gimp: Gimp, image: int, line: str) -> None:
    subprocess.run([COMMAND, *shlex.split(line), "--passes", "render.exr", "-o", "out.png", "-q"],
                   cwd=gimp.profile, check=True, timeout=PATIENCE)
    made = gimp.canvas(gimp.number(f"(open-file {quote(gimp.profile / 'out.png')})"))
    assert max(gimp.canvas(image).differences(made)) < 0.5, line


def scripts_keep_the_standard_view(gimp: Gimp) -> None:
    image = opened(gimp, "")
    assert names(gimp, image) == ["V.Combined", "V.Depth", "V.DiffCol", "V.CryptoObject00"]
    assert abs(gimp.canvas(image).at(*CARD)[1] - 203.4) < 0.5


def canvas_and_command_agree(gimp: Gimp) -> None:
    for effect, settings in [("defocus", BLUR), ("defocus", BLUR + " source=color"),
                             ("relight", "light1-intensity=3"), ("fog", "color=red"),
                             ("outline", "surface-color=0.5"), ("scan", "distance=2")]:
        image = opened(gimp, AGX + " exposure=0.5")
        run(gimp, image, effect, settings)
        assert_as_command(gimp, image, f"{effect} {settings} {AGX} exposure=0.5")


def bokeh_shines_through_thin_fog_alone(gimp: Gimp) -> None:
    def after(color: str) -> tuple[float, float]:
        image = opened(gimp, AGX)
        run(gimp, image, "fog", f"start=3 end=4 color={color}")
        run(gimp, image, "defocus", BLUR)
        canvas = gimp.canvas(image)
        return canvas.at(*BOKEH)[1], canvas.at(*WALL)[1]

    bokeh, wall = after("#60606060")
    assert bokeh > wall + 60, (bokeh, wall)
    assert all(abs(code - 0x60) < 0.5 for code in after("#606060"))


def the_view_changes_later(gimp: Gimp) -> None:
    image = opened(gimp, "")
    [before] = gimp.pixels(gimp.layers(image)[0])
    run(gimp, image, "defocus", BLUR)
    gimp.run(f"(gimp-image-select-rectangle {image} CHANNEL-OP-REPLACE 0 0 5 5)")

    view = run(gimp, image, "view", AGX)
    gimp.run(f"(gimp-selection-none {image})")
    assert names(gimp, image)[:3] == ["Defocus", "View Transform", "V.Combined"]
    assert abs(gimp.canvas(image).at(*WALL)[1] - AGX_GREY) < 1
    assert_as_command(gimp, image, f"defocus {BLUR} {AGX}")

    assert run(gimp, image, "view", "view=filmic") == view
    assert abs(gimp.canvas(image).at(*WALL)[1] - FILMIC_GREY) < 1

    gimp.run(f'(tag {image} {view} "view=aces")')
    assert gimp.call("update", image, view, "exposure=-1") == view
    assert_as_command(gimp, image, f"defocus {BLUR} view=aces ocio=none exposure=-1")
    assert max(gimp.pixels(gimp.layer(image, "V.Combined"))[0].differences(before)) == 0


def an_effect_can_name_the_view(gimp: Gimp) -> None:
    image = opened(gimp, "")
    before = names(gimp, image)
    for settings, words in [(AGX + " blades=2", "blades"), ("view=sepia", "view=sepia")]:
        assert words in gimp.refusal("(plug-in-depthwright-defocus RUN-NONINTERACTIVE "
                                     f"{image} {gimp.layers(image)[0]} {quote(settings)})")
        assert names(gimp, image) == before

    run(gimp, image, "defocus", f"{BLUR} {AGX}")
    assert_as_command(gimp, image, f"defocus {BLUR} {AGX}")


def an_xcf_keeps_the_view_and_the_names(gimp: Gimp) -> None:
    path = quote(gimp.profile / "render.xcf")
    gimp.run(f"(save-file {opened(gimp, AGX)} {path})")
    image = gimp.number(f"(open-file {path})")
    run(gimp, image, "defocus", BLUR)
    assert_as_command(gimp, image, f"defocus {BLUR} {AGX}")

    [mask] = gimp.pixels(run(gimp, image, "mask", """objects='card\\, "big"'"""))
    quarter = 137  # A share of a quarter, as light.
    assert [round(mask.at(x, 32)[0]) for x in (29, 30, 31)] == [255, quarter, 0]

    gimp.run(f"(gimp-image-scale {image} 154 102)")
    [mask] = gimp.pixels(run(gimp, image, "mask", "objects=Card*"))
    assert [round(mask.at(x, 51)[0]) for x in (8, 32, 60)] == [0, 255, 0]


def a_layer_called_shadow_stays_in_the_picture(gimp: Gimp) -> None:
    image = opened(gimp, "")
    shadow = gimp.number(f'(add-layer {image} "Shadow" {SIZE[0]} {SIZE[1]})')
    gimp.run(f"(paint {image} {shadow} 30 0 0 {SIZE[0]} {SIZE[1]})")
    blurred = run(gimp, image, "defocus", BLUR + " color-layer=Shadow")
    assert abs(gimp.pixels(blurred)[0].at(*WALL)[1] - 30) < 1


def pixel_aspect_becomes_the_resolution(gimp: Gimp) -> None:
    across, down = map(float, gimp.run(
        f"(gimp-image-get-resolution {opened(gimp, '', aspect='2')})").strip("()").split())
    assert abs(down / across - 2) < 1e-3, (across, down)


def a_larger_map_is_reduced_to_the_picture(gimp: Gimp) -> None:
    image, path = opened(gimp, ""), gimp.profile / "large_depth.exr"
    write_exr(path, (144, 96), lambda x, y: {"Z": 10 + (x + 0.5) / 1.5}, {})
    gimp.run(f'(plug-in-depthwright-import RUN-NONINTERACTIVE {image} {quote(path)} "")')
    [mask] = gimp.pixels(run(gimp, image, "mask", "near=30 far=60 edge-repair=no"))
    assert [round(mask.at(x, 5)[0]) for x in (18, 21, 48, 51)] == [0, 255, 255, 0]
    [hard] = gimp.pixels(run(gimp, image, "mask", "near=30 far=60 edge-repair=no antialias=no"))
    assert [round(hard.at(x, 5)[0]) for x in (19, 20, 49, 50)] == [0, 255, 255, 0]


if __name__ == "__main__":
    with new_profile() as profile, Gimp(profile) as console:
        tap.run(console, scripts_keep_the_standard_view, canvas_and_command_agree,
                bokeh_shines_through_thin_fog_alone, the_view_changes_later,
                an_effect_can_name_the_view, an_xcf_keeps_the_view_and_the_names,
                a_layer_called_shadow_stays_in_the_picture, pixel_aspect_becomes_the_resolution,
                a_larger_map_is_reduced_to_the_picture)
