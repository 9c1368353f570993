"""Files that earlier versions saved still load, and give the same picture."""

import gzip
import os
import shutil
import subprocess
from pathlib import Path
from statistics import fmean

import tap
from picture import Picture
from project import COMMAND
from session import Gimp, new_profile, quote

STORED = Path(__file__).resolve().with_name("stored")
FIRST_STACK = STORED / "stack-0.1.0.xcf.gz"
STACK_WIDTH = 176
SOURCES = "Picture", "First", "Second", "Sign", "Title", "Room to move"

# The same picture, in 8-bit sRGB codes: the mean difference, and the share of
# values that may differ visibly.
MAX_MEAN = 0.5
VISIBLE = 4
MAX_VISIBLE_SHARE = 0.01

# Left, top, right and bottom of what Outline drew wrongly in the first stack,
# as doubled lines: faces thinner than a pixel, and two poles that are wires.
CORRECTED = (0, 0, 68, 36), (110, 27, 142, 33), (90, 0, 112, 30), (137, 0, 146, 52)


def is_corrected(x: int, y: int) -> bool:
    x %= STACK_WIDTH  # A layer is shown twice, side by side.
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in CORRECTED)


def is_same(name: str, first: Picture, second: Picture, is_first_stack: bool) -> bool:
    differences = [value for index, value in enumerate(first.differences(second))
                   if not (is_first_stack
                           and is_corrected(index // 3 % first.width, index // 3 // first.width))]
    mean, share = fmean(differences), fmean(value > VISIBLE for value in differences)
    tap.note(f"{name}: mean difference {mean:.3f}, visible in {share:.2%}")
    return mean <= MAX_MEAN and share <= MAX_VISIBLE_SHARE


def open_stack(gimp: Gimp, packed: Path) -> int:
    path = gimp.profile / packed.stem
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    return gimp.number(f"(open-file {quote(path)})")


def results(gimp: Gimp, items: list[int]) -> dict[str, int]:
    """Return the layers that effects made, by name, with a group's layers in its place."""
    found: dict[str, int] = {}
    for item in items:
        name = gimp.run(f"(name-of {item})").strip('"')
        if name in SOURCES:
            continue
        is_group = gimp.run(f"(true? (gimp-item-is-group {item}))") == "#t"
        found |= results(gimp, gimp.numbers(f"(children {item})")) if is_group else {name: item}
    return found


def has_mask(gimp: Gimp, layer: int) -> bool:
    return gimp.number(f"(car (gimp-layer-get-mask {layer}))") >= 0


def check_stack(gimp: Gimp, packed: Path) -> None:
    image = open_stack(gimp, packed)
    layers = results(gimp, gimp.layers(image))
    stored = [gimp.canvas(image), *gimp.pixels(*layers.values())]
    assert len(layers) >= 9, layers

    # So that a layer which is not made anew cannot pass.
    unmasked = [name for name, layer in layers.items() if not has_mask(gimp, layer)]
    for layer in layers.values():
        gimp.run(f"(gimp-drawable-fill {layer} FILL-WHITE)")
    gimp.run(f"(plug-in-depthwright-update-all RUN-NONINTERACTIVE {image})")

    # Since the first stack, that counts as hand work, which is kept beside a result.
    if packed != FIRST_STACK:
        for name, layer in results(gimp, gimp.layers(image)).items():
            if name not in layers:
                gimp.run(f"(gimp-image-remove-layer {image} {layer})")
            elif name in unmasked and has_mask(gimp, layer):
                gimp.run(f"(gimp-layer-remove-mask {layer} MASK-DISCARD)")
        gimp.run(f"(plug-in-depthwright-update-all RUN-NONINTERACTIVE {image})")

    remade = results(gimp, gimp.layers(image))
    assert list(remade) == list(layers)
    pictures = [gimp.canvas(image), *gimp.pixels(*remade.values())]
    assert all([is_same(*row, packed == FIRST_STACK)
                for row in zip(["Canvas", *layers], stored, pictures)])


def update_all_remakes_the_stored_layers(gimp: Gimp) -> None:
    for packed in sorted({FIRST_STACK, *STORED.glob("*.xcf.gz")}):
        check_stack(gimp, packed)


def run_on_first_stack(gimp: Gimp, image: int, stored: str, place: str, *words: str) -> int:
    """Run the command with a stored file in its place, and return the output's layer."""
    folder = gimp.profile
    for name in "Picture", "First", "Second":
        gimp.run(f"(export-layer {quote(folder / f'{name}.png')} {gimp.layer(image, name)})")

    (folder / "depthwright" / place).mkdir(parents=True)
    shutil.copy(STORED / stored, folder / "depthwright" / place)
    subprocess.run([COMMAND, *words, "--color", "Picture.png", "--depth", "First.png",
                    "--normal", "Second.png", "--bits=8", "-o", "out.png", "fov=10.1",
                    "depth-encoding=linear", "depth-near=0", "depth-far=500",
                    "normal-encoding=unsigned", "normal-space=view"],
                   cwd=folder, env=dict(os.environ, XDG_CONFIG_HOME=str(folder)), check=True)
    return layer_of(gimp, folder / "out.png")


def layer_of(gimp: Gimp, path: Path) -> int:
    return gimp.number(f"(car (layers (open-file {quote(path)})))")


def the_preset_draws_the_stored_outline(gimp: Gimp) -> None:
    image = open_stack(gimp, FIRST_STACK)
    drawn = run_on_first_stack(gimp, image, "ink.txt", "presets/outline",
                               "outline", "preset=ink", "--layer-only")
    stored, made = gimp.pixels(gimp.layer(image, "Outline"), drawn)
    assert is_same("Outline", stored, made, is_first_stack=True)


def a_preset_and_a_look_draw_their_stored_pictures(gimp: Gimp) -> None:
    image = open_stack(gimp, FIRST_STACK)
    for name, place, *words in (("screen", "presets/tone", "tone", "preset=screen"),
                                ("inked", "looks", "look", "inked", "line-width=3")):
        drawn = run_on_first_stack(gimp, image, f"{name}.txt", place, *words)
        stored, made = gimp.pixels(layer_of(gimp, STORED / f"{name}.png"), drawn)
        assert is_same(name, stored, made, is_first_stack=False)


if __name__ == "__main__":
    with new_profile() as profile, Gimp(profile) as console:
        tap.run(console, update_all_remakes_the_stored_layers,
                the_preset_draws_the_stored_outline,
                a_preset_and_a_look_draw_their_stored_pictures)
