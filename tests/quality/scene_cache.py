# SPDX-License-Identifier: GPL-3.0-or-later
"""Render each scene when it is first asked for, and keep it."""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

SCRIPTS = {"courtyard": "render_scenes.py", "tabletop": "render_scenes.py",
           "street": "render_sets.py", "room": "render_sets.py"}
BLENDER_VERSION = "Blender 3.4"  # Later ones lack calls that the scripts make.
DEADLINE_S = 3 * 3600  # A scene takes minutes; this only ends a hang.


def require_blender() -> None:
    version = subprocess.run(["blender", "--version"], capture_output=True, text=True,
                             timeout=300, check=False).stdout
    if BLENDER_VERSION not in version:
        raise RuntimeError(f"Rendering the scenes needs {BLENDER_VERSION}, as on Debian 12. "
                           "Render them there, and name their folder in DW_SCENES.")


def render(name: str, folder: Path, seed: int | None) -> None:
    """The folder gets its name last, so a render that was stopped does not count."""
    require_blender()
    print(f"Rendering {folder}, once. It takes a few minutes.", file=sys.stderr)
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    log = partial / "blender.log"
    with log.open("w") as output:
        done = subprocess.run(
            ["blender", "-b", "--factory-startup", "--python-exit-code", "1",
             "-P", str(Path(__file__).with_name(SCRIPTS[name])), "--", name, str(partial),
             *([] if seed is None else ["--seed", str(seed)])],
            stdout=output, stderr=subprocess.STDOUT, timeout=DEADLINE_S, check=False)
    if done.returncode != 0 or not (partial / "scene.json").is_file():
        raise RuntimeError(f"Blender did not render {name}. See {log}.")
    log.unlink()
    partial.rename(folder)


def rendered(cache: Path, name: str, seed: int | None = None) -> Path:
    """Return the scene's folder. Only street and room take a seed."""
    folder = cache.resolve() / (name if seed is None else f"{name}-{seed}")
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.is_dir():  # Another run may have held the lock.
                render(name, folder, seed)
    return folder


if __name__ == "__main__":
    print(rendered(Path(sys.argv[1]), sys.argv[2]))
