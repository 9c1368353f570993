# SPDX-License-Identifier: GPL-3.0-or-later
"""What an artist erases or paints on a result outlasts its update."""

import tap
from session import Gimp, new_profile
from yard import add, changed_share, edit, names, reopened, told, update_all

# In card-image, the card's left edge is at 16 and its right one at 48.
ERASED, KEPT, PAINTED = (16, 24), (47, 24), (31, 6)
GREY, INK, PAINT = 100, 0, 240


def grey_at(gimp: Gimp, image: int, *places: tuple[int, int]) -> list[int]:
    canvas = gimp.canvas(image)
    return [round(canvas.at(*place)[1]) for place in places]


def retouched(gimp: Gimp, settings: str = "") -> tuple[int, int]:
    image = gimp.number("(card-image)")
    ink = add(gimp, image, f"outline width=2 {settings}")
    gimp.run(f"(erase {image} {ink} 12 18 8 12) (paint {image} {ink} {PAINT} 24 5 16 3)")
    return image, ink


def erasing_and_painting_outlast_new_settings(gimp: Gimp) -> None:
    image, ink = retouched(gimp)
    said = told(gimp, f'(plug-in-depthwright-update 1 {image} {ink} "width=6")')
    assert "layer mask" in said and "“Painted on Outline”" in said
    assert names(gimp, image) == ["Painted on Outline", "Outline", "Picture", "Z"]
    assert grey_at(gimp, image, ERASED, (13, 24), KEPT, (49, 24), PAINTED) == [
        GREY, GREY, INK, INK, PAINT]

    # More of it joins the mask, and what is kept already is left alone.
    gimp.run(f"(erase {image} {ink} 44 20 9 9)")
    assert "Painted" not in update_all(gimp, image)
    assert grey_at(gimp, image, ERASED, KEPT, (46, 33), PAINTED) == [GREY, GREY, INK, PAINT]
    assert "Outline" not in update_all(gimp, image)
    assert len(names(gimp, image)) == 4


def it_is_found_in_an_edited_image(gimp: Gimp) -> None:
    for edits in ["crop", "turn"], ["enlarge"], ["widen", "flip"]:
        image = reopened(gimp, edit(gimp, retouched(gimp)[0], *edits))
        before = gimp.canvas(image)
        said = update_all(gimp, image)
        assert "layer mask" in said and "Painted on" in said, edits
        if edits == ["enlarge"]:
            assert grey_at(gimp, image, (24, 36), (46, 9)) == [GREY, round(before.at(46, 9)[1])]
        else:
            assert changed_share(before, gimp.canvas(image)) == 0, edits


def another_precision_is_no_hand_work(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    for result in "outline", "fog", "scan", "defocus":
        add(gimp, image, result)
    for precision in "PRECISION-FLOAT-LINEAR", "150":
        gimp.run(f"(gimp-image-convert-precision {image} {precision})")
        said = update_all(gimp, image)
        assert "hand" not in said and "mask" not in said and "Painted" not in said, said


def a_rewritten_layer_is_set_aside(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    ink = add(gimp, image, "outline width=2")
    gimp.run(f"(gimp-drawable-invert {ink} FALSE)")
    assert "hidden layer “Outline before the update”" in update_all(gimp, image)
    assert grey_at(gimp, image, KEPT) == [INK]
    gimp.run(f'(gimp-item-set-visible (layer-named {image} "Outline before the update") TRUE)')
    assert "Outline" not in update_all(gimp, image)
    assert grey_at(gimp, image, KEPT) == [255]


def slices_keep_their_layers_and_paint(gimp: Gimp) -> None:
    image = gimp.number("(card-image)")
    group = add(gimp, image, "mask slices=2")
    near, far = gimp.numbers(f"(children {group})")
    gimp.run(f'(paint {image} {far} {PAINT} 20 16 8 8) (gimp-item-set-name {near} "Card")'
             f"(gimp-item-set-visible {near} FALSE)")
    update_all(gimp, image)
    assert gimp.run(f"(map name-of (children {group}))") == (
        '("Card" "Painted on Slice 1" "Slice 1")')
    assert grey_at(gimp, image, (24, 20)) == [PAINT]


def paper_can_be_a_layer_of_its_own(gimp: Gimp) -> None:
    joined = gimp.number("(card-image)")
    add(gimp, joined, "outline width=2 edges-only=0.8 background=yellow")
    assert names(gimp, joined) == ["Outline", "Picture", "Z"]

    image = gimp.number("(card-image)")
    ink = add(gimp, image, "outline width=2 edges-only=0.8 background=yellow separate-paper=yes")
    assert names(gimp, image) == ["Outline", "Paper of Outline", "Picture", "Z"]
    assert max(gimp.canvas(image).differences(gimp.canvas(joined))) < 0.1

    gimp.run(f"(erase {image} {ink} 12 18 8 12)")
    gimp.call("update", image, gimp.layer(image, "Paper of Outline"),
              "edges-only=1 background=white")
    assert grey_at(gimp, image, ERASED, KEPT) == [255, INK]
    gimp.call("update", image, ink, "edges-only=0")
    assert names(gimp, image) == ["Outline", "Picture", "Z"]


with new_profile() as profile, Gimp(profile) as session:
    tap.run(session, erasing_and_painting_outlast_new_settings, it_is_found_in_an_edited_image,
            another_precision_is_no_hand_work, a_rewritten_layer_is_set_aside,
            slices_keep_their_layers_and_paint, paper_can_be_a_layer_of_its_own)
