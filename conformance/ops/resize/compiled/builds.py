"""The builds of separable.pyx. The package's build hook runs this file too, so it stands alone."""

import hashlib
import sysconfig
from pathlib import Path

SOURCE = Path(__file__).with_name("separable.pyx")
FLAGS: tuple[str, ...] = ("-O3", "-fno-math-errno", "-fno-trapping-math", "-Wno-psabi")
FLAGS += ("-DCYTHON_INLINE=inline __attribute__((always_inline))",)
BUILDS = {"portable": (), "avx2": ("-mavx2", "-mfma")}


def library(build: str) -> Path:
    """Named after the source's digest, so that a checkout never loads a stale build."""
    sources = [SOURCE, *sorted(SOURCE.parent.glob("*.pxi")), SOURCE.with_name("vectors.h")]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:8]
    return SOURCE.with_name(f"{build}-{digest}{sysconfig.get_config_var('EXT_SUFFIX')}")
