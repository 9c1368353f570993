# SPDX-License-Identifier: GPL-3.0-or-later
"""A toy bear in a garden at dusk, with strings of lights: the manual's portrait."""

import math
from typing import Any

import numpy as np
from mathutils import Vector

from scenery.sets import Set, sprig
from scenery.stage import Material, Vec3

PLACE, YAW = (-0.06, 1.25, 0.9), 14
STRANDS_PER_M2 = 520_000
STRAND_WIDTH = 0.00045
DOWN = Vector((0, 0, -1))


def direction(s: Set) -> Any:
    return Vector([s.random.gauss(0, 1) for _ in range(3)]).normalized()


def ellipsoid(s: Set, at: Vec3, radii: Vec3, paint: Material) -> None:
    profile = [(radii[0] * math.sin(a), -radii[2] * math.cos(a))
               for a in np.linspace(0.01, 3.13, 24)]
    s.lathe("Bear", at, profile, [paint], "loose", radii[1] / radii[0])


def furry(s: Set, at: Vec3, radii: Vec3, length: float, paints: list[Material]) -> None:
    """Each strand is a thin triangle. Those of a tuft lean the same way."""
    ellipsoid(s, at, radii, paints[0])
    for _ in range(int(STRANDS_PER_M2 * 4 * math.pi * math.prod(radii) ** (2 / 3) / 10)):
        spot, lean = direction(s), 0.45 * direction(s)
        for _ in range(10):
            unit = (spot + 0.06 * direction(s)).normalized()
            root, normal = Vector(at) + unit * Vector(radii), unit.normalized()
            way = (0.6 * normal + 0.5 * DOWN + Vector((0.5 * unit.x, 0.3, 0)) + lean).normalized()
            side = way.cross(normal).normalized() * STRAND_WIDTH
            reach = length * (2 if s.random.random() < 0.01 else s.between(0.6, 1.1))
            s.add("Fur", [root - side, root + side, root + reach * way], [range(3)],
                  [s.random.choice(paints)], "foliage")


def toy(s: Set) -> None:
    brown = [s.matte("Fur " + c, c) for c in ("b97c42", "c98d4f", "d9a566")]
    cream = [s.matte("Fur " + c, c) for c in ("e6c89a", "f0d9b0")]
    dark, shine = s.matte("Button", "1c110c"), s.glow("ffffff", 1.2)

    furry(s, (0, 0, 0.02), (0.105, 0.09, 0.09), 0.011, brown)
    furry(s, (0, -0.075, -0.008), (0.046, 0.04, 0.036), 0.004, cream)
    furry(s, (0, 0.01, -0.19), (0.115, 0.1, 0.14), 0.012, brown)
    ellipsoid(s, (0, -0.114, 0.006), (0.017, 0.009, 0.012), dark)
    ellipsoid(s, (-0.005, -0.1215, 0.011), (0.004, 0.001, 0.0016), shine)
    for side in (-1, 1):
        furry(s, (0.082 * side, 0.005, 0.098), (0.039, 0.018, 0.039), 0.009, brown)
        furry(s, (0.083 * side, -0.012, 0.099), (0.022, 0.01, 0.022), 0.004, cream)
        furry(s, (0.118 * side, -0.015, -0.17), (0.045, 0.05, 0.088), 0.012, brown)
        ellipsoid(s, (0.039 * side, -0.084, 0.04), (0.0105, 0.01, 0.011), dark)
        ellipsoid(s, (0.039 * side - 0.004, -0.093, 0.044), (0.0024, 0.001, 0.0024), shine)
        smile = [(0, -0.118, 0), (0, -0.118, -0.014), (0.006 * side, -0.117, -0.019),
                 (0.014 * side, -0.115, -0.02), (0.021 * side, -0.113, -0.016)]
        s.tube("Bear", smile, 0.0013, dark, "loose")

    wools = [s.matte("Wool " + c, c) for c in ("b52a2a", "b52a2a", "efe3cc")]
    turns = np.linspace(0, math.tau, 400)
    for row in range(9):
        radius = 0.083 + 0.024 * math.sin(row / 8 * 2.2)
        twist = 0.0016 * np.sin(70 * turns)
        s.tube("Bear", np.column_stack([
            (radius + twist) * np.sin(turns), (0.97 * radius + twist) * np.cos(turns),
            -0.054 - 0.0052 * row + 0.012 * np.cos(turns) + 0.0012 * np.cos(70 * turns)]),
            0.0036, wools[row % 3], "loose")


def garden(s: Set) -> None:
    leaves = s.matte("Leaves", "24472a", image=sprig(("24472a", "38602f", "183324")), cut_out=True)
    wood, cable = s.matte("Fence", "45322b"), s.matte("Cable", "202020")
    s.mat("Lawn", (-20, 20), (0, 30), 0, s.matte("Lawn", "1f381f"))
    for board in range(-25, 25):
        s.block("Fence", (0.2 * board, 0.2 * board + 0.195), (9, 9.03),
                (0, s.between(1.3, 1.36)), wood)
    for x, y, z, size in ((-1.5, 6, 0.35, 0.6), (1.3, 5.5, 0.2, 0.55), (0.1, 7.5, 0.3, 0.6),
                          (2.3, 7.5, 0.6, 0.7), (-2.7, 10, 2.1, 1.1), (3.1, 11, 2.3, 1.2),
                          (1.3, 12, 1.3, 1.2), (-1.1, 12, 1.1, 1.2)):
        s.foliage("Bushes", (x, y, z), (size, size, size), int(2200 * size ** 2), 0.09, leaves)

    glows = [s.glow(colour, 2.2) for colour in ("ffb866", "ffcc90", "ffa850")]
    for start, end, sag in (((-1.6, 4.5, 1.65), (1.7, 5, 1.55), 0.3),
                            ((-2.6, 7, 1.35), (2.6, 7, 1.9), 0.42),
                            ((-2.9, 8.8, 2.2), (2.9, 8.8, 1.25), 0.2)):
        for x, y, z in s.wire(start, end, sag, 0.002, cable):
            s.sphere((x + s.between(-0.04, 0.04), y, z - 0.015), 0.0019 * y,
                     s.random.choice(glows))


def bear(s: Set) -> None:
    s.ambient = 0.13
    s.look((0, 0, 0.9), 0, 0, 60, far=30)
    s.sky("f2b27c", "46639a", fill=0.9)
    s.sun(20, -52, "ffdcb0", 4.2)
    with s.placed(PLACE, YAW):
        toy(s)
    garden(s)
