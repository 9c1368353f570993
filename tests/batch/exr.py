# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes an uncompressed EXR of float channels, as the format's layout describes it."""

import struct
from collections.abc import Callable
from pathlib import Path

FLOAT = 2


def attribute(name: str, kind: str, value: bytes) -> bytes:
    return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value


def write_exr(path: Path, size: tuple[int, int], pixel: Callable[[int, int], dict[str, float]],
              texts: dict[str, str]) -> None:
    """`pixel` gives each channel's number at a column and row."""
    width, height = size
    names = sorted(pixel(0, 0))
    channels = b"".join(name.encode() + struct.pack("<xi4xii", FLOAT, 1, 1) for name in names)
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    header = b"".join([
        b"v/1\x01\x02\x04\0\0",
        attribute("channels", "chlist", channels + b"\0"),
        attribute("compression", "compression", b"\0"),
        attribute("dataWindow", "box2i", window),
        attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("screenWindowCenter", "v2f", bytes(8)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
        attribute("pixelAspectRatio", "float", struct.pack("<f", float(texts.get("aspect", 1)))),
        *(attribute(name, "string", text.encode()) for name, text in texts.items()),
        b"\0"])

    rows = []
    for y in range(height):
        pixels = [pixel(x, y) for x in range(width)]
        numbers = [each[name] for name in names for each in pixels]
        rows.append(struct.pack(f"<ii{len(numbers)}f", y, 4 * len(numbers), *numbers))
    offsets = (len(header) + 8 * height + y * len(rows[0]) for y in range(height))
    path.write_bytes(header + struct.pack(f"<{height}Q", *offsets) + b"".join(rows))
