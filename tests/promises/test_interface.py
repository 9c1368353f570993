"""The public interface may only grow. With --add, record what is new in it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import tap
from project import BUILD, COMMAND, IS_GIMP_2
from session import Gimp, new_profile

LIST = Path(__file__).with_name("interface.txt")


def procedures() -> list[str]:
    with new_profile() as profile, Gimp(profile) as gimp:
        registered = gimp.registered()

    lines = []
    for name, record in sorted(registered.items()):
        [(takes, returns)] = re.findall(r"^\s+(\d+) (\d+)$", record, re.MULTILINE)

        # In GIMP 3, optional arguments follow: the drawables as an array, and the keys.
        if not IS_GIMP_2:
            names = re.findall(r'\(proc-arg \d+ "[^"]*" "[^"]*" "([^"]*)"', record)[:int(takes)]
            takes = max(names.index(last) for last in ("image", "drawable", "settings")
                        if last in names) + 1
        lines.append(f"procedure {name} arguments={takes} values={returns}")
    return lines


def flags() -> list[str]:
    usage = subprocess.check_output([COMMAND, "--help"], text=True)
    lines = []
    for short, name, value in re.findall(r"^ +(?:(-\w), )?(--[\w-]+)(=?)", usage, re.MULTILINE):
        lines.append(f"flag {name} VALUE" if value else f"flag {name}")
        lines += [f"flag {short} is {name}"] if short else []
    return lines


def tables() -> list[str]:
    modules = str(BUILD / "plugin" / "gegl")
    return subprocess.check_output([BUILD / "tests" / "promises" / "list-interface"], text=True,
                                   env=dict(os.environ, GEGL_PATH=modules)).splitlines()


def recorded() -> list[str]:
    return [line for line in LIST.read_text("utf-8").splitlines() if not line.startswith("#")]


def lacking(lines: list[str], wanted: list[str]) -> str:
    return "".join(f"{line}\n" for line in wanted if line not in lines)


def nothing_is_gone_or_changed(offered: list[str]) -> None:
    broken = lacking(offered, recorded())
    assert not broken, f"Users' scripts and files rely on these:\n{broken}"


def everything_is_recorded(offered: list[str]) -> None:
    new = lacking(recorded(), offered)
    assert not new, f"To promise these for ever, run: ninja -C {BUILD} add-promises\n{new}"


def main() -> None:
    offered = procedures() + flags() + tables()
    if "--add" in sys.argv:
        new = lacking(recorded(), offered)
        with LIST.open("a", encoding="utf-8") as file:
            file.write(new)
        print(new, end="")
    else:
        tap.run(offered, nothing_is_gone_or_changed, everything_is_recorded)


if __name__ == "__main__":
    main()
