# SPDX-License-Identifier: GPL-3.0-or-later
"""A small ray-cast render of a floor, a wall and two balls, and the edits that users make."""

import math
import shlex
from dataclasses import dataclass
from pathlib import Path

from exr import write_exr
from picture import Picture
from session import Gimp, quote

# One side is odd and one even, so that a quarter turn has no pixel to turn round.
WIDTH, HEIGHT = 160, 101
FOCAL = 120  # pixels
EYE_HEIGHT, WALL, WALL_HEIGHT = 1.5, 14.0, 5.0

VISIBLE = 8  # codes

Vector = tuple[float, float, float]
Hit = tuple[float, Vector, Vector]  # depth, normal and colour


def hit_ball(ray: Vector, centre: Vector, radius: float, color: Vector) -> list[Hit]:
    square = sum(r * r for r in ray)
    along = sum(r * c for r, c in zip(ray, centre))
    inside = along ** 2 - square * (sum(c * c for c in centre) - radius ** 2)
    if inside < 0:
        return []
    z = (along - math.sqrt(inside)) / square
    x, y, towards = ((r * z - c) / radius for r, c in zip(ray, centre))
    return [(z, (x, y, towards), color)]


@dataclass
class Yard:
    ball_x: float = -1.0
    ball_depth: float = 5.0
    zoom: int = 1

    def pixel(self, x: int, y: int) -> dict[str, float]:
        ray = (((x + 0.5) / self.zoom - WIDTH / 2) / FOCAL,
               (HEIGHT / 2 - (y + 0.5) / self.zoom) / FOCAL, -1.0)
        hits: list[Hit] = [(1e10, (0, 0, 0), (0.3, 0.5, 0.9))]
        hits += hit_ball(ray, (self.ball_x, -0.5, -self.ball_depth), 1, (0.8, 0.2, 0.1))
        hits += hit_ball(ray, (2.2, 0, -9), 1.5, (0.2, 0.6, 0.2))
        if ray[1] * WALL + EYE_HEIGHT < WALL_HEIGHT:
            hits.append((WALL, (0, 0, 1), (0.6, 0.5, 0.2 + 0.3 * (int(ray[0] * 9 + 9) % 2))))
        if ray[1] < 0:
            hits.append((-EYE_HEIGHT / ray[1], (0, 1, 0), (0.3, 0.3, 0.3)))
        depth, normal, color = min(hits)
        shade = 0.7 + 0.3 * normal[1]
        return {"V.Depth.Z": depth, "V.Combined.A": 1,
                **{f"V.Normal.{axis}": n for axis, n in zip("XYZ", normal)},
                **{f"V.Combined.{name}": shade * c for name, c in zip("RGB", color)}}

    def write(self, path: Path) -> Path:
        write_exr(path, (WIDTH * self.zoom, HEIGHT * self.zoom), self.pixel, {})
        return path


def opened(gimp: Gimp, path: Path, *results: str) -> int:
    """Each result is an effect's name and its settings."""
    image = gimp.number(f'(plug-in-depthwright-open RUN-NONINTERACTIVE {quote(path)} "")')
    for result in results:
        add(gimp, image, result)
    return image


def add(gimp: Gimp, image: int, result: str) -> int:
    effect, _, settings = result.partition(" ")
    return gimp.call(effect, image, gimp.layers(image)[0], settings)


def edit(gimp: Gimp, image: int, *names: str) -> int:
    for name in names:
        w, h = gimp.numbers(f"(size-of {image})")
        procedure, arguments = {
            "crop": ("crop", f"{w * 7 // 10} {h * 3 // 4} {w // 6} {h // 7}"),
            "reduce": ("scale", f"{w * 3 // 5} {h * 3 // 5}"),
            "enlarge": ("scale", f"{w * 3 // 2} {h * 3 // 2}"),
            "squeeze": ("scale", f"{w * 2 // 3} {h}"),
            "flip": ("flip", "0"),
            "upend": ("flip", "1"),
            "turn": ("rotate", "0"),
            "turn-back": ("rotate", "2"),
            "widen": ("resize", f"{w + 31} {h + 20} 17 6"),
            "narrow": ("resize", f"{w - 21} {h - 10} -12 -3"),
        }[name]
        gimp.run(f"(gimp-image-{procedure} {image} {arguments})")
    return image


def update_all(gimp: Gimp, image: int) -> str:
    """Return what it said."""
    return told(gimp, f"(plug-in-depthwright-update-all RUN-NONINTERACTIVE {image})")


def told(gimp: Gimp, code: str) -> str:
    start = len(gimp.log())
    gimp.run(code)
    return gimp.log()[start:]


def reopened(gimp: Gimp, image: int) -> int:
    path = quote(gimp.profile / "saved.xcf")
    return gimp.number(f"(save-file {image} {path}) (open-file {path})")


def copied(gimp: Gimp, image: int) -> int:
    return gimp.number(f"(gimp-image-duplicate {image})")


def names(gimp: Gimp, image: int) -> list[str]:
    return shlex.split(gimp.run(f"(map name-of (layers {image}))").strip("()"))


def names_in(gimp: Gimp, group: int) -> list[str]:
    return shlex.split(gimp.run(f"(map name-of (children {group}))").strip("()"))


def changed_share(before: Picture, after: Picture) -> float:
    """Return the share of the pixels that differ visibly."""
    gaps = before.differences(after)
    return sum(max(pixel) > VISIBLE for pixel in zip(gaps[::3], gaps[1::3], gaps[2::3])) / (
        before.width * before.height)
