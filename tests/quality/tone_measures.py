# SPDX-License-Identifier: GPL-3.0-or-later
"""Measure flat tones on street or room, against the passes that Blender wrote."""

from pathlib import Path

import numpy as np
from scipy import ndimage

from images import SKY_DEPTH, Array, read_channels

LEAST_PIXELS = 400  # Of a material in one light, without the pixels on its border.
FLAT_ALBEDO = 0.02  # Its greatest standard deviation.
PURE = 0.95  # The share of a pixel that one material, and light or shadow, must have.
SKY_MARGIN = 2  # Pixels from anything solid, or seen through.


def score(scene: Path, ink: Array) -> dict[str, float]:
    """`ink` is each pixel's share of black, from 0 to 1."""
    passes = read_channels(scene / "passes.exr")
    solid = passes["Depth.Z"] < SKY_DEPTH
    sun, shadow = solid & (passes["Shadow.G"] > PURE), solid & (passes["Shadow.G"] < 1 - PURE)
    materials = np.where(passes["CryptoMaterial00.g"] > PURE, passes["CryptoMaterial00.r"], 0)
    tones = np.rint(20 * ink).astype(int)

    groups = (ndimage.binary_erosion(light & (materials == material))
              for light in (sun, shadow) for material in np.unique(materials) if material != 0)
    agreements = [np.bincount(tones[group]).max() / group.sum() for group in groups
                  if group.sum() >= LEAST_PIXELS and passes["DiffCol.G"][group].std() < FLAT_ALBEDO]
    sky = ~ndimage.binary_dilation(solid | (passes["DiffCol.G"] > 0), iterations=SKY_MARGIN)
    return {"worst": min(agreements), "clean": float(np.mean(np.array(agreements) >= 0.95)),
            "shadow": ink[shadow].mean(), "contrast": ink[shadow].mean() - ink[sun].mean(),
            "sky": ink[sky].mean() if sky.any() else 0.0}
