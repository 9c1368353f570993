# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes the two HEIC files beside it, laid out as an iPhone's (ISO/IEC 23008-12).

They are kept, so that the tests need no HEVC encoder. This needs heif-enc and
ImageMagick. Each picture has a mark in its top left corner, a third of its width
and a quarter of its height, as those of photos.c have.
"""

import struct
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

DEPTH = "urn:mpeg:hevc:2015:auxid:2"
APPLE = "urn:com:apple:photo:"

DEPTH_XMP = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:apdi="http://ns.apple.com/pixeldatainfo/1.0/"
apdi:AuxiliaryImageType="disparity" apdi:FloatMinValue="0.25" apdi:FloatMaxValue="2"/>
</rdf:RDF></x:xmpmeta>"""

# Only FocalLengthIn35mmFilm, which is 52.
EXIF = (
    b"\0\0\0\6Exif\0\0MM\0*\0\0\0\x08"
    + struct.pack(">HHHIII", 1, 0x8769, 4, 1, 26, 0)
    + struct.pack(">HHHIHHI", 1, 0xA405, 3, 1, 52, 0, 0)
)


class Item(NamedTuple):
    kind: bytes
    data: bytes
    properties: list[bytes] = []
    link: tuple[bytes, int] | None = None


def box(kind: bytes, *content: bytes) -> bytes:
    return struct.pack(">I", 8 + sum(map(len, content))) + kind + b"".join(content)


def content(file: bytes, kind: bytes) -> bytes:
    at = file.index(kind) - 4
    return file[at + 8:at + struct.unpack_from(">I", file, at)[0]]


def picture(width: int, ground: str, mark: str, more: str = "", bits: int = 8) -> Item:
    height = width * 2 // 3
    marks = f"rectangle 0,0 {width // 3 - 1},{height // 4 - 1} {more}"
    with tempfile.TemporaryDirectory() as folder:
        for command in (
            ["convert", "-size", f"{width}x{height}", f"xc:{ground}", "+antialias"]
            + ["-fill", mark, "-draw", marks, "-alpha", "off", "-strip"]
            + ["-define", f"png:bit-depth={16 if bits > 8 else 8}"]
            + ["-define", f"png:color-type={2 if width > 96 else 0}", "in.png"],
            ["heif-enc", "-q", "90", "-b", str(bits), "in.png", "-o", "out.heic"],
        ):
            subprocess.run(command, cwd=folder, check=True)
        file = Path(folder, "out.heic").read_bytes()

    # The tests overwrite the first of each of these two, or all.
    turns = [box(b"irot", b"\0"), box(b"free", b"\0")]
    size = box(b"ispe", struct.pack(">III", 0, width, height))
    coding = box(b"hvcC", content(file, b"hvcC"))
    return Item(b"hvc1", content(file, b"mdat"), [coding, size, *turns])


def shown(bits: int, primaries: int) -> Item:
    item = picture(192, "#404040", "#c08040", bits=bits)
    nclx = box(b"colr", b"nclx", struct.pack(">HHHB", primaries, 13, 6, 0x80))
    return item._replace(properties=[nclx, *item.properties])


def auxiliary(urn: str, item: Item, subtype: bytes = b"") -> Item:
    kind = box(b"auxC", bytes(4), urn.encode(), b"\0", subtype)
    return item._replace(properties=[kind, *item.properties], link=(b"auxl", 1))


def disparity_range(low_exponent: int, high_exponent: int) -> bytes:
    """A depth representation SEI (H.265, G.14.2.4), from and to powers of two."""
    bits = "0011" + "010" + "1"
    for exponent in low_exponent, high_exponent:
        bits += f"0{exponent + 31:07b}" + "00000" + "0"
    payload = int((bits + "1").ljust(40, "0"), 2).to_bytes(5, "big")
    unit = b"\x4e\x01\xb1" + bytes([len(payload)]) + payload + b"\x80"
    return struct.pack(">II", len(unit) + 4, len(unit)) + unit


def meta(items: list[Item], start: int) -> bytes:
    infos, places, links, properties, owners = [], [], [], list[bytes](), []
    for number, item in enumerate(items, 1):
        hidden = struct.pack(">IHH", 0x02000000 | (number > 1), number, 0)
        mime = b"application/rdf+xml\0" if item.kind == b"mime" else b""
        infos.append(box(b"infe", hidden, item.kind, b"\0", mime))
        places.append(struct.pack(">HHHII", number, 0, 1, start, len(item.data)))
        start += len(item.data)
        if item.link:
            links.append(box(item.link[0], struct.pack(">HHH", number, 1, item.link[1])))
        if item.properties:
            indices = bytes(len(properties) + 1 + i for i in range(len(item.properties)))
            owners.append(struct.pack(">HB", number, len(indices)) + indices)
            properties += item.properties

    return box(
        b"meta",
        bytes(4),
        box(b"hdlr", bytes(8), b"pict", bytes(13)),
        box(b"pitm", struct.pack(">IH", 0, 1)),
        box(b"iinf", struct.pack(">IH", 0, len(items)), *infos),
        box(b"iref", bytes(4), *links),
        box(
            b"iprp",
            box(b"ipco", *properties),
            box(b"ipma", struct.pack(">II", 0, len(owners)), *owners),
        ),
        box(b"iloc", struct.pack(">IBBH", 0, 0x44, 0, len(items)), *places),
    )


def write(name: str, items: list[Item]) -> None:
    head = box(b"ftyp", b"heic", bytes(4), b"mif1heic")
    head += meta(items, len(head) + len(meta(items, 0)) + 8)
    data = box(b"mdat", *(item.data for item in items))
    Path(__file__).with_name(name).write_bytes(head + data)


def main() -> None:
    white = picture(96, "white", "white")
    mark = picture(96, "black", "white")
    hair = picture(96, "black", "black", "fill white rectangle 64,48 95,63")
    write(
        "portrait.heic",
        [
            shown(8, 1),
            Item(b"Exif", EXIF, link=(b"cdsc", 1)),
            auxiliary(APPLE + "2020:aux:hdrgainmap", white),
            auxiliary(APPLE + "2019:aux:semanticskinmatte", white),
            auxiliary(APPLE + "2018:aux:portraiteffectsmatte", mark),
            auxiliary(APPLE + "2019:aux:semantichairmatte", hair),
            auxiliary(APPLE + "2020:aux:semanticskymatte", white),
            Item(b"mime", DEPTH_XMP, link=(b"cdsc", 9)),
            auxiliary(DEPTH, mark),
        ],
    )
    write("ten-bits.heic", [shown(10, 12), auxiliary(DEPTH, mark, disparity_range(-2, 1))])


if __name__ == "__main__":
    main()
