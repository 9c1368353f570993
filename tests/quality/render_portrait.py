# SPDX-License-Identifier: GPL-3.0-or-later
"""Render the manual's portrait with Blender 3.4, and save it as a phone would.

    blender -b -P render_portrait.py -- OUTDIR

That is an 8-bit JPEG, a soft 8-bit disparity of a quarter of its size that is
blind to the fur, and a matte of half its size.
"""

import sys
from pathlib import Path

import bpy
import numpy as np
from scipy.ndimage import gaussian_filter

# Blender does not look for modules beside its script.
sys.path.insert(0, str(Path(__file__).resolve().parent))
sys.dont_write_bytecode = True

from images import shrink, srgb_encode, write_image  # noqa: E402
from scenery.bear import bear  # noqa: E402
from scenery.cycles import configure, render, render_channels  # noqa: E402
from scenery.sets import HEIGHT, WIDTH, Set  # noqa: E402
from scenery.stage import SEED  # noqa: E402

SAMPLES = 32
SUBJECT = "Bear", "Fur"


def main() -> None:
    out = Path(sys.argv[-1]).resolve()
    s = Set(SEED)
    bear(s)
    s.build()
    configure(s.scene, WIDTH, HEIGHT)
    s.scene.cycles.max_bounces, s.scene.cycles.transparent_max_bounces = 0, 32
    write_image(out / "photo.jpg", srgb_encode(render(s.scene, SAMPLES)["Combined"]), "uint8")

    bpy.data.objects["Fur"].hide_render = True
    disparity = shrink(1 / render(s.scene, 1, ("z",), at_centres=True)["Depth"], 4)
    write_image(out / "depth.png", gaussian_filter(disparity / disparity.max(), 0.7), "uint8")

    for thing in bpy.data.objects:
        thing.hide_render = thing.type == "MESH" and thing.name not in SUBJECT
    s.scene.render.film_transparent = True
    s.scene.cycles.samples, s.scene.cycles.filter_width = 8, 1.5
    matte = shrink(render_channels(s.scene)["Combined.A"], 2)
    write_image(out / "matte.png", np.clip(matte, 0, 1), "uint8")


if __name__ == "__main__":
    main()
