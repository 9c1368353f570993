# SPDX-License-Identifier: GPL-3.0-or-later
"""Render one of the benchmark's scenes at its size.

    blender -b -P render_scene.py -- {courtyard,street,foliage} OUTDIR

A few samples of direct light keep it to a minute or two. Their noise makes the
colour harder, not easier, to compress and to tell apart at edges.
"""

import math
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "quality"))
sys.dont_write_bytecode = True

from mathutils import Vector  # noqa: E402

import render_sets  # noqa: E402
from images import write_image  # noqa: E402
from scenery.courtyard import courtyard  # noqa: E402
from scenery.cycles import configure, render, render_surface, save_last_render_as_png  # noqa: E402
from scenery.sets import Set  # noqa: E402
from scenery.stage import SEED, Stage  # noqa: E402
from scenery.street import street  # noqa: E402

WIDTH, HEIGHT = 3840, 2160
SAMPLES = 4
LEAVES = 60_000


def foliage(s: Set) -> None:
    """A thicket that fills the frame, of leaves from 25 to 70 pixels long."""
    s.look((0, 0, 0), 0, 0, 36, far=30)
    s.sky("e4eef8", "5fa6f5", fill=0)
    s.sun(35, 20, "fff0d8", 4.4)
    greens = [s.matte("Green " + green, green) for green in ("4f9a3c", "6db544", "3b7f35")]
    turns = [math.tau * i / 12 for i in range(12)]

    def direction() -> Any:
        return Vector([s.random.gauss(0, 1) for _ in range(3)]).normalized()

    for index in range(LEAVES):
        centre = Vector((s.between(-0.51, 0.51), 1, s.between(-0.29, 0.29))) * s.between(4, 11)
        normal = (Vector((0, -1, 0.3)) + 0.7 * direction()).normalized()
        along = normal.cross(direction()).normalized() * 0.036
        across = normal.cross(along) * 0.65
        s.add(f"Bush {index % 8}",
              [centre + math.cos(a) * along + math.sin(a) * across for a in turns],
              [range(len(turns))], [greens[index % 3]], "foliage")


def write_files(scene: Any, out: Path) -> None:
    """Write a file for each pass, with depth and normals from the pixels' centres."""
    configure(scene, WIDTH, HEIGHT)
    scene.cycles.max_bounces = 0
    depth, normal = render_surface(scene)
    write_image(out / "depth.exr", depth, "float")
    write_image(out / "normal.png", normal, "uint16")
    render(scene, SAMPLES)
    save_last_render_as_png(scene, out / "color.png")


def main() -> None:
    name, out = sys.argv[-2], Path(sys.argv[-1]).resolve()
    out.mkdir(parents=True, exist_ok=True)

    if name == "courtyard":
        stage = Stage()
        courtyard(stage)
        write_files(stage.scene, out)
        return

    s = Set(SEED)
    {"street": street, "foliage": foliage}[name](s)
    s.build()
    if name == "foliage":
        write_files(s.scene, out)
    else:
        render_sets.configure(s, 2 * SAMPLES)
        s.scene.render.resolution_x, s.scene.render.resolution_y = WIDTH, HEIGHT
        render_sets.write_passes(s, out)


if __name__ == "__main__":
    main()
