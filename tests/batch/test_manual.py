# SPDX-License-Identifier: GPL-3.0-or-later
"""The manual's examples, taken from its pages and run as they are."""

import os
import shutil
import subprocess

import tap
from picture import Picture, to_light
from project import COMMAND, COURTYARD, first_example, PATIENCE
from session import Gimp, new_profile, quote

SCRIPT = first_example("README.md")
COMMAND_LINE = first_example("README.md", r"^    (depthwright outline [^\n]*)")
WIDTH_RANGE = "width takes 0 to 500 pixels"

# In the courtyard: the rows that the orange cube's top edge crosses, with one
# clear of it on each side; its columns; and a point on its face.
CUBE_EDGE = range(240, 247)
CUBE_COLUMNS = range(305, 370)
CUBE_FACE = 360, 256

MAX_FRINGE = 0.04


def open_courtyard(gimp: Gimp, *roles: tuple[str, str]) -> int:
    """Define the names that the examples use."""
    gimp.run(f"""(define image (open-file {quote(COURTYARD / "color.png")}))
                 (define color (car (layers image)))
                 (define drawable color)""")
    for role, name in roles:
        gimp.run(f"(add-pass image {quote(COURTYARD / name)} {quote(role)})")
    return gimp.number("image")


def shell(gimp: Gimp, line: str) -> "subprocess.CompletedProcess[str]":
    folder = shutil.copytree(COURTYARD, gimp.profile / "courtyard", dirs_exist_ok=True)
    path = f"{COMMAND.parent}:{os.environ['PATH']}"
    return subprocess.run(["sh", "-c", line], cwd=folder, env=dict(os.environ, PATH=path),
                          capture_output=True, text=True, check=False, timeout=PATIENCE)


def check_outlined(picture: Picture) -> None:
    """The cube's left side, at x = 265, is inked and its face is not."""
    assert min(picture.at(x, 300)[0] for x in range(262, 269)) < 60
    assert picture.at(*CUBE_FACE)[0] > 200


def readme_script_draws_lines(gimp: Gimp) -> None:
    image = open_courtyard(gimp, ("depth", "depth.exr"))
    assert gimp.number(SCRIPT) == gimp.layers(image)[0] != gimp.number("color")
    check_outlined(gimp.canvas(image))


def readme_script_names_a_bad_value(gimp: Gimp) -> None:
    gimp.run('(define image (card-image)) (define drawable (layer-named image "Picture"))')
    message = gimp.refusal(SCRIPT.replace("width=", "width=-"))
    assert WIDTH_RANGE in message, message
    assert len(gimp.numbers("(layers image)")) == 2


def readme_command_draws_lines(gimp: Gimp) -> None:
    done = shell(gimp, COMMAND_LINE)
    assert done.returncode == 0, done.stderr
    output = gimp.profile / "courtyard" / "out.png"
    image = gimp.number(f"(open-file {quote(output)})")
    output.unlink()
    check_outlined(gimp.canvas(image))


def readme_command_names_a_bad_value(gimp: Gimp) -> None:
    done = shell(gimp, COMMAND_LINE.replace("width=", "width=-"))
    assert done.returncode == 1 and WIDTH_RANGE in done.stderr, done.stderr
    assert not (gimp.profile / "courtyard" / "out.png").exists()


def fringe(picture: Picture, x: int) -> float:
    """Return how far the cube's edge is from any mix of its two sides, in linear light."""
    text, *edge, cube = ([to_light(code) for code in picture.at(x, y)] for y in CUBE_EDGE)
    worst = 0.0
    for pixel in edge:
        cover = min(max((pixel[0] - text[0]) / (cube[0] - text[0]), 0), 1)
        worst = max(worst, *(abs(value - a - cover * (b - a))
                             for value, a, b in zip(pixel, text, cube)))
    return worst


def text_stands_behind_the_cube_in_the_fog(gimp: Gimp) -> None:
    image = open_courtyard(gimp, ("depth", "depth.exr"))
    ramp = gimp.canvas(gimp.number(f"(open-file {quote(COURTYARD / 'depth16.png')})"))
    before = gimp.canvas(image)

    gimp.run("(gimp-context-set-foreground '(0 0 0))")
    fog = gimp.number(first_example("docs/effects/merge.md"))
    fogged = gimp.canvas(image)
    [veil] = gimp.pixels(fog)
    gimp.run(f"(gimp-item-set-visible {fog} FALSE)")
    merged = gimp.canvas(image)

    # Where a letter's solid stroke runs down behind the cube.
    top = CUBE_EDGE[0]
    columns = [x for x in CUBE_COLUMNS
               if all(max(merged.at(x + side, top - up)) < 1
                      for side in (-3, 0, 3) for up in (0, 4))]
    assert len(columns) >= 3, columns
    for x in columns:
        assert abs(merged.at(x, 256)[0] - before.at(x, 256)[0]) < 1, x
        assert fringe(merged, x) < MAX_FRINGE and fringe(fogged, x) < MAX_FRINGE, x

    def depth(x: int, y: int) -> float:
        return ramp.at(x, y)[0] / 255 * 500

    # The text has the fog of the floor at its distance, and not that of its background.
    text = columns[len(columns) // 2], top - 2
    floor = 480, min(range(230, 370), key=lambda y: abs(depth(480, y) - 17))
    assert depth(*text) > 19
    assert abs(veil.at(*text)[1] - veil.at(*floor)[1]) < 1.5 < veil.at(*floor)[1]

    gimp.call("update", image, fog, "mode=linear start=0 end=34")
    [veil] = gimp.pixels(fog)
    assert abs(to_light(veil.at(*text)[1]) - to_light(0xd3) / 2) < 0.002

    # A plain cut does leave a fringe here.
    gimp.call("update", image, gimp.layer(image, "Depth Merge"), "edge-repair=no")
    cut = gimp.canvas(image)
    worst = [max(fringe(picture, x) for x in columns) for picture in (merged, fogged, cut)]
    tap.note("Fringe: {:.3f} merged, {:.3f} fogged, {:.3f} without repair".format(*worst))
    assert worst[2] > MAX_FRINGE


if __name__ == "__main__":
    with new_profile() as profile, Gimp(profile, fonts=True) as console:
        tap.run(console, readme_script_draws_lines, readme_script_names_a_bad_value,
                readme_command_draws_lines, readme_command_names_a_bad_value,
                text_stands_behind_the_cube_in_the_fog)
