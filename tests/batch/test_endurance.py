# SPDX-License-Identifier: GPL-3.0-or-later
"""Many calls leave nothing behind in GIMP. DW_TEST_CALLS sets their number."""

import os
import re
from pathlib import Path

import tap
from project import promised
from session import Gimp, new_profile

CALLS = int(os.environ.get("DW_TEST_CALLS", 26))

# A lost layer of the test's image would hold 24 KiB.
MAX_BYTES_PER_CALL = 8192

# The allocator takes memory from the system in steps.
SLACK_BYTES = 512 * 1024


def family(pid: int) -> list[int]:
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text("ascii").split()
    return [pid, *map(int, children)]


def memory(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text("utf-8")
    return 1024 * int(re.findall(r"RssAnon:\s*(\d+)", status)[0])


def open_files(pid: int) -> int:
    return len(os.listdir(f"/proc/{pid}/fd"))


def holdings(gimp: Gimp, image: int) -> dict[str, object]:
    """Items are counted by their IDs, to find those too that are in no image."""
    items = gimp.numbers(f"""
        (let ((last (new-layer {image} "Last" 1 1)))
          (gimp-item-delete last)
          (do ((id 1 (+ id 1)) (found '() (if (item-exists? id) (cons id found) found)))
              ((> id last) found)))""")
    return {"images": gimp.numbers("(images)"), "items": items, "layers": gimp.layers(image)}


def call_in_turn(gimp: Gimp, image: int, count: int) -> None:
    """Run the effects in turn, and a refused call, and remove what they add."""
    effects = [*promised("effect"), None]
    sources = gimp.layers(image)
    picture = gimp.layer(image, "Picture")
    for number in range(count):
        effect = effects[number % len(effects)]
        if effect == "place":  # Its result takes the layer in.
            gimp.call(effect, image, gimp.number(f'(add-layer {image} "Title" 30 20)'))
        elif effect:
            gimp.call(effect, image, picture)
        else:
            gimp.refusal(f"(plug-in-depthwright-fog RUN-NONINTERACTIVE {image} {picture} "
                         '"mode=mist")')
        for layer in set(gimp.layers(image)) - set(sources):
            gimp.run(f"(gimp-image-remove-layer {image} {layer})")


def calls_leave_no_growth(gimp: Gimp) -> None:
    image = gimp.number("(card-image-with-sign)")
    gimp.run(f"(gimp-image-undo-disable {image})")
    call_in_turn(gimp, image, len(promised("effect")) + 1)

    held, used = holdings(gimp, image), memory(gimp.process.pid)
    processes, files = family(gimp.process.pid), open_files(gimp.process.pid)
    call_in_turn(gimp, image, CALLS)
    growth = memory(gimp.process.pid) - used
    tap.note(f"{CALLS} calls: GIMP had {used // 1024} KiB, and grew by {growth // 1024} KiB")

    now = holdings(gimp, image)
    assert now == held, f"{held} became {now}"
    # GIMP 3 may not have reaped the last call's process yet, nor closed its two pipes.
    assert open_files(gimp.process.pid) <= files + 2
    assert len(set(family(gimp.process.pid)) - set(processes)) <= 1
    assert growth < SLACK_BYTES + CALLS * MAX_BYTES_PER_CALL


if __name__ == "__main__":
    with new_profile() as profile, Gimp(profile) as console:
        tap.run(console, calls_leave_no_growth)
