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
SOURCES = "Picture", "First", "Second", "Sign"

# The same picture, in 8-bit sRGB codes: the mean difference, and the share of
# values that may differ visibly.
MAX_MEAN = 0.5
VISIBLE = 4
MAX_VISIBLE_SHARE = 0.01

# Left, top, right and bottom of what Outline drew wrongly in the stored stack,
# as doubled lines: faces thinner than a pixel, and two poles that are wires.
CORRECTED = (0, 0, 68, 36), (110, 27, 142, 33), (90, 0, 112, 30), (137, 0, 146, 52)


def is_corrected(x: int, y: int) -> bool:
    x %= STACK_WIDTH  # A layer is shown twice, side by side.
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in CORRECTED)


def is_same(name: str, first: Picture, second: Picture) -> bool:
    differences = [value for index, value in enumerate(first.differences(second))
                   if not is_corrected(index // 3 % first.width, index // 3 // first.width)]
    mean, share = fmean(differences), fmean(value > VISIBLE for value in differences)
    tap.note(f"{name}: mean difference {mean:.3f}, visible in {share:.2%}")
    return mean <= MAX_MEAN and share <= MAX_VISIBLE_SHARE


def open_stack(gimp: Gimp, packed: Path) -> int:
    path = gimp.profile / packed.stem
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    return gimp.number(f"(open-file {quote(path)})")


def results(gimp: Gimp, image: int) -> dict[str, int]:
    """Return the layers that effects made, by name, with a group's frames in its place."""
    found = {}
    for item in gimp.layers(image):
        is_group = gimp.run(f"(true? (gimp-item-is-group {item}))") == "#t"
        for layer in gimp.numbers(f"(children {item})") if is_group else [item]:
            found[gimp.run(f"(name-of {layer})").strip('"')] = layer
    return {name: layer for name, layer in found.items() if name not in SOURCES}


def check_stack(gimp: Gimp, packed: Path) -> None:
    image = open_stack(gimp, packed)
    layers = results(gimp, image)
    stored = [gimp.canvas(image), *gimp.pixels(*layers.values())]
    assert len(layers) >= 9, layers

    # So that a layer which is not made anew cannot pass.
    for layer in layers.values():
        gimp.run(f"(gimp-drawable-fill {layer} FILL-WHITE)")
    gimp.run(f"(plug-in-depthwright-update-all RUN-NONINTERACTIVE {image})")

    remade = results(gimp, image)
    assert list(remade) == list(layers)
    pictures = [gimp.canvas(image), *gimp.pixels(*remade.values())]
    assert all([is_same(*row) for row in zip(["Canvas", *layers], stored, pictures)])


def update_all_remakes_the_stored_layers(gimp: Gimp) -> None:
    for packed in sorted({FIRST_STACK, *STORED.glob("*.xcf.gz")}):
        check_stack(gimp, packed)


def the_preset_draws_the_stored_outline(gimp: Gimp) -> None:
    folder = gimp.profile
    image = open_stack(gimp, FIRST_STACK)
    for name in "First", "Second":
        gimp.run(f"(export-layer {quote(folder / f'{name}.png')} {gimp.layer(image, name)})")

    presets = folder / "depthwright" / "presets" / "outline"
    presets.mkdir(parents=True)
    shutil.copy(STORED / "ink.txt", presets)
    subprocess.run([COMMAND, "outline", "--depth", "First.png", "--normal", "Second.png",
                    "--layer-only", "-o", "ink.png", "preset=ink", "fov=10.1",
                    "depth-encoding=linear", "depth-near=0", "depth-far=500",
                    "normal-encoding=unsigned", "normal-space=view"],
                   cwd=folder, env=dict(os.environ, XDG_CONFIG_HOME=str(folder)), check=True)

    drawn = gimp.number(f"(car (layers (open-file {quote(folder / 'ink.png')})))")
    assert is_same("Outline", *gimp.pixels(gimp.layer(image, "Outline"), drawn))


if __name__ == "__main__":
    with new_profile() as profile, Gimp(profile) as console:
        tap.run(console, update_all_remakes_the_stored_layers,
                the_preset_draws_the_stored_outline)
