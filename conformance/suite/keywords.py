"""The `-k` language: words joined by `and`, `or`, `not` and parentheses, as in pytest.

Nothing here recurses, so an expression may be of any depth.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from conformance.errors import UsageError

Matcher = Callable[[str], bool]
_BINDING = {"(": 0, "or": 1, "and": 2, "not": 3}
_END = ""


def compile_keywords(expression: str) -> Matcher:
    """A test of lower-case text. A word matches wherever it occurs in it."""
    if not expression.strip():
        return lambda text: True
    # `AND` is a word, so a step says which it is before it is put in lower case.
    steps = [(token in _BINDING, token.lower()) for token in _postfix(expression)]
    return lambda text: _holds(steps, text)


def _postfix(expression: str) -> Iterator[str]:
    """The tokens without parentheses, each operator after its operands."""
    waiting: list[str] = []
    depth, wants_word = 0, True
    for token in [*re.findall(r"[()]|[^\s()]+", expression), _END]:
        if wants_word:
            if token in ("and", "or", ")", _END):
                raise _fault(expression, "a word", token)
            if token in ("not", "("):
                waiting.append(token)
                depth += token == "("
            else:
                yield token
                wants_word = False
            continue
        if token not in ("and", "or", ")" if depth else _END):
            raise _fault(expression, "')'" if depth else "'and' or 'or'", token)
        while waiting and _BINDING[waiting[-1]] >= _BINDING.get(token, _BINDING["or"]):
            yield waiting.pop()
        if token == ")":
            waiting.pop()
            depth -= 1
        elif token != _END:
            waiting.append(token)
            wants_word = True


def _fault(expression: str, wanted: str, token: str) -> UsageError:
    found = "the end" if token == _END else repr(token)
    return UsageError(f"-k {expression!r}: expected {wanted}, found {found}")


def _holds(steps: Sequence[tuple[bool, str]], text: str) -> bool:
    values: list[bool] = []
    for is_operator, word in steps:
        if not is_operator:
            values.append(word in text)
        elif word == "not":
            values.append(not values.pop())
        elif word == "and":
            values.append(values.pop() & values.pop())
        else:
            values.append(values.pop() | values.pop())
    return values.pop()
