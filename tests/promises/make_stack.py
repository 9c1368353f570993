"""Save this version's XCF among the stored ones. It never replaces one."""

import gzip
import subprocess
from pathlib import Path

from project import COMMAND, COURTYARD
from session import Gimp, new_profile, quote

HERE = Path(__file__).resolve().parent


def main() -> None:
    version = subprocess.check_output([COMMAND, "--version"], text=True).split()[-1]
    with new_profile() as profile, Gimp(profile) as gimp:
        path = profile / "stack.xcf"
        gimp.run(f"(load {quote(HERE / 'make-stack.scm')})")
        gimp.run(f"(make-stack {quote(COURTYARD)} {quote(path)})")
        with open(HERE / "stored" / f"stack-{version}.xcf.gz", "xb") as stored:
            stored.write(gzip.compress(path.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
