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
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("*.pyc", "*.so"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for args in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "all"]):
        subprocess.run([*git, *args], check=True, capture_output=True)
    return copy


def install_and_run(project, requirement, **variables):
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--target", "site"]
    install = ["-m", "pip", "install", *options, requirement]
    project.python(*install, env={**os.environ, **variables}, exits=0)
    env = {**os.environ, "PYTHONPATH": str(project.path / "site")}
    where = project.python("-c", "from conformance import shipped; print(shipped.CASES)", env=env)
    assert where.stdout.strip() == str(project.path.resolve() / "site/conformance/cases")
    run = ["-m", "conformance", "run", "--tag", "smoke", "-k", "negative-index or unit-output"]
    done = project.python(*run, "--show-known", env=env, exits=0)
    assert "negative-unpool-index" in done.stdout and "unit-size-ratio-zero" in done.stdout
    return done.stdout


def test_a_built_wheel(project, source):
    project.python("-m", "build", "--no-isolation", "--outdir", "dist", source, exits=0)
    (wheel,) = (project.path / "dist").glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"conformance"}
    assert not wheel.name.endswith("any.whl")
    assert "NumPy reference" not in install_and_run(project, wheel)


def test_an_install_from_a_git_url_without_a_compiler(project, source):
    printed = install_and_run(project, f"git+{source.as_uri()}", CC="no-such-compiler")
    assert "judged by the NumPy reference" in printed
