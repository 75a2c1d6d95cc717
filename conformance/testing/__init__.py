"""Case files as pytest tests: the parts of the plugin. Every pytest run imports this module."""

from typing import Any

import pytest

from conformance import flags

FLAGS = {**flags.BACKENDS, **flags.INPUTS, **flags.SELECT, **flags.OPERATORS, **flags.GATE}
SETUP_IS_WRONG = 2  # the exit code
SUITE = "conformance-suite"  # the plugin name of the `SuiteSession`
DEAD_WORKERS = pytest.StashKey[list[str]]()  # of xdist, by id


def given_options(config: pytest.Config) -> dict[str, Any]:
    names = (each["dest"] for each in FLAGS.values())
    return {name: config.getoption(f"conformance_{name}") for name in names}
