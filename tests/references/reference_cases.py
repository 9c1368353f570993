# SPDX-License-Identifier: GPL-3.0-or-later
"""What the reference pictures show, and how the command makes them."""

import os
import re
import subprocess
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from reference_pictures import Pictures, load

SCENES = Path(__file__).resolve().parent / "scenes"
DEADLINE_S = 120  # For one run. It allows for the sanitizers, on a slow machine.
MAX_RUNS = 8  # At one time.
MAX_FRAMES = 5  # Of a longer sweep, this many are kept, evenly spaced.

# Sixteen bits leave out the dither, which only the 8-bit photos are there to show.
STREET = "--bits 16 --passes street.exr fov=39.33"
STREET_CROP = "--bits 16 --passes street-crop.exr fov=8.18"
ROOM = "--bits 16 --passes room.exr fov=36.45"
TABLETOP = "--bits 16 --passes tabletop.exr fov=18.40"
STREET_PHOTO = "--color street.png --depth street-disparity.png fov=39.33"
TABLETOP_PHOTO = "--color tabletop.png --depth tabletop-disparity.png fov=18.40"
CLIPPED_TABLETOP = TABLETOP + " --color tabletop.png"
FURNISHED_STREET = STREET + " --object-color furniture.exr --object-depth furniture.exr"

# The scene of an effect, or of one of its presets, where that is not STREET.
OTHER_SCENES = {
    "ao": ROOM,
    "defocus": TABLETOP,
    "defocus/anamorphic": CLIPPED_TABLETOP,
    "defocus/night-lights": CLIPPED_TABLETOP,
    "defocus/photo": CLIPPED_TABLETOP,
    "defocus/portrait": CLIPPED_TABLETOP,
    "edges": ROOM,
    "mask/subject": TABLETOP_PHOTO,
    "merge": FURNISHED_STREET,
    "merge/backdrop": STREET + " --object-color tabletop.png",
    "place": STREET + " --object-color furniture.exr",
    "relight": ROOM,
    "view": TABLETOP + " ocio=none",
}

# For an effect whose defaults leave the picture as it is.
SLIGHT_SETTINGS = {"view": "exposure=1"}

# For one that only changes what the next effect sees.
SHOWN_BY = {"mend": "strokes=30%,60% + decode"}

# Beside the defaults and presets: a scene and settings for each.
MORE_CASES = {
    "ao/on-photo": (STREET_PHOTO, ""),
    "ao/on-street": (STREET, ""),
    "defocus/on-photo": (TABLETOP_PHOTO, ""),
    "defocus/through-agx": (TABLETOP, "view=agx ocio=none"),
    "defocus/with-wide-blur": (STREET, "focus=11 radius=20 max-radius=30"),
    "edges/on-street": (STREET, ""),
    "edges/with-luminance": (ROOM, "method=luminance"),
    "fog/on-photo": (STREET_PHOTO, ""),
    "fog/with-mist-pass": (STREET, "mode=mist"),
    "intersect/with-object-passes": (FURNISHED_STREET, ""),
    "intersect/with-patterned-passes": (FURNISHED_STREET, "preset=hex-field"),
    "mask/on-photo": (STREET_PHOTO, ""),
    "mask/with-objects": (TABLETOP, "objects=1*"),
    "outline/on-crop": (STREET_CROP, ""),
    "outline/on-photo": (STREET_PHOTO, ""),
    "outline/on-room": (ROOM, ""),
    "outline/with-ids": (TABLETOP, "silhouettes=no creases=no"),
    "relight/on-photo": (STREET_PHOTO, ""),
    "relight/through-filmic": (ROOM, "view=filmic ocio=none"),
    "water/on-photo": (STREET_PHOTO, ""),
    "water/on-room": (ROOM, ""),
}


@dataclass(frozen=True)
class Case:
    name: str  # EFFECT/VARIANT
    scene: str
    settings: str

    @property
    def effect(self) -> str:
        return self.name.partition("/")[0]


class Command:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()

    def run(self, *words: str) -> str:
        """Return what it prints, in English and with none of the user's own presets."""
        with tempfile.TemporaryDirectory() as config:
            done = subprocess.run(
                [str(self.path), *words], cwd=SCENES, capture_output=True, encoding="utf-8",
                env=dict(os.environ, LANGUAGE="C", LC_ALL="C.UTF-8", XDG_CONFIG_HOME=config),
                timeout=DEADLINE_S, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"depthwright {' '.join(words)} failed:\n{done.stderr}")
        return done.stdout

    def cases(self) -> list[Case]:
        """Ask the command for its effects and presets, so that none can be left out."""
        listing = self.run("--help").partition("\nEffects:\n")[2].partition("\n\n")[0]
        cases = [Case(name, *how) for name, how in MORE_CASES.items()]
        for effect in re.findall(r"^  (\S+)", listing, re.MULTILINE):
            presets = re.findall(r"^  preset=(\S+)$", self.run(effect, "--help"), re.MULTILINE)
            default = ("default", SLIGHT_SETTINGS.get(effect, ""))
            for variant, settings in [default, *((p, "preset=" + p) for p in presets)]:
                name = f"{effect}/{variant}"
                scene = OTHER_SCENES.get(name, OTHER_SCENES.get(effect, STREET))
                cases.append(Case(name, scene, f"{settings} {SHOWN_BY.get(effect, '')}"))
        return sorted(cases, key=lambda case: case.name)

    def pictures(self, case: Case) -> Pictures:
        """Return the case's picture, or its frames or slices as NAME.0001 and so on."""
        with tempfile.TemporaryDirectory() as folder:
            self.run(case.effect, "--quiet", "-o", folder + "/####.png",
                     *case.scene.split(), *case.settings.split())
            files = sorted(Path(folder).iterdir())
            if len(files) == 1:
                return {case.name: load(files[0])}
            kept = [files[i * (len(files) - 1) // (MAX_FRAMES - 1)] for i in range(MAX_FRAMES)]
            return {f"{case.name}.{file.stem}": load(file) for file in kept}

    def start(self, cases: list[Case]) -> dict[Case, Future[Pictures]]:
        """Most of a run is its start-up, on one core, so several go side by side."""
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_RUNS))
        runs = {case: pool.submit(self.pictures, case) for case in cases}
        pool.shutdown(wait=False)
        return runs

    def plain(self, scene: str) -> Pictures:
        """Return the scene's colour, as it comes through an effect that does nothing."""
        return self.pictures(Case("edges/plain", scene, "intensity=0"))
