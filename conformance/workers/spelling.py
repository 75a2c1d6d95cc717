"""Which function a name was meant to be, when it is nearly that of one that the suite calls."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Collection

GRAD = "_grad"
_GRADIENT = ("gradients", "gradient", "grads", "grad", "backwards", "backward", "bwd", "bw", "vjp")
_FORWARD = ("forward", "fwd", "kernel", "impl")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_LIKENESS = 0.85


def meant(name: str, known: Collection[str], present: Collection[str]) -> list[str]:
    """The known names that are closest to an unknown one, unless one of them is present."""
    if name in known:
        return []
    stem, suffix = _parts(name)
    likeness = {
        each: _likeness(stem, each.removesuffix(GRAD).replace("_", "").lower())
        for each in known
        if each.endswith(GRAD) == bool(suffix)
    }
    best = max([_LIKENESS, *likeness.values()])
    closest = [each for each in likeness if likeness[each] == best]
    return [] if any(each in present for each in closest) else closest


def _parts(name: str) -> tuple[str, str]:
    """The operator's letters, and GRAD if the rest of the name speaks of a gradient."""
    words = [word.lower() for word in _WORD.findall(name)]
    if words[1:] and words[-1] in _FORWARD:
        words.pop()
    if words[1:] and any(_is_typo(words[-1], each) for each in _GRADIENT):
        return "".join(words[:-1]), GRAD
    if words[1:] and words[0] in _GRADIENT:
        return "".join(words[1:]), GRAD
    whole = "".join(words)
    ending = next(filter(whole.endswith, _GRADIENT), "")
    return whole.removesuffix(ending), ending and GRAD


def _likeness(typed: str, known: str) -> float:
    if len({re.sub(r"\D", "", each) for each in (typed, known)} - {""}) > 1:
        return 0  # conv3d is another operator than conv2d
    if typed != known and _is_typo(typed, known):
        return 0.99  # whichever slip it is: `eglu` may be `elu` or `gelu`
    return SequenceMatcher(None, typed, known).ratio()


def _is_typo(typed: str, known: str) -> bool:
    """Whether they are equal but for two swapped letters or, in a longer word, for one letter."""
    a, b = typed, known
    for _ in range(2):  # from each end
        while a and a[0] == b[:1]:
            a, b = a[1:], b[1:]
        a, b = a[::-1], b[::-1]
    swapped = len(a) in (0, 2) and a == b[::-1]
    return swapped or (len(known) > 3 and max(len(a), len(b)) == 1)
