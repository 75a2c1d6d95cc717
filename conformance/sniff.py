"""Telling case files from other YAML and JSON by their text, so that a broken one still counts."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from conformance import maxima
from conformance.errors import Faults, UsageError, misspelt
from conformance.textfile import skim

SUFFIXES = (".yaml", ".yml", ".json")
MANIFEST = "backend.yaml"  # whose `proof` reads like a case
MODELS = (".onnx", ".pdmodel")  # and some .json
WEIGHTS = (".pdiparams", ".pdparams", ".pt", ".pth", ".safetensors", ".pkl", ".nb", ".tflite")

_PADDLE_JSON = re.compile(rb'\s*\{\s*"(base_code|program)"')
_KEY = r"""(?:^|(?<=[\s{,\[]))["']?(%s)["']?\s*[:\uff1a]"""
_ANY_KEY = re.compile(_KEY % r"[\w$]+")
_OP_LIKE = r"o+p+s?|po|operat(?:or|ion)s?|op_?(?:name|type)"
_OP = re.compile(_KEY % _OP_LIKE + r"""[\s\["']*(?:&\S+\s+["']?)?([\w.-]*)""", re.I)
_INPUT = re.compile(_KEY % "[xX]" + r"(?:[ \t]*[\[{(*&]|[ \t]*\n)")
_QUOTED_OR_COMMENT = re.compile(
    r"""(?m)((?<!\\)"(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*')|(?:^|(?<=\s))#.*"""
)
_UNREADABLE = "{op: , cases: , name: }"  # so that the reader says what is wrong


@dataclass(frozen=True)
class Outline:
    """What a file seems to hold. A ledger, a model or a file of another type, holds nothing."""

    keys: frozenset[str] = frozenset()  # at any depth, in lower case
    operators: frozenset[str] = frozenset()  # the values of `op`, or of a key like it
    has_input: bool = False  # whether an `x` has a list or a mapping

    @property
    def has_cases(self) -> bool:
        """Whether it has the key `cases`, however spelt."""
        near = (key for key in self.keys - {"causes", "caches"} if 3 < len(key) < 7)
        return "cases" in self.keys or any(misspelt(key, ["cases"]) for key in near)

    @property
    def has_both_keys(self) -> bool:
        return bool(self.operators) and self.has_cases

    @property
    def resembles_cases(self) -> bool:
        """For a file or folder that the user said holds cases: one sign is enough."""
        has_a_case = "name" in self.keys and self.has_input
        return bool(self.keys & {"op", "cases", "case"}) or self.has_both_keys or has_a_case

    @property
    def has_usual_keys(self) -> bool:
        """For a folder that may hold anything: three of `op`, `cases`, `name` and `x`."""
        signs = bool(self.operators), self.has_cases, "name" in self.keys, self.has_input
        return sum(signs) >= 3


def is_model(path: Path) -> bool:
    """A `.json` may be a case file too. Weights count, so that they get a word on what is wrong."""
    suffix = path.suffix.lower()
    if suffix == ".json" and os.access(path, os.R_OK) and path.is_file():
        with path.open("rb") as file:
            return bool(_PADDLE_JSON.match(file.read(256)))
    return suffix in (*MODELS, *WEIGHTS)


def outline(path: Path) -> Outline:
    if not is_data_suffix(path.suffix) or not path.is_file() or is_model(path):
        return Outline()
    try:
        text = skim(path, whole=path.stat().st_size <= maxima.most("file-size"))
    except UsageError:
        text = _UNREADABLE
    if "#" in text:
        text = _QUOTED_OR_COMMENT.sub(r"\1", text)
    keys = frozenset(map(str.lower, _ANY_KEY.findall(text)))
    is_manifest = path.name == MANIFEST and "cases" not in keys
    if is_manifest or ("known" in keys and _is_ledger(path)):
        return Outline()
    operators = frozenset(name for _, name in _OP.findall(text))
    return Outline(keys, operators, "x" in keys and bool(_INPUT.search(text)))


@cache
def is_data_suffix(suffix: str) -> bool:
    """`.ymal` is one. `.yaml~` is a backup, and `.jsonl` is a run file."""
    suffix = suffix.lower()
    is_slip = suffix[1:].isalpha() and suffix != ".jsonl" and misspelt(suffix, SUFFIXES)
    return suffix in SUFFIXES or bool(is_slip)


def is_lost_link(path: Path) -> bool:
    """Whether this is a link to nothing, which may have led to a case file or a folder."""
    fits = not path.suffix or is_data_suffix(path.suffix)
    return fits and not path.name.startswith(".") and path.is_symlink() and not path.exists()


def _is_ledger(path: Path) -> bool:
    """Its entries have `op` and `cases` too, so only the top level can tell."""
    from conformance.yamlfile import read_documents  # late: every pytest run imports this module

    try:
        documents = read_documents(path, "", faults=Faults())
    except UsageError:
        return False
    top = {key for each in documents for key in each}
    return top & {"known", "op", "cases"} == {"known"}
