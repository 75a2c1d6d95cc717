"""An installed copy carries the cases and backends, and runs outside the checkout."""

import os
import shutil
import subprocess
import zipfile

import pytest
from support import ROOT


@pytest.fixture
def source(tmp_path):
    """The files that a release is built from, as a git repository."""
    copy = tmp_path / "source"
    for name in ("conformance", "backends", "cases"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for args in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "all"]):
        subprocess.run([*git, *args], check=True, capture_output=True)
    return copy


def install_and_run(project, requirement):
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--target", "site"]
    project.python("-m", "pip", "install", *options, requirement, exits=0)
    env = {**os.environ, "PYTHONPATH": str(project.path / "site")}
    where = project.python("-c", "from conformance import shipped; print(shipped.CASES)", env=env)
    assert where.stdout.strip() == str(project.path.resolve() / "site/conformance/cases")
    done = project.python("-m", "conformance", "run", "--tag", "smoke", env=env, exits=0)
    assert "negative-unpool-index" in done.stdout


def test_a_built_wheel(project, source):
    project.python("-m", "build", "--no-isolation", "--outdir", "dist", source, exits=0)
    (wheel,) = (project.path / "dist").glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"conformance"}
    install_and_run(project, wheel)


def test_an_install_from_a_git_url(project, source):
    install_and_run(project, f"git+{source.as_uri()}")
