"""Holding JSON against the form that it should have, quickly enough for every line of a run."""

import re
from collections.abc import Callable, Mapping
from typing import Any

# A class that the value must have, or a function that checks it and returns what is to be kept.
Form = Callable[[Any], Any]
_WORDS: dict[Form, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a mapping",
}


class Misfit(Exception):
    """A value that is not what it should be. `keys` lead from it out to its line."""

    def __init__(self, fault: str, *keys: str) -> None:
        self.fault, self.keys = fault, keys

    def __str__(self) -> str:
        return f"{' of '.join(f'`{key}`' for key in self.keys) or 'it'} {self.fault}"


def fitted(value: Any, form: Form, *keys: str) -> Any:
    if type(value) is form or (form is float and type(value) is int):
        return value
    if form in _WORDS:
        raise Misfit(f"must be {_WORDS[form]}", *keys)
    try:
        return form(value)
    except Misfit as error:
        raise Misfit(error.fault, *error.keys, *keys) from None


def record(required: Mapping[str, Form], optional: Mapping[str, Form], keep: bool = False) -> Form:
    """A mapping with these keys. Others may come from a later release, and `keep` keeps them."""
    forms = {**required, **optional}

    def read(value: Any) -> dict[str, Any]:
        if not fitted(value, dict).keys() >= required.keys():
            raise Misfit(f"lacks {next(key for key in required if key not in value)!r}")
        return {
            key: item if form is None or form is type(item) else fitted(item, form, key)
            for key, item in value.items()
            if (form := forms.get(key)) or keep
        }

    return read


def list_of(form: Form, kept_as: Callable[[Any], Any] = list) -> Form:
    def read(value: Any) -> Any:
        items = fitted(value, list)
        try:
            return kept_as([each if type(each) is form else fitted(each, form) for each in items])
        except Misfit as error:
            if error.keys:
                raise
            raise Misfit(f"has an item that {error.fault}") from None

    return read


def mapping_of(form: Form) -> Form:
    return lambda value: {
        key: item if type(item) is form else fitted(item, form, key)
        for key, item in fitted(value, dict).items()
    }


def or_null(form: Form) -> Form:
    return lambda value: None if value is None else fitted(value, form)


def one_of(*choices: Any) -> Form:
    """Gives the choice itself, so that all the lines of a run share a few words."""
    kind, own = type(choices[0]), {choice: choice for choice in choices}

    def read(value: Any) -> Any:
        if type(value) is not kind or value not in own:
            raise Misfit(f"must be one of {', '.join(map(str, choices))}, not {value!r:.40}")
        return own[value]

    return read


def matching(pattern: str, words: str) -> Form:
    matches = re.compile(pattern, re.DOTALL).fullmatch

    def read(value: Any) -> str:
        if type(value) is not str or not matches(value):
            raise Misfit(f"must be {words}")
        return value

    return read
