# SPDX-License-Identifier: GPL-3.0-or-later
"""Ink as a path, as a layer for each kind of line, and enlarged for print."""

import subprocess

import tap
from project import COMMAND, PATIENCE
from session import Gimp, new_profile, quote
from yard import Yard, add, changed_share, edit, names, names_in, opened, told, update_all

# In card-image, the card covers 16..48 across and 12..36 down.
ERASED, KEPT, PAINTED = (16, 24), (47, 24), (31, 6)
GREY, INK, PAINT = 100, 0, 240


def grey_at(gimp: Gimp, image: int, *places: tuple[int, int]) -> list[int]:
    canvas = gimp.canvas(image)
    return [round(canvas.at(*place)[1]) for place in places]


def check_path(gimp: Gimp, path: int, box: list[float], length: float) -> None:
    numbers = [float(word) for word in gimp.run(f"(apply append (strokes {path}))")[1:-1].split()]
    across, down = numbers[2::6], numbers[3::6]
    found = [min(across), min(down), max(across), max(down)]
    assert all(abs(a - b) <= 0.8 for a, b in zip(found, box)), found
    assert abs(float(gimp.run(f"(path-length {path})")) - length) <= 0.05 * length


def a_path_holds_the_strokes(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    path = add(gimp, image, "outline output=paths")
    assert names(gimp, image) == ["Picture", "Z"]
    assert gimp.number(f"(active-path {image})") == gimp.numbers(f"(paths {image})")[0] == path
    assert gimp.run(f"(true? (gimp-item-get-visible {path}))") == "#t"
    check_path(gimp, path, [16, 12, 48, 36], 2 * (32 + 24))

    gimp.run(f"(gimp-image-select-rectangle {image} CHANNEL-OP-REPLACE 40 0 24 48)")
    check_path(gimp, add(gimp, image, "outline output=paths"), [40, 12, 48, 36], 24 + 2 * 8)

    # The frame is still followed, and the new path follows it.
    gimp.run(f"(gimp-selection-none {image}) (gimp-image-crop {image} 50 40 4 6)"
             f"(gimp-image-rotate {image} 0) (gimp-context-push)"
             "(gimp-context-set-interpolation INTERPOLATION-NONE)"
             f"(gimp-image-scale {image} 80 100) (gimp-context-pop)")
    check_path(gimp, add(gimp, image, "outline output=paths"), [20, 24, 68, 88], 4 * (32 + 24))
    assert len(gimp.numbers(f"(paths {image})")) == 4


def a_layer_or_a_look_is_no_path(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    ink = add(gimp, image, "outline")
    for name, settings, words in (("update", "output=paths", "stays a layer"),
                                  ("look", "name=comic outline.output=paths", "one picture")):
        assert words in gimp.refusal(f'(plug-in-depthwright-{name} 1 {image} {ink} "{settings}")')
    assert names(gimp, image) == ["Outline", "Picture", "Z"]
    assert len(gimp.numbers(f"(paths {image})")) == 1


def kinds_make_the_same_picture(gimp: Gimp) -> None:
    ink, fog = "outline width=4 edges-only=0.5 separate-paper=yes", "fog start=3 end=9"
    whole, split = gimp.number("(card-image)"), gimp.number("(card-image)")
    for image, key in (whole, ""), (split, "separate-kinds=yes"):
        add(gimp, image, f"{ink} {key}")
        add(gimp, image, fog)
    assert names(gimp, split) == ["Fog", "Outline", "Paper of Outline", "Picture", "Z"]

    # The half of the line that lies on the wall has the card's depth, and so no fog.
    assert grey_at(gimp, split, (15, 24)) == [INK]
    for image in whole, split:
        assert "Silhouettes" not in update_all(gimp, edit(gimp, image, "widen", "turn"))
    assert changed_share(gimp.canvas(whole), gimp.canvas(split)) == 0
    assert "no group of frames" in gimp.refusal(
        f'(plug-in-depthwright-animate 1 {split} (layer-named {split} "Outline"))')


def kinds_keep_their_hand_work(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    ink = add(gimp, image, "outline width=2 ids=no")
    gimp.run(f"(erase {image} {ink} 12 18 8 12) (paint {image} {ink} {PAINT} 24 5 16 3)")
    group = gimp.call("update", image, ink, "separate-kinds=yes")
    assert names(gimp, image) == ["Painted on Outline", "Outline", "Picture", "Z"]
    assert names_in(gimp, group) == ["Silhouettes", "Wires", "Creases"]
    assert grey_at(gimp, image, ERASED, KEPT, PAINTED) == [GREY, INK, PAINT]

    # A layer stays with its kind, whatever its name and place.
    silhouettes, _, creases = gimp.numbers(f"(children {group})")
    gimp.run(f'(erase {image} {silhouettes} 44 20 9 9) (gimp-item-set-name {creases} "Mine")')
    assert gimp.call("update", image, creases, "width=4 folds=yes") == group
    assert names_in(gimp, group) == ["Silhouettes", "Wires", "Mine", "Folds"]
    assert grey_at(gimp, image, KEPT, (47, 33)) == [GREY, INK]

    assert "“Silhouettes before the update”" in told(
        gimp, f'(plug-in-depthwright-update 1 {image} {group} "separate-kinds=no")')
    assert gimp.run(f'(true? (gimp-item-is-group (layer-named {image} "Outline")))') == "#f"
    assert grey_at(gimp, image, ERASED, (47, 33)) == [GREY, INK]


def a_look_takes_kinds(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    for _ in range(2):
        add(gimp, image, "look name=comic outline.separate-kinds=yes replace=yes")
    assert names_in(gimp, gimp.layer(image, "Outline"))[0] == "Silhouettes"


def a_print_is_a_sharp_copy(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    gimp.run(f"(gimp-image-set-resolution {image} 100 100)")
    ink = add(gimp, image, "outline width=2 print-scale=2.5")
    copy = gimp.number(f"(gimp-item-get-image {ink})")
    assert names(gimp, image) == ["Picture", "Z"]
    assert names(gimp, copy) == ["Outline", "Picture", "Z"]
    assert gimp.numbers(f"(size-of {copy})") == [160, 120]
    assert float(gimp.run(f"(car (gimp-image-get-resolution {copy}))")) == 250

    # The card's edge is at 40, and the line 5 wide.
    across = [(x, 60) for x in (36, 39, 41, 44)]
    assert grey_at(gimp, copy, *across) == [GREY, INK, INK, GREY]
    update_all(gimp, copy)
    assert grey_at(gimp, copy, *across) == [GREY, INK, INK, GREY]

    before = gimp.run("(images)")
    for settings, words in (("print-scale=0.5", "from 1 to 16"),
                            ("print-scale=2 depth-layer=", "depth pass")):
        assert words in gimp.refusal(f'(plug-in-depthwright-outline 1 {image} -1 "{settings}")')
    assert gimp.run("(images)") == before


def millimetres_go_by_the_resolution(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    ink = add(gimp, image, "outline width=0.4mm print-scale=2.5 dpi=254")
    copy = gimp.number(f"(gimp-item-get-image {ink})")
    assert float(gimp.run(f"(car (gimp-image-get-resolution {copy}))")) == 254

    # The card's edge is at 40, and the line 4 wide: 12 once it goes by Print Size.
    across = [(x, 60) for x in (32, 36, 39, 41, 44)]
    gimp.run(f"(gimp-image-set-resolution {copy} 762 762)")
    update_all(gimp, copy)
    assert grey_at(gimp, copy, *across) == [GREY, GREY, INK, INK, GREY]
    gimp.run(f'(plug-in-depthwright-update 1 {copy} {gimp.layer(copy, "Outline")} "dpi=auto")')
    assert grey_at(gimp, copy, *across) == [GREY, INK, INK, INK, INK]

    page = gimp.profile / "page.tif"
    subprocess.run([COMMAND, "fog", "--passes", Yard().write(gimp.profile / "yard.exr"), "-o", page,
                    "dpi=600"], check=True, timeout=PATIENCE)
    assert float(gimp.run(f"(car (gimp-image-get-resolution {opened(gimp, page)}))")) == 600


def a_print_equals_the_commands(gimp: Gimp) -> None:
    render, page = Yard().write(gimp.profile / "yard.exr"), gimp.profile / "page.png"
    subprocess.run([COMMAND, "outline", "--passes", render, "--scale=3", "-o", page, "width=2",
                    "edges-only=1"], check=True, timeout=PATIENCE)
    truth = gimp.number(f"(open-file {quote(page)})")

    # A crop before or after it cuts the same picture.
    for before, after in ("160 101 0 0", "480 303 0 0"), ("150 90 3 8", "450 270 9 24"):
        image = opened(gimp, render)
        gimp.run(f"(gimp-image-crop {image} {before}) (gimp-image-crop {truth} {after})")
        ink = add(gimp, image, "outline width=2 edges-only=1 print-scale=3")
        copy = gimp.number(f"(gimp-item-get-image {ink})")
        share = changed_share(gimp.canvas(truth), gimp.canvas(copy))
        assert share < 0.005, share


def a_look_is_printed_too(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    group = add(gimp, image, "look name=comic outline.taper=0 outline.width=2 print-scale=2.5")
    copy = gimp.number(f"(gimp-item-get-image {group})")
    assert names(gimp, image) == ["Picture", "Z"]
    [ink] = gimp.pixels(gimp.layer(copy, "Outline"))
    assert [ink.at(160 + x, 60)[1] > 128 for x in (35, 39, 41, 45)] == [True, False, False, True]


with new_profile() as profile, Gimp(profile) as session:
    tap.run(session, a_path_holds_the_strokes, a_layer_or_a_look_is_no_path,
            kinds_make_the_same_picture, kinds_keep_their_hand_work, a_look_takes_kinds,
            a_print_is_a_sharp_copy, millimetres_go_by_the_resolution,
            a_print_equals_the_commands, a_look_is_printed_too)
