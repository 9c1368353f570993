# SPDX-License-Identifier: GPL-3.0-or-later
"""Tone's layers: their group, their masks, and the page that they show."""

import os
import subprocess
from pathlib import Path

import tap
from picture import Picture
from project import COMMAND, PATIENCE
from session import Gimp, new_profile, quote
from yard import (Yard, add, changed_share, copied, edit, names, names_in, opened, reopened, told,
                  update_all)

KEYS = "period=5 tone1=10 tone2=30 tone3=50"
TONE = f"tone {KEYS} bilevel=yes separate-tones=yes"
PARTS = ["Solid black", "Tone 50%", "Tone 30%", "Tone 10%"]

Box = tuple[int, int, int, int]
SKY = (60, 2, 40, 15)  # in the yard, where no tone lies


def yard(gimp: Gimp) -> Path:
    return gimp.profile / "yard.exr"


def commands(gimp: Gimp, words: str) -> Picture:
    page = gimp.profile / "page.png"
    subprocess.run([COMMAND, *words.split(), "--passes", yard(gimp), "-o", page], check=True,
                   timeout=PATIENCE)
    return gimp.canvas(gimp.number(f"(open-file {quote(page)})"))


def ink_in(picture: Picture, box: Box) -> float:
    left, top, width, height = box
    return sum(picture.at(x, y)[1] < 128 for y in range(top, top + height)
               for x in range(left, left + width)) / (width * height)


def is_bilevel(picture: Picture) -> bool:
    return set(picture.samples) == {0, 65535}


def paint_mask(gimp: Gimp, image: int, name: str, code: int, box: Box) -> None:
    gimp.run(f"(paint {image} (car (gimp-layer-get-mask {gimp.layer(image, name)})) {code} "
             f"{' '.join(map(str, box))})")


def the_look_is_one_group(gimp: Gimp) -> None:
    image = opened(gimp, yard(gimp))
    keys = " ".join(f"tone.{key}" for key in f"{KEYS} levels=3".split())
    look = add(gimp, image, f"look name=manga {keys}")
    assert names_in(gimp, look) == ["Outline", "Tone", "Paper of Tone"]
    assert names_in(gimp, gimp.layer(image, "Tone")) == PARTS
    canvas = gimp.canvas(image)
    assert is_bilevel(canvas) and changed_share(canvas, commands(gimp, f"look manga {keys}")) == 0

    gimp.run(f"(gimp-layer-set-opacity {look} 80)"
             f"(gimp-layer-set-opacity {gimp.layer(image, 'Tone')} 50)"
             f'(plug-in-depthwright-save-look 1 {image} {look} "name=pale")')
    again = opened(gimp, yard(gimp), "look name=pale")
    assert changed_share(gimp.canvas(image), gimp.canvas(again)) == 0
    assert changed_share(gimp.canvas(image), commands(gimp, "look pale")) == 0


def layers_show_the_commands_picture(gimp: Gimp) -> None:
    for keys in ("period=4.5 paper=objects", "pattern=flat color=#20408080",
                 "pattern=hatch period=4 levels=2 bilevel=yes dpi=100"):
        image = opened(gimp, yard(gimp), f"tone {keys} separate-tones=yes")
        parts = names_in(gimp, gimp.layer(image, "Tone"))
        assert "hatch" not in keys or parts == ["Solid black", "Hatching 2", "Hatching 1"]
        assert changed_share(gimp.canvas(image), commands(gimp, f"tone {keys}")) == 0, keys


def the_returned_layer_has_no_paper(gimp: Gimp) -> None:
    image = opened(gimp, yard(gimp))
    [ink] = gimp.pixels(add(gimp, image, f"tone {KEYS} bilevel=yes"))
    assert names(gimp, image)[:2] == ["Tone", "Paper of Tone"]
    assert ink_in(ink, (0, 0, ink.width // 2, ink.height)) == 1
    assert 0.05 < ink_in(ink, (ink.width // 2, 0, ink.width // 2, ink.height)) < 0.9


def a_painted_mask_outlasts_updates(gimp: Gimp) -> None:
    image = opened(gimp, yard(gimp), TONE)
    assert ink_in(gimp.canvas(image), SKY) == 0
    paint_mask(gimp, image, "Tone 30%", 255, SKY)
    paint_mask(gimp, image, "Solid black", 255, (4, 4, 8, 8))
    for name in PARTS:
        paint_mask(gimp, image, name, 0, (30, 40, 100, 20))
    painted = gimp.canvas(image)
    assert abs(ink_in(painted, SKY) - 0.3) < 0.04 and ink_in(painted, (4, 4, 8, 8)) == 1

    image = reopened(gimp, image)
    layers = names(gimp, image)
    update_all(gimp, image)
    assert changed_share(painted, gimp.canvas(image)) == 0

    # The scene comes to agree with the paint, and then no longer does.
    group = gimp.layer(image, "Tone")
    for keys in "sky=black", "sky=white":
        gimp.call("update", image, group, keys)
    assert changed_share(painted, gimp.canvas(image)) == 0 and names(gimp, image) == layers

    # Names follow the settings, even into each other's, unless they are the user's.
    gimp.run(f'(gimp-item-set-name {gimp.layer(image, "Solid black")} "Beta")')
    gimp.call("update", image, group, "levels=4 tone2=50 tone3=60 tone4=70")
    assert names_in(gimp, group) == ["Beta", "Tone 70%", "Tone 60%", "Tone 50%", "Tone 10%"]
    assert abs(ink_in(gimp.canvas(image), SKY) - 0.5) < 0.04

    said = told(gimp, f'(plug-in-depthwright-update 1 {image} {group} "levels=1")')
    assert "“Tone 50% before the update”" in said and "70% before" not in said
    assert names_in(gimp, group) == ["Beta", "Tone 10%"]


def masks_follow_a_new_render(gimp: Gimp) -> None:
    path = Yard().write(gimp.profile / "moving.exr")
    image = opened(gimp, path, TONE)
    paint_mask(gimp, image, "Tone 30%", 255, SKY)
    Yard(ball_x=0.5).write(path)
    gimp.run(f"(plug-in-depthwright-reload 1 {image})")
    fresh = opened(gimp, path, TONE)
    paint_mask(gimp, fresh, "Tone 30%", 255, SKY)
    assert changed_share(gimp.canvas(fresh), gimp.canvas(image)) == 0


def masks_follow_the_canvas(gimp: Gimp) -> None:
    original = opened(gimp, yard(gimp), TONE)
    paint_mask(gimp, original, "Tone 30%", 255, SKY)
    for edits in ["crop", "turn"], ["crop", "widen"]:
        image = edit(gimp, copied(gimp, original), *edits)
        before, layers = gimp.canvas(image), names(gimp, image)
        update_all(gimp, image)
        assert changed_share(before, gimp.canvas(image)) == 0, edits
        assert names(gimp, image) == layers, edits
        gimp.call("update", image, gimp.layer(image, "Tone"), "shadows=0 local-color=0")
        assert changed_share(before, gimp.canvas(image)) > 0.05, edits


def a_selection_limits_only_the_masks(gimp: Gimp) -> None:
    for change in ("", "(gimp-image-convert-precision image PRECISION-U8)",
                   "(gimp-image-convert-grayscale image)"):
        image = gimp.number(f"(let ((image (card-image))) {change} image)")
        gimp.run(f"(gimp-image-select-rectangle {image} CHANNEL-OP-REPLACE 0 0 30 48)")
        add(gimp, image, f"{TONE} white=0.1 black=1")
        paint_mask(gimp, image, "Tone 30%", 255, (40, 10, 20, 30))
        before = gimp.canvas(image)
        assert 0.05 < ink_in(before, (0, 0, 30, 48)) < 0.6 and round(before.at(35, 5)[1]) == 100
        assert abs(sum(before.at(x, y)[1] == 0 for x in range(40, 60) for y in range(10, 40)) / 600
                   - 0.3) < 0.04
        assert "before the update" not in update_all(gimp, image)
        assert changed_share(before, gimp.canvas(image)) == 0


def a_smaller_page_is_screened_anew(gimp: Gimp) -> None:
    """From B5 to A5. At 60 lpi and 600 dpi, a level screen repeats after 10 pixels."""
    image = opened(gimp, yard(gimp))
    gimp.run(f"(gimp-image-set-resolution {image} 600 600)")
    add(gimp, image,
        "tone lpi=60 angle=0 tone1=10 tone2=30 tone3=50 bilevel=yes separate-tones=yes")
    paint_mask(gimp, image, "Tone 30%", 255, (40, 0, 80, 19))
    layers = names(gimp, image)
    gimp.run(f"(gimp-image-scale {image} 130 82)")
    assert not is_bilevel(gimp.canvas(image))

    for code in (f"(plug-in-depthwright-update-all 1 {image})",
                 f'(plug-in-depthwright-update 1 {image} {gimp.layer(image, "Tone")} "")'):
        gimp.run(code)
        canvas = gimp.canvas(image)
        assert is_bilevel(canvas) and names(gimp, image) == layers, names(gimp, image)
        assert abs(ink_in(canvas, (40, 2, 50, 10)) - 0.3) < 0.02
        assert all(canvas.at(x, y) == canvas.at(x + 10, y)
                   for x in range(40, 80) for y in range(12))


def a_print_equals_the_commands(gimp: Gimp) -> None:
    image = opened(gimp, yard(gimp))
    look = add(gimp, image, "look name=manga tone.period=3 print-scale=2.5")
    page = gimp.number(f"(gimp-item-get-image {look})")
    truth = commands(gimp, "look manga tone.period=3 --scale=2.5")
    assert changed_share(truth, gimp.canvas(page)) < 0.001
    assert "before the update" not in update_all(gimp, page)
    canvas = gimp.canvas(page)
    assert is_bilevel(canvas) and changed_share(truth, canvas) < 0.005, changed_share(truth, canvas)


with new_profile() as profile:
    os.environ["XDG_CONFIG_HOME"] = str(profile / "config")
    Yard().write(profile / "yard.exr")
    with Gimp(profile) as session:
        tap.run(session, the_look_is_one_group, layers_show_the_commands_picture,
                the_returned_layer_has_no_paper, a_painted_mask_outlasts_updates,
                masks_follow_a_new_render, masks_follow_the_canvas,
                a_selection_limits_only_the_masks, a_smaller_page_is_screened_anew,
                a_print_equals_the_commands)
