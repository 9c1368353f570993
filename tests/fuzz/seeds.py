# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes each string literal of the tests to a folder, as a fuzzer's seeds."""

import hashlib
import re
import sys
from pathlib import Path

LITERAL = re.compile(rb'"((?:[^"\\\n]|\\.)+)"')
JOINT = re.compile(rb'(?<!\\)"\n\s*"')  # between a long literal's lines


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in Path(__file__).parent.parent.rglob("*.c"):
        for literal in LITERAL.findall(JOINT.sub(b"", source.read_bytes())):
            seed = literal.decode("unicode_escape").encode("latin-1", "ignore")
            for text in (seed, b"version=1 " + seed) if b"=" in seed else (seed,):
                (folder / hashlib.sha1(text).hexdigest()).write_bytes(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
