"""Finding slips in the names that limits and ledgers use. A slip would leave them idle."""

from collections.abc import Iterator, Sequence

from conformance import shipped
from conformance.errors import Faults, UsageError, misspelt
from conformance.judge.entry import Entry
from conformance.judge.ledger import Ledger
from conformance.ops.registry import Operators
from conformance.runner.proof import trivial
from conformance.suite.select import SAVED_FEATURES
from conformance.values import GRAPHS
from conformance.workers.limits import Limit

NEAR = 0.8
PATTERN = "pattern"  # of a graph's fault: the operators of its nodes, joined by `+`


def check_names(limits: Sequence[Limit], ledgers: Sequence[Ledger], operators: Operators) -> None:
    """A shipped ledger needs no such check: an idle entry of it is stale."""
    own = [each for each in ledgers if not each.path.is_relative_to(shipped.BACKENDS)]
    graphs = set(GRAPHS) - operators.keys()
    for entry in (entry for ledger in own for entry in ledger.entries):
        if entry.cause and graphs.intersection(entry.ops):
            fix = "name the node's operator, or pin the failure with `conformance accept`"
            raise UsageError(f"{entry.source}: a graph or a model has no causes; {fix}")
    entries = [entry for ledger in own for entry in ledger.entries if entry.where]
    if not limits and not entries:
        return
    features = {*SAVED_FEATURES, *(name for op in operators.values() for name in op.params)}
    faults = Faults()
    for op in operators.values():
        features |= prepared.features.keys() if (prepared := trivial(op, operators)) else set()
    for limit in limits:
        with faults:
            limit.check_names(operators, features)
    for entry in entries:
        if set(entry.ops) <= {*operators, *graphs}:  # else of one that this run has not loaded
            for word, meant in _slips(entry, {*features, PATTERN}, operators):
                message = f"`where` has the unknown {word}; did you mean {meant!r}?"
                faults.add(UsageError(f"{entry.source}: {message}"))
    faults.check()


def _slips(entry: Entry, features: set[str], operators: Operators) -> Iterator[tuple[str, str]]:
    for key, values in entry.where.items():
        if meant := misspelt(key, features, NEAR):
            yield f"key {key!r}", meant
        if key == PATTERN:
            for name in dict.fromkeys(n for each in values for n in str(each).lower().split("+")):
                if meant := misspelt(name, operators):
                    yield f"operator {name!r} in its pattern", meant
        # Any operator's words, since an entry may be about a call that is invalid for its own.
        params = [op.params[key] for op in operators.values() if key in op.params]
        if not all(param.spellings for param in params):
            continue
        words = {word.lower(): word for param in params for word in param.spellings}
        for value in dict.fromkeys(each.lower() for each in values if isinstance(each, str)):
            if meant := misspelt(value, words, NEAR):
                yield f"{key} {value!r}", words[meant]
