import gc

import pytest
from support import LINEAR_CASES, Project


def pytest_collection_finish():
    gc.freeze()  # or each full collection of garbage scans all the tests and their cases


@pytest.fixture
def project(tmp_path):
    """A folder outside the checkout, with four small cases in cases.yaml."""
    made = Project(tmp_path)
    made.write("cases.yaml", LINEAR_CASES)
    return made
