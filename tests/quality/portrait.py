# SPDX-License-Identifier: GPL-3.0-or-later
"""Make a phone-like portrait with fine hair whose defocused picture is known exactly.

    portrait.py make BACKGROUND OUTDIR [--seed N]
    portrait.py score OUTDIR RESULT

The subject is a flat cut-out in focus before a flat background, so a thin lens
gives the sharp subject over the background blurred by one disc.
"""

import argparse
import json
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage, signal

from images import Array, read_display, read_grey, shrink, srgb_decode, srgb_encode
from measures import Scores

WIDTH, HEIGHT = 768, 1024
FINE = 4  # Samples along each side of a pixel.
SUBJECT_M, BACKGROUND_M, BLUR_PX = 1.2, 6.0, 16.0


def save(path: Path, values: Array) -> None:
    Image.fromarray((values.squeeze() * 255 + 0.5).astype(np.uint8)).save(path)


def draw_subject(random: np.random.Generator) -> tuple[Array, Array]:
    """Return premultiplied linear colour and coverage, at FINE times the size."""
    canvas = Image.new("RGBA", (WIDTH * FINE, HEIGHT * FINE))
    pen = ImageDraw.Draw(canvas)
    centre = np.array([random.uniform(340, 430), random.uniform(390, 450)])
    hair = np.array([(70, 44, 28), (150, 108, 58), (38, 32, 34)][random.integers(3)])

    def oval(dx: float, dy: float, rx: float, ry: float, colour: tuple[int, ...]) -> None:
        x, y = centre + (dx, dy)
        pen.ellipse([FINE * v for v in (x - rx, y - ry, x + rx, y + ry)], fill=colour)

    oval(0, 640, 310, 390, (46, 72, 122))
    oval(0, 200, 62, 120, (205, 152, 124))
    oval(0, -25, 165, 195, tuple(int(v) for v in hair))
    for strand in range(2600):
        loose = strand % 9 == 0
        turn = random.uniform(-2.1, 2.1)  # From straight up.
        at = centre + (0, -25) + random.uniform(0.8, 1) * np.array(
            [165 * math.sin(turn), -195 * math.cos(turn)])
        heading = turn + math.copysign(random.uniform(0.3, 1.3) if loose else 1.35, turn)
        curl, points = random.normal(0, 0.06) + math.copysign(0.03, turn), []
        for _ in range(random.integers(12, 40 if loose else 26)):
            points.append(tuple(FINE * at))
            at = at + 3 * np.array([math.sin(heading), -math.cos(heading)])
            heading += curl
        pen.line(points, tuple(int(v) for v in hair * random.uniform(0.6, 1.5)),
                 int(random.integers(2, 5)))
    oval(0, 30, 125, 160, (222, 170, 140))
    for side in (-1, 1):
        oval(50 * side, 5, 22, 11, (240, 236, 230))
        oval(50 * side, 5, 9, 9, (50, 40, 35))
    oval(0, 115, 38, 10, (170, 90, 88))
    pixels = np.asarray(canvas) / 255
    alpha = pixels[..., 3:]
    return srgb_decode(pixels[..., :3]) * alpha, alpha


def make(background: Path, out: Path, seed: int) -> None:
    subject, alpha = (shrink(part, FINE) for part in draw_subject(np.random.default_rng(seed)))
    photo = ImageOps.fit(Image.open(background).convert("RGB"), (WIDTH, HEIGHT))
    behind = srgb_decode(np.asarray(photo) / 255)
    reach = int(BLUR_PX) + 1
    y, x = np.mgrid[-reach:reach + 1, -reach:reach + 1]
    disc = np.clip(BLUR_PX + 0.5 - np.hypot(x, y), 0, 1)[..., None]
    padded = np.pad(behind, ((reach, reach), (reach, reach), (0, 0)), "edge")
    blurred = signal.fftconvolve(padded, disc / disc.sum(), "valid", axes=(0, 1))

    # As a phone's: a quarter of the size, soft, and blind to loose hair.
    solid = (ndimage.gaussian_filter(alpha, (3, 3, 0)) > 0.5) * 1.0
    disparity = ndimage.gaussian_filter(shrink(solid, 4), (0.8, 0.8, 0))

    out.mkdir(parents=True, exist_ok=True)
    save(out / "color.png", srgb_encode(subject + (1 - alpha) * behind))
    save(out / "disparity.png", disparity)
    save(out / "matte.png", shrink(alpha, 2))
    save(out / "truth_alpha.png", alpha)
    save(out / "truth_dof.png", srgb_encode(subject + (1 - alpha) * blurred))
    radius = BLUR_PX / (1 - SUBJECT_M / BACKGROUND_M)
    (out / "scene.json").write_text(json.dumps({"settings": (
        f"depth-encoding=inverse depth-near={SUBJECT_M} depth-far={BACKGROUND_M} "
        f"focus={SUBJECT_M} radius={radius:g} max-radius=100")}) + "\n")


def score(scene: Path, result: Path) -> Scores:
    """PSNR in the hair (partly covered pixels and 2 px round them), and over the whole picture."""
    alpha = read_grey(scene / "truth_alpha.png")
    hair = ndimage.binary_dilation((alpha > 0.02) & (alpha < 0.98), iterations=2)
    squares = (read_display(result) - read_display(scene / "truth_dof.png")) ** 2
    return {"hair_psnr": -10 * math.log10(squares[hair].mean()),
            "psnr": -10 * math.log10(squares.mean())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("make", "score"))
    parser.add_argument("first", type=Path)
    parser.add_argument("second", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.action == "make":
        make(args.first, args.second, args.seed)
    else:
        for name, value in score(args.first, args.second).items():
            print(f"{name} {value:.2f}")


if __name__ == "__main__":
    main()
