"""Remake the generated tables of the manual. With `--check`, only say which are out of date.

A table stands between `<!-- [[[cog CODE ]]] -->` and `<!-- [[[end]]] -->`, and is what CODE prints.
CODE may import the modules of this folder.
"""

import sys
from pathlib import Path

from cogapp import Cog

ROOT = Path(__file__).resolve().parents[2]

if __name__ == "__main__":
    pages = map(str, sorted((ROOT / "docs").rglob("*.md")))
    sys.exit(Cog().main(["cog", "-P", "--verbosity=1", *(sys.argv[1:] or ["-r"]), *pages]))
