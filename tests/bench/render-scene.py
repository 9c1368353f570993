"""Render the example courtyard at the benchmark's size.

    blender -b -P render-scene.py -- OUTDIR

A few samples of direct light keep it to a minute or two. Their noise makes the
colour harder, not easier, to compress and to tell apart at edges.
"""

import importlib
import sys
from pathlib import Path

SAMPLES = 4


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(Path(__file__).resolve().parents[2] / "examples" / "courtyard"))
    example = importlib.import_module("render")
    out = Path(sys.argv[-1]).resolve()
    out.mkdir(parents=True, exist_ok=True)

    stage = example.Stage()
    example.courtyard(stage)
    example.configure(stage.scene)
    stage.scene.render.resolution_x, stage.scene.render.resolution_y = 3840, 2160
    stage.scene.cycles.max_bounces = 0

    depth, normal = example.render_surface(stage.scene)
    example.write_image(out / "depth.exr", depth, "float")
    example.write_image(out / "normal.png", normal, "uint16")
    example.render(stage.scene, SAMPLES)
    example.save_last_render_as_png(stage.scene, out / "color.png")


if __name__ == "__main__":
    main()
