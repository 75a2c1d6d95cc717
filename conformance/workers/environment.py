"""Environments of a backend's own, built with uv and kept in a cache."""

import fcntl
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion

from conformance.errors import UsageError
from conformance.versions import parse_range
from conformance.workers.processes import die_with_parent
from conformance.yamlfile import Map

VERSION = re.compile(r"N(\.N)*((a|b|rc)N)?(\.postN)?(\.devN)?".replace("N", "[0-9]{1,20}"))
CACHE_VARIABLE = "CONFORMANCE_CACHE"
_READY = "ready"  # written last, so an interrupted build is never taken for a whole one


@dataclass(frozen=True)
class Environment:
    pythons: SpecifierSet  # the versions that will do
    packages: tuple[str, ...]

    @property
    def folder(self) -> Path:
        """Backends that need the same packages share it."""
        key = hashlib.sha256(repr((self._request, self.packages)).encode()).hexdigest()[:10]
        title = re.sub(r"[^\w.]+", "-", self.packages[0])
        return cache_folder() / "environments" / f"{title}-{key}"

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python"

    @property
    def built(self) -> bool:
        return (self.folder / _READY).is_file() and self.python.exists()

    @property
    def _request(self) -> str:
        """The version of this interpreter if it will do, else the range."""
        own = "{}.{}".format(*sys.version_info)
        return own if own in self.pythons else str(self.pythons)

    def build(self) -> None:
        """Build it if nobody has. Others who want it meanwhile wait."""
        if self.built:
            return
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with open(f"{self.folder}.lock", "w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not self.built:
                    self._install(lock.fileno())
        except OSError as error:
            hint = f"set {CACHE_VARIABLE} to another folder"
            raise UsageError(f"{self.folder} cannot be built: {error.strerror}; {hint}") from None

    def _install(self, lock: int) -> None:
        print(f"Installing {' '.join(self.packages)} into {self.folder}", file=sys.stderr)
        shutil.rmtree(self.folder, ignore_errors=True)
        try:
            _uv(lock, "venv", "--no-project", "--python", self._base(), self.folder)
            _uv(lock, "pip", "install", "--python", self.python, *self.packages)
        except UsageError:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise
        (self.folder / _READY).write_text("\n".join(self.packages) + "\n")

    def _base(self) -> str:
        """uv finds or downloads an interpreter, but misses those of pyenv that are not active."""
        if self._request != str(self.pythons):
            return sys.executable
        pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
        for path in sorted(pyenv.glob("versions/3.*/bin/python"), reverse=True):
            version = path.parents[1].name
            if VERSION.fullmatch(version) and version in self.pythons:
                return str(path)
        return self._request


def _uv(lock: int, *words: object) -> None:
    from uv import find_uv_bin

    done = subprocess.run(
        [find_uv_bin(), "--quiet", "--color=never", *map(str, words)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        pass_fds=[lock],  # if we are killed, nobody starts again until uv has ended too
        preexec_fn=die_with_parent,
        cwd="/",  # so that no project's pins apply
    )
    if done.returncode:
        raise UsageError(f"uv failed to build its environment:\n{done.stderr.strip()[-2000:]}")


def cache_folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "conformance"
    return Path(os.environ.get(CACHE_VARIABLE) or usual).absolute()


@dataclass(frozen=True)
class Recipe:
    """How to make the environment of any version."""

    pythons: SpecifierSet
    packages: tuple[str, ...]  # `{version}` stands for the version
    default: str  # the version to build when none is asked for, if any
    older: Mapping[SpecifierSet, "Recipe"]  # recipes that take its place for some versions

    def environment(self, version: str) -> Environment:
        try:
            recipe = next((self.older[each] for each in self.older if version in each), self)
        except InvalidVersion:
            recipe = self
        packages = tuple(each.replace("{version}", version) for each in recipe.packages)
        return Environment(recipe.pythons, packages)


def read_recipe(stated: Map) -> Recipe:
    stated.allow(("python", "packages", "default", "except"))
    packages, default = stated.get("packages"), str(stated.get("default") or "")
    if not isinstance(packages, list) or not packages or not all(map(_is_requirement, packages)):
        raise stated.error("packages", 'packages must be a list such as ["torch=={version}"]')
    if default and not (isinstance(stated["default"], str) and VERSION.fullmatch(default)):
        raise stated.error("default", "default must be a version, in quotes")
    older = stated.get("except", Map())
    if not isinstance(older, Map) or not all(isinstance(each, Map) for each in older.values()):
        raise stated.error(
            "except", "except must map ranges of versions to `python` and `packages`"
        )
    return Recipe(
        _range(stated, "python", stated.get("python") or ""),
        tuple(packages),
        default,
        {_range(older, key, key): read_recipe(each) for key, each in older.items()},
    )


def _is_requirement(text: object) -> bool:
    try:
        Requirement(str(text).replace("{version}", "1.0"))
    except InvalidRequirement:
        return False
    return isinstance(text, str)


def _range(stated: Map, key: str, text: object) -> SpecifierSet:
    if (versions := parse_range(str(text))) is None:
        raise stated.error(key, f'{text!r} must be a range such as ">=3.10,<3.13"')
    return versions
