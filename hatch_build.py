"""The build hook: compiles the Cython reference where it can. `python hatch_build.py` does too."""

import os
import platform
import runpy
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parent
COMPILED = runpy.run_path(str(ROOT / "conformance/ops/resize/compiled/builds.py"))


def build_libraries() -> list[Path]:
    """They are built beside the source, unless they are there already."""
    builds = list(COMPILED["BUILDS"]) if platform.machine() == "x86_64" else ["portable"]
    if not all(COMPILED["library"](each).exists() for each in builds):
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
            for stale in COMPILED["SOURCE"].parent.glob(
                "*" + sysconfig.get_config_var("EXT_SUFFIX")
            ):
                stale.unlink()
            code = Path(folder, "separable.c")
            cython = [sys.executable, "-m", "cython", "--module-name", "separable"]
            subprocess.run([*cython, COMPILED["SOURCE"], "-o", code], check=True)
            list(pool.map(lambda build: _compile(code, build), builds))
    return [COMPILED["library"](each) for each in builds]


def _compile(code: Path, build: str) -> None:
    compiler, *linking = shlex.split(sysconfig.get_config_var("LDSHARED"))
    command = [*shlex.split(os.environ.get("CC", compiler)), *linking, "-fPIC"]
    command += [
        *COMPILED["FLAGS"],
        *COMPILED["BUILDS"][build],
        f"-I{sysconfig.get_path('include')}",
    ]
    subprocess.run(
        [*command, f"-I{COMPILED['SOURCE'].parent}", str(code), "-o", COMPILED["library"](build)],
        check=True,
    )


class Hook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            libraries = build_libraries()
        except (OSError, subprocess.CalledProcessError) as error:
            self.app.display_warning(f"the reference is not compiled, and runs on NumPy: {error}")
            return
        if version != "editable":
            build_data |= {"pure_python": False, "infer_tag": True}
            build_data["force_include"] |= {str(p): str(p.relative_to(ROOT)) for p in libraries}


if __name__ == "__main__":
    print(*build_libraries(), sep="\n")
