# SPDX-License-Identifier: GPL-3.0-or-later
"""Looks in GIMP: the group, its likeness to the command's picture, and Save Look."""

import os
import shlex
import subprocess
from pathlib import Path

import tap
from exr import write_exr
from project import COMMAND, PATIENCE
from session import Gimp, new_profile, quote

SIZE = 96, 64
AGX = "view=agx ocio=none"
STACK = """version=1 title=Stack
outline width=3
fog color=red start=3 end=60 layer-opacity=0.5
defocus focus=2 radius=4
"""


def render_pixel(x: int, y: int) -> dict[str, float]:
    """A card at 2, before a striped wall that recedes from 10 to 42."""
    is_card = 10 <= x < 30 and 16 <= y < 48
    light = 0.6 if is_card else 0.1 + 0.3 * (x // 8 % 2)
    return {"V.Depth.Z": 2 if is_card else 10 + 32 * x / (SIZE[0] - 1), "V.Combined.A": 1,
            **{f"V.Combined.{c}": light for c in "RGB"}}


def look_file(name: str) -> Path:
    return Path(os.environ["XDG_CONFIG_HOME"], "depthwright", "looks", f"{name}.txt")


def opened(gimp: Gimp, settings: str = "") -> int:
    return gimp.number("(plug-in-depthwright-open RUN-NONINTERACTIVE "
                       f"{quote(gimp.profile / 'render.exr')} {quote(settings)})")


def call(gimp: Gimp, image: int, name: str, settings: str) -> str:
    return (f"(plug-in-depthwright-{name} RUN-NONINTERACTIVE "
            f"{image} {gimp.layers(image)[0]} {quote(settings)})")


def run(gimp: Gimp, image: int, name: str, settings: str) -> int:
    return gimp.number(call(gimp, image, name, settings))


def names(gimp: Gimp, items: str) -> str:
    return ", ".join(shlex.split(gimp.run(f"(map name-of {items})").strip("()")))


def assert_as_command(gimp: Gimp, image: int, line: str) -> None:
    subprocess.run([COMMAND, "look", *shlex.split(line), "--passes", "render.exr",
                    "-o", "out.png", "-q"], cwd=gimp.profile, check=True, timeout=PATIENCE)
    made = gimp.canvas(gimp.number(f"(open-file {quote(gimp.profile / 'out.png')})"))
    worst = max(gimp.canvas(image).differences(made))
    assert worst < 1, (line, worst)


def built_in_looks_equal_the_commands(gimp: Gimp) -> None:
    """These three hold every effect that the built-in looks use."""
    image = opened(gimp, AGX)
    for look in "blueprint", "cinematic", "sci-fi-scan":
        run(gimp, image, "look", f"name={look} replace=yes")
        assert_as_command(gimp, image, f"{look} {AGX}")


def a_look_is_a_group_of_results(gimp: Gimp) -> None:
    image = opened(gimp)
    group = run(gimp, image, "look", "name=stack strength=0.6")
    assert names(gimp, f"(layers {image})") == "Stack, V.Combined, V.Depth"
    assert names(gimp, f"(children {group})") == "Defocus, Fog, Outline"
    assert_as_command(gimp, image, "stack strength=0.6")

    gimp.call("update", image, gimp.layer(image, "Outline"), "color=blue")
    gimp.run(f"(plug-in-depthwright-update-all RUN-NONINTERACTIVE {image})")
    assert_as_command(gimp, image, "stack strength=0.6 outline.color=blue")

    gimp.call("scan", image, gimp.layer(image, "Fog"))
    gimp.call("look", image, group, "name=stack")
    assert names(gimp, f"(layers {image})") == "Stack #1, Scan, Stack, V.Combined, V.Depth"
    assert "no group of frames" in gimp.refusal(
        f"(plug-in-depthwright-animate RUN-NONINTERACTIVE {image} {group})")


def a_look_can_name_the_view(gimp: Gimp) -> None:
    image = opened(gimp)
    run(gimp, image, "look", f"name=stack strength=0.3 {AGX}")
    assert_as_command(gimp, image, f"stack strength=0.3 {AGX}")


def replacing_keeps_the_users_layers_and_mask(gimp: Gimp) -> None:
    image = opened(gimp)
    group = run(gimp, image, "look", "name=stack strength=0.5")
    gimp.run(f'(gimp-image-insert-layer {image} (new-layer {image} "Mine" 4 4) {group} 0)'
             f"(gimp-layer-add-mask {group} (car (gimp-layer-create-mask {group} ADD-MASK-WHITE)))")
    assert run(gimp, image, "look", "name=stack fog.color=green replace=yes") == group
    assert names(gimp, f"(children {group})") == "Mine, Defocus, Fog, Outline"
    assert gimp.number(f"(gimp-layer-get-mask {group})") > 0
    assert_as_command(gimp, image, "stack fog.color=green")


def a_failure_changes_nothing(gimp: Gimp) -> None:
    image = opened(gimp)
    run(gimp, image, "look", "name=stack")
    look_file("misty").write_text("version=1 outline fog mode=mist", "utf-8")
    look_file("matte").write_text("version=1 outline mask", "utf-8")
    gimp.run(f"(gimp-image-clean-all {image})")
    for settings, words in [("", "name=NAME"), ("name=nothing", "stack"),
                            ("name=stack widht=2", "widht"), ("name=stack replace=2", "replace"),
                            ("name=misty replace=yes", "mist"), (f"name=misty {AGX}", "mist"),
                            ("name=matte", "one picture")]:
        assert words in gimp.refusal(call(gimp, image, "look", settings)), settings
    assert gimp.run(f"(true? (gimp-image-is-dirty {image}))") == "#f"


def a_saved_look_suits_other_pictures(gimp: Gimp) -> None:
    image = opened(gimp, AGX)
    assert "no result" in gimp.refusal(call(gimp, image, "save-look", "name=mine"))

    run(gimp, image, "outline", "width=4 depth-layer=V.Depth")
    gimp.run(f"(gimp-item-set-visible {run(gimp, image, 'scan', '')} FALSE)")
    gimp.run(f"(gimp-layer-set-opacity {run(gimp, image, 'fog', 'start=12 end=32')} 40)")
    gimp.run(call(gimp, image, "save-look", "name=mine"))
    _, outline, fog = map(str.split, look_file("mine").read_text("utf-8").splitlines())
    assert outline[:2] == ["outline", "width=6.25%"] and "layer" not in str(outline), outline
    assert fog[:3] == ["fog", "start=25%", "end=75%"] and fog[-1] == "layer-opacity=0.4", fog
    assert_as_command(gimp, image, f"mine {AGX}")

    other = opened(gimp)
    run(gimp, other, "look", "name=stack strength=0.7")
    assert "replace=yes" in gimp.refusal(call(gimp, other, "save-look", "name=mine"))
    assert "title" in gimp.refusal(call(gimp, other, "save-look", "name=new title=x"))
    gimp.run(call(gimp, other, "save-look", "name=mine replace=yes"))
    assert_as_command(gimp, other, "mine")


def repeat_keeps_picks_only_in_their_image(gimp: Gimp) -> None:
    def repeated(image: int) -> str:
        group = gimp.number(call(gimp, image, "look", "").replace("NONINTERACTIVE",
                                                                  "WITH-LAST-VALS"))
        return gimp.run(f'(gimp-item-get-parasite (car (children {group})) "depthwright-result")')

    look_file("lens").parent.mkdir(parents=True, exist_ok=True)
    look_file("lens").write_text("version=1\ndefocus\ncontrol key=at drives=defocus.focus\n"
                                 "control key=blur drives=defocus.radius\n", "utf-8")
    own, other = opened(gimp), opened(gimp)

    # As the dialog leaves them.
    gimp.run('(gimp-attach-parasite (list "plug-in-depthwright-look" 0 '
             f'"image={own} name=lens at=7.25 blur=3.5"))')
    assert "focus=7.25" in repeated(own)
    record = repeated(other)
    assert "radius=3.5" in record and "focus=7.25" not in record, record
    look_file("lens").unlink()


if __name__ == "__main__":
    with new_profile() as profile:
        os.environ["XDG_CONFIG_HOME"] = str(profile / "config")
        look_file("stack").parent.mkdir(parents=True)
        look_file("stack").write_text(STACK, "utf-8")
        write_exr(profile / "render.exr", SIZE, render_pixel, {})
        with Gimp(profile) as console:
            tap.run(console, built_in_looks_equal_the_commands, a_look_is_a_group_of_results,
                    a_look_can_name_the_view, replacing_keeps_the_users_layers_and_mask,
                    a_failure_changes_nothing, a_saved_look_suits_other_pictures,
                    repeat_keeps_picks_only_in_their_image)
