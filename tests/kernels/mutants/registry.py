"""How a mutant is stated: a function that takes the place of one step of a plain kernel."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mutant:
    name: str
    about: str
    kernel: object
    near: str  # cases with this in their id are tried first; it affects only the time taken


MUTANTS = {}


def mutant(base, step, near=""):
    """The function's name and docstring are the mutant's. Its first argument is the kernel."""

    def register(function):
        _add(function.__name__.replace("_", "-"), function.__doc__, base, step, function, near)
        return function

    return register


def unchecked(base, rule, name, about, near=""):
    """A mutant that leaves out one validity check."""

    def require(k, asked, holds):
        base.require(k, asked, holds or asked == rule)

    _add(name, about, base, "require", require, near)


def _add(name, about, base, step, function, near):
    assert hasattr(base, step) and about and name not in MUTANTS, name
    MUTANTS[name] = Mutant(name, about, type(name, (base,), {step: function})(), near)
