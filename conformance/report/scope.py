"""Which cases a topic is about, in a few words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from conformance.report.view import Row, Topic

MOST_VALUES, MOST_OPS = 2, 3
SHARES = (1 / 2, 1 / 4)  # the most cases that each term may leave, of those before it


class Scopes:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._all: dict[str, set[str]] = {}
        self._having: dict[tuple[str, str, str], set[str]] = {}
        for case, result in {row.result.case: row.result for row in rows}.items():
            self._all.setdefault(result.op, set()).add(case)
            for key, value in result.features.items():
                if type(value) is str:
                    self._having.setdefault((result.op, key, value), set()).add(case)

    def of(self, topic: Topic) -> str:
        """The main operator, with features that set the topic's cases apart; then the others."""
        counts = Counter(each.result.op for each in topic.points)
        main, *others = sorted(counts, key=lambda op: (-counts[op], op))
        if len(others) >= MOST_OPS:
            others[MOST_OPS - 2 :] = [f"{len(others) - MOST_OPS + 2} more operators"]
        return ", ".join([" ".join([main, *self._terms(topic, main)]), *others])

    def _terms(self, topic: Topic, op: str) -> Iterator[str]:
        own = [each.result.features for each in topic.points if each.result.op == op]
        options = {}
        for key in own[0]:
            if all(type(features.get(key)) is str for features in own):
                values = sorted({features[key] for features in own})
                if len(values) <= MOST_VALUES:
                    sets = (self._having.get((op, key, value), ()) for value in values)
                    options[f"{key}={'|'.join(values)}"] = set[str]().union(*sets)
        left = self._all.get(op, set())
        # Parameters come first among the features, and say the most. Then take the narrowest.
        for share in SHARES:
            fitting = [term for term in options if len(options[term] & left) <= share * len(left)]
            if not fitting:
                return
            narrowest = min(fitting, key=lambda term: len(options[term] & left))
            term = fitting[0] if share == SHARES[0] else narrowest
            left = left & options.pop(term)
            yield term
