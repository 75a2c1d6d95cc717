"""Which cases a topic is about, in a few words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from conformance.report.view import Row, Topic
from conformance.values import Result

MOST_VALUES, MOST_OPS = 2, 3
SHARES = (1 / 2, 1 / 4)  # the most cases that each term may leave, of those before it

Words = tuple[tuple[str, str], ...]  # the features of a case whose values are words


class Scopes:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = rows

    @cached_property
    def _kinds(self) -> dict[str, Counter[Words]]:
        return _kinds(row.result for row in self._rows)

    def of(self, topic: Topic) -> str:
        """The main operator, with features that set the topic's cases apart; then the others."""
        own = _kinds(each.result for each in topic.points)
        main, *others = sorted(own, key=lambda op: (-own[op].total(), op))
        if len(others) >= MOST_OPS:
            others[MOST_OPS - 2 :] = [f"{len(others) - MOST_OPS + 2} more operators"]
        return ", ".join([" ".join([main, *self._terms(own[main], main)]), *others])

    def _terms(self, kinds: Iterable[Words], op: str) -> Iterator[str]:
        own, options = list(map(dict, kinds)), {}
        for key in (key for key in own[0] if all(key in each for each in own)):
            if len(values := sorted({each[key] for each in own})) <= MOST_VALUES:
                options[f"{key}={'|'.join(values)}"] = {(key, value) for value in values}
        left = self._kinds.get(op, Counter())
        # Parameters come first among the features, and say the most. Then take the narrowest.
        for share in SHARES:
            having = {
                term: Counter(
                    {words: n for words, n in left.items() if not pairs.isdisjoint(words)}
                )
                for term, pairs in options.items()
            }
            fitting = [term for term in options if having[term].total() <= share * left.total()]
            if not fitting:
                return
            narrowest = min(fitting, key=lambda term: having[term].total())
            term = fitting[0] if share == SHARES[0] else narrowest
            left = having[term]
            del options[term]
            yield term


def _kinds(results: Iterable[Result]) -> dict[str, Counter[Words]]:
    found: dict[str, Counter[Words]] = defaultdict(Counter)
    for each in results:
        found[each.op][tuple(pair for pair in each.features.items() if type(pair[1]) is str)] += 1
    return found
