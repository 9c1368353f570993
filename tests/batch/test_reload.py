# SPDX-License-Identifier: GPL-3.0-or-later
"""Reload Passes gives what the same settings give on the new render, opened afresh."""

import tap
from exr import write_exr
from session import Gimp, new_profile, quote
from yard import (HEIGHT, WIDTH, Yard, add, changed_share, copied, edit, names, opened, reopened,
                  told)

STACK = ["view exposure=0.5", "outline", "water", "fog", "defocus"]
MOVED = Yard(ball_x=0.3, ball_depth=3.5)


def reload(image: int) -> str:
    return f"(plug-in-depthwright-reload RUN-NONINTERACTIVE {image})"


def it_equals_a_fresh_start(gimp: Gimp) -> None:
    path = Yard().write(gimp.profile / "render.exr")
    old = opened(gimp, path, *STACK)
    fresh = opened(gimp, MOVED.write(path), *STACK)
    assert changed_share(gimp.canvas(old), gimp.canvas(fresh)) > 0.2

    for words, most in ("", 0.0), ("crop turn", 0.0), ("reduce widen", 0.001):
        edits = words.split()
        image = reopened(gimp, edit(gimp, copied(gimp, old), *edits))
        layers = gimp.layers(image)
        gimp.run(reload(image))
        expected = edit(gimp, copied(gimp, fresh), *edits)
        share = changed_share(gimp.canvas(image), gimp.canvas(expected))
        assert share <= most and gimp.layers(image) == layers, (edits, share)
        pictures = gimp.pixels(*(gimp.layer(each, "V.Combined") for each in (image, expected)))
        assert changed_share(*pictures) <= most, edits


def a_result_of_the_crop_finds_its_values_there(gimp: Gimp) -> None:
    def made(yard: Yard) -> int:
        image = opened(gimp, yard.write(gimp.profile / "render.exr"))
        gimp.run(f"(gimp-image-crop {image} 70 70 85 10)")
        add(gimp, image, "intersect")
        return image

    image, fresh = made(Yard()), made(MOVED)
    gimp.run(reload(image))
    assert changed_share(gimp.canvas(image), gimp.canvas(fresh)) < 0.005


def a_larger_render_is_fitted(gimp: Gimp) -> None:
    path = Yard().write(gimp.profile / "render.exr")
    image = opened(gimp, path, "fog")
    before = gimp.canvas(image)
    Yard(zoom=2).write(path)
    assert "resized from 320×202" in told(gimp, reload(image))
    assert changed_share(before, gimp.canvas(image)) < 0.1


def the_users_keys_and_retouching_are_kept(gimp: Gimp) -> None:
    path = gimp.profile / "render.exr"
    write_exr(path, (WIDTH, HEIGHT), Yard().pixel, {"aspect": "2"})
    image = opened(gimp, path)
    picture = gimp.layer(image, "V.Combined")
    gimp.run(f'(tag {image} {picture} "fov=33") (paint {image} {picture} 255 5 5 9 9)')
    write_exr(path, (WIDTH, HEIGHT), MOVED.pixel, {"aspect": "1.5"})
    assert "“V.Combined before the update”" in told(gimp, reload(image))

    camera = gimp.run(f'(gimp-image-get-parasite {image} "depthwright-tag")')
    assert "fov=33" in camera and "pixel-aspect=1.5" in camera, camera
    [kept] = gimp.pixels(gimp.layer(image, "V.Combined before the update"))
    assert kept.at(8, 8) == [255] * 3 and gimp.canvas(image).at(8, 8)[0] < 200


def a_failure_changes_nothing(gimp: Gimp) -> None:
    path = Yard().write(gimp.profile / "render.exr")
    image = opened(gimp, path, "outline", "fog")
    before, layers = gimp.canvas(image), names(gimp, image)

    def assert_refused(words: str) -> None:
        gimp.run(f"(gimp-image-clean-all {image})")
        assert words in gimp.refusal(reload(image)), words
        assert gimp.run(f"(true? (gimp-image-is-dirty {image}))") == "#f"
        assert gimp.canvas(image) == before and names(gimp, image) == layers

    path.unlink()
    assert_refused("render.exr” is no longer there")
    path.write_bytes(MOVED.write(path).read_bytes()[:90000])
    assert_refused("render.exr")
    write_exr(path, (50, 50), MOVED.pixel, {})
    assert_refused("50×50")
    write_exr(path, (WIDTH, HEIGHT), lambda x, y: {"V.Depth.Z": 3, "R": 1, "G": 1, "B": 1}, {})
    assert_refused("normal")
    MOVED.write(path)
    gimp.run(f'(gimp-item-set-lock-content (layer-named {image} "Fog") TRUE)')
    assert_refused("“Fog” is locked")
    assert "No layer of this image" in gimp.refusal(reload(gimp.number("(card-image)")))


def it_warns_as_a_first_run_does(gimp: Gimp) -> None:
    path = gimp.profile / "depth.exr"
    write_exr(path, (64, 48), lambda x, y: {"Z": 50 - y}, {})
    image = gimp.number("(card-image)")
    gimp.run(f'(tag {image} (layer-named {image} "Z") "fov=auto")'
             f'(add-pass {image} {quote(path)} "depth")')
    assumed = "The field of view is assumed"
    assert assumed in told(gimp, f'(plug-in-depthwright-ao 1 {image} (car (layers {image})) "")')
    add(gimp, image, "relight")
    assert told(gimp, f"(plug-in-depthwright-update-all 1 {image})").count(assumed) == 1
    said = told(gimp, reload(image))
    assert said.count(assumed) == 1 and "“Picture” stays as it is" in said


with new_profile() as profile, Gimp(profile) as session:
    tap.run(session, it_equals_a_fresh_start, a_result_of_the_crop_finds_its_values_there,
            a_larger_render_is_fitted, the_users_keys_and_retouching_are_kept,
            a_failure_changes_nothing, it_warns_as_a_first_run_does)
