# SPDX-License-Identifier: GPL-3.0-or-later
"""Read and write the numbers of image files, with no colour management."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import OpenImageIO as oiio
from numpy.typing import NDArray

Array = NDArray[Any]

SKY_DEPTH = 1e10  # What Cycles writes where a ray hits nothing.


def srgb_encode(linear: Array) -> Array:
    linear = np.clip(linear, 0, 1)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def srgb_decode(coded: Array) -> Array:
    return np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)


def shrink(picture: Array, factor: int) -> Array:
    """Average square blocks. The result always has an axis of channels."""
    height, width = picture.shape[:2]
    blocks = picture.reshape(height // factor, factor, width // factor, factor, -1)
    return np.asarray(blocks.mean(axis=(1, 3)))


def read_image(path: Path) -> tuple[Array, Array | None]:
    """Return the stored colour channels (height, width, n) and alpha, with no conversion."""
    config = oiio.ImageSpec()
    config.attribute("oiio:UnassociatedAlpha", 1)
    source = oiio.ImageInput.open(str(path), config)
    if source is None:
        raise ValueError(f"cannot read {path}: {oiio.geterror()}")
    pixels = source.read_image(oiio.FLOAT)
    source.close()
    if pixels is None or pixels.shape[2] > 4:
        raise ValueError(f"{path} is not a readable grey or RGB image")
    if not np.isfinite(pixels).all():
        raise ValueError(f"{path} contains NaN or infinite values")
    pixels = pixels.astype(np.float64)
    return (pixels[..., :-1], pixels[..., -1]) if pixels.shape[2] in (2, 4) else (pixels, None)


def read_grey(path: Path) -> Array:
    return np.asarray(read_image(path)[0].mean(axis=2))


def read_display(path: Path) -> Array:
    """Return clamped sRGB. EXR and HDR files hold linear light; all others are sRGB already."""
    colour = read_image(path)[0]
    return srgb_encode(colour) if path.suffix.lower() in (".exr", ".hdr") else colour.clip(0, 1)


def read_lines(path: Path) -> Array:
    """Lines are where alpha > 0.5, or darkness > 0.5 if the image is opaque throughout."""
    colour, alpha = read_image(path)
    if alpha is not None and alpha.min() < 1:
        return alpha > 0.5
    return np.asarray(colour.mean(axis=2) < 0.5)


def read_channels(path: Path) -> dict[str, Array]:
    """Return the channels of Blender's multilayer EXR, by names such as "Depth.Z"."""
    image = oiio.ImageBuf(str(path))
    pixels = image.get_pixels(oiio.FLOAT)
    if image.has_error:
        raise ValueError(f"cannot read {path}: {image.geterror()}")
    return {name.split(".", 1)[1]: pixels[..., index]
            for index, name in enumerate(image.spec().channelnames)}


def copy_passes(source: Path, names: Sequence[str], target: Path) -> Path:
    """Write some of the passes of Blender's multilayer EXR, and return the new file."""
    image = oiio.ImageBuf(str(source))
    kept = tuple(name for name in image.spec().channelnames if name.split(".")[-2] in names)
    if not oiio.ImageBufAlgo.channels(image, kept).write(str(target)):
        raise OSError(f"cannot write {target}")
    return target


def write_image(path: Path, pixels: Array, storage: str) -> None:
    """Write numbers as they are: no colour conversion and no colour tag."""
    pixels = np.ascontiguousarray(np.atleast_3d(pixels), np.float32)
    spec = oiio.ImageSpec(pixels.shape[1], pixels.shape[0], pixels.shape[2], storage)
    if pixels.shape[2] == 1:
        spec.channelnames = ("Y",)
    spec.attribute("oiio:UnassociatedAlpha", 1 if path.suffix == ".png" else 0)
    output = oiio.ImageOutput.create(str(path))
    if not (output and output.open(str(path), spec) and output.write_image(pixels)):
        raise OSError(f"cannot write {path}")
    output.close()
