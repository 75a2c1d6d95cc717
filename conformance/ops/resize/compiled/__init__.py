"""The Cython kernels, where they were built: the best build for this processor."""

import importlib.util
import os
from functools import cache
from typing import Any

from conformance.errors import UsageError
from conformance.ops.resize.compiled.builds import BUILDS, library

VARIABLE = "CONFORMANCE_REFERENCE"  # numpy, or the name of a build
NUMPY = "numpy"


@cache
def load(build: str) -> Any:
    """The module, or None when it was not built or this processor cannot run it."""
    if build != "portable" and not (load("portable") and load("portable").has_avx2()):
        return None
    spec = importlib.util.spec_from_file_location("separable", library(build))
    assert spec and spec.loader
    try:
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    except ImportError:
        return None
    return module


@cache
def chosen() -> str:
    usable = [NUMPY, *filter(load, BUILDS)]
    name = os.environ.get(VARIABLE) or usable[-1]
    if name not in usable:
        raise UsageError(f"{VARIABLE}={name}: this installation has {', '.join(usable)}")
    return name


@cache
def kernels() -> Any:
    return None if chosen() == NUMPY else load(chosen())
