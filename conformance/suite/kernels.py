"""What the words of `--kernel` stand for: kernels by name, and those of source files."""

import os
from collections.abc import Sequence, Set
from pathlib import Path

from conformance.errors import UsageError, suggest
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.suite import kernel_sources
from conformance.suite.dispatch import Table, shipped_tables
from conformance.suite.kernel_sources import COMPILED, HEADERS, Tree, Unplaced
from conformance.values import Case

MOST_NAMED = 8


class Kernels:
    """A word that no case could answer for is an error, even beside others."""

    def __init__(self, words: Sequence[str]) -> None:
        self._tables = shipped_tables()
        self._wanted: list[tuple[Table, set[str]]] = [(each, set()) for each in self._tables]
        self._trees: dict[Path, Tree] = {}
        self.everything = False
        self.notes: list[str] = []
        for word in dict.fromkeys(words):
            if "." in word or os.sep in word or self._is_only_a_path(word):
                self._add_file(word)
            else:
                self._add_name(word)

    def may_serve(self, op: Operator) -> bool:
        return self.everything or any(table.may_serve(own, op) for table, own in self._asked)

    def may_reach(self, case: Case, operators: Operators) -> bool:
        reaches = (table.may_reach(own, case, operators) for table, own in self._asked)
        return self.everything or any(reaches)

    def is_in_doubt(self, case: Case, operators: Operators) -> bool:
        """Whether it is selected only because nothing is known of it."""
        return not (self.everything or any(t.knows(case, operators) for t, _ in self._asked))

    @property
    def _asked(self) -> list[tuple[Table, set[str]]]:
        return [each for each in self._wanted if each[1]]

    def _is_only_a_path(self, word: str) -> bool:
        return os.path.exists(word) and not any(word in each.registered for each in self._tables)

    def _add_name(self, word: str) -> None:
        if not any(word in table.registered for table in self._tables):
            names = [name for table in self._tables for name in sorted(table.registered)]
            near = suggest(word, names)
            fix = near if near.startswith("did") else "give its registered name, or its source file"
            runtimes = " or ".join(table.runtime for table in self._tables)
            raise UsageError(f"--kernel {word}: {runtimes} has no kernel of this name; {fix}")
        if not any(word in table.reached for table in self._tables):
            raise UsageError(
                f"--kernel {word}: no case reaches this kernel, so nothing would be judged. "
                "If other kernels call it directly, give its source file"
            )
        for table, wanted in self._wanted:
            wanted |= {word} & table.reached.keys()

    def _add_file(self, word: str) -> None:
        why = ""
        for table, wanted in self._wanted:
            try:
                kernels = self._placed(word, table)
            except Unplaced as unplaced:
                why = str(unplaced)
                continue
            if not (reached := kernels & table.reached.keys()):
                raise UsageError(
                    f"--kernel {word}: no case reaches its kernels ({_named(kernels)}), "
                    "so nothing would be judged"
                )
            wanted |= reached
            idle = f"; no case reaches {_named(kernels - reached)}" * bool(kernels - reached)
            self.notes.append(f"--kernel {word}: selects {_named(reached)}{idle}")
            return
        self.everything = True
        self.notes.append(f"--kernel {word}: cannot be placed, so every case is selected: {why}")

    def _placed(self, word: str, table: Table) -> set[str]:
        path, layout = Path(os.path.abspath(word)), table.sources
        if not os.path.isfile(path):
            raise Unplaced("there is no such file")
        if path.suffix not in HEADERS + COMPILED:
            raise Unplaced("it is no C++ source")
        kernels = kernel_sources.read_source(path, layout).kernels
        if new := kernels - table.registered:
            raise Unplaced(f"it registers {_named(new)}, which {table.runtime} does not have")
        if (root := kernel_sources.root_of(path, layout)) is None:
            if path.suffix in HEADERS or not kernels:
                what = "is a header" if path.suffix in HEADERS else "registers no kernel"
                raise Unplaced(f"it {what}, and does not lie in {layout['tree']}")
            return kernels
        if root not in self._trees:
            self._trees[root] = Tree(root, layout)
        kernels |= self._trees[root].kernels(os.path.relpath(path, root)) & table.registered
        if not kernels:
            raise Unplaced(
                f"neither it nor a file that uses it registers a kernel of {table.runtime}"
            )
        return kernels


def _named(kernels: Set[str]) -> str:
    more = f" and {len(kernels) - MOST_NAMED} more" * (len(kernels) > MOST_NAMED)
    return ", ".join(sorted(kernels)[:MOST_NAMED]) + more
