# SPDX-License-Identifier: GPL-3.0-or-later
"""Make up a phone's portrait of 12 megapixels: the scores' drawn head, before a busy picture.

    make_photo.py BACKGROUND OUTDIR

depth.png is the phone's map: soft disparity, in 8 bits and at a small size.
exact.exr holds the same depth as a renderer would write it.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "quality"))
sys.dont_write_bytecode = True

import numpy as np  # noqa: E402
from PIL import Image, ImageOps  # noqa: E402
from scipy import ndimage  # noqa: E402

from images import srgb_decode, srgb_encode, write_image  # noqa: E402
from portrait import draw_subject  # noqa: E402

MAP_SIZE = 576, 768
NEAR_M, FAR_M = 0.5, 4.0
SOFTNESS_PX, NOISE_CODES = 0.8, 2.0


def main() -> None:
    out = Path(sys.argv[2])
    random = np.random.default_rng(1)
    subject, alpha = draw_subject(random)
    height, width = alpha.shape[:2]
    behind = ImageOps.fit(Image.open(sys.argv[1]).convert("RGB"), (width, height))
    light = subject + (1 - alpha) * srgb_decode(np.asarray(behind) / 255)
    codes = 255 * srgb_encode(ndimage.gaussian_filter(light, (SOFTNESS_PX, SOFTNESS_PX, 0)))
    codes = codes + random.normal(0, NOISE_CODES, codes.shape)

    y, x = np.linspace(-0.5, 0.5, height)[:, np.newaxis], np.linspace(-0.5, 0.5, width)
    solid = ndimage.uniform_filter(alpha[..., 0], 33) > 0.5
    disparity = np.where(solid, 0.9 - 0.4 * (x * x + y * y), 0.15 + 0.2 * y)
    small = Image.fromarray(disparity.astype(np.float32)).resize(MAP_SIZE, Image.BOX)

    out.mkdir(parents=True, exist_ok=True)
    Image.fromarray(codes.round().clip(0, 255).astype(np.uint8)).save(out / "color.jpg", quality=92)
    soft = ndimage.gaussian_filter(np.asarray(small), SOFTNESS_PX)
    Image.fromarray((255 * soft).round().astype(np.uint8)).save(out / "depth.png")
    write_image(out / "exact.exr", 1 / (1 / FAR_M + disparity * (1 / NEAR_M - 1 / FAR_M)), "float")


if __name__ == "__main__":
    main()
