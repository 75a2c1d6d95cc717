"""A project's `[tool.conformance]`, and the manifest of a backend."""

from conformance import maxima
from conformance.runner.settings import settings_for
from conformance.workers.manifest import from_folder

QUICK = 200
SETTINGS = b"""
[tool.conformance]
paths = ["shipped:", "cases"]
backends = ["mine=./adapter.py", "reference"]
options = ["mine.precision=float16", "reference.rtol=1e-3"]
known = "known.yaml"
max = ["points=2e6", "file-size=1M"]
timeout = 120
jobs = 4
strict = true
"""
MANIFEST = b"""
about: A board.
extends: reference
adapter: adapter.py
options: {device: cpu, workers: 2, rtol: 0.001, fork: false}
environment:
  python: ">=3.10"
  packages: ["numpy=={version}"]
  default: "2.0"
  except: {"<2": {python: "<3.13", packages: [numpy]}}
proof: {op: reshape, x: [2], shape: [2]}
limits:
  - {op: interpolate, where: {rank: ">4"}, unless: {mode: [nearest]}, reason: No kernel.}
"""


def seeds(folder):
    (folder / "adapter.py").touch()
    return [("pyproject.toml", SETTINGS), ("backend.yaml", MANIFEST)]


def feed(path):
    if path.suffix == ".yaml":
        if recipe := from_folder(path.parent, "mine").recipe:
            assert recipe.environment(recipe.default or "1.0").folder
        return
    try:
        settings_for({}, path.parent).find_backends()
    finally:
        maxima.use(())
