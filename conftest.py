"""Settings for the whole test run."""

import os
import sys

from hypothesis import HealthCheck, settings

# Otherwise each of the hundreds of processes that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Property tests are seeded and quick, so that the gate is never flaky.
settings.register_profile(
    "gate",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("gate")
