"""What a maximum leaves to a kernel: the choice among ties."""

from dataclasses import dataclass, field

import numpy as np

from conformance.arrays import Array
from conformance.ops.allowed import Allowed, AnyOf, Index, Interval, wider
from conformance.values import Tolerance


@dataclass(frozen=True)
class Positions(AnyOf):
    """Indices, which no tolerance loosens."""

    def within(self, tolerance: Tolerance) -> Allowed:
        return self


@dataclass(frozen=True)
class Shared(Interval):
    """A gradient with ties. Each element has its range, and those of a group have a total."""

    groups: Array = field(kw_only=True)  # of each element; -1 where it shares with none
    totals: Interval = field(kw_only=True)  # by group

    def excess(self, actual: Array) -> Array:
        members, sums = self.groups >= 0, np.zeros(self.totals.exact.shape, wider(actual.dtype))
        with np.errstate(all="ignore"):
            np.add.at(sums, self.groups[members], actual[members].astype(sums.dtype))
        together = np.append(self.totals.excess(sums), 0)[self.groups]
        return np.asarray(np.maximum(super().excess(actual), together))

    def describe(self, index: Index) -> str:
        alone, group = super().describe(index), self.groups[index]
        if group < 0:
            return alone
        count, total = np.count_nonzero(self.groups == group), self.totals.exact[group]
        return f"{alone}, and {float(total):.9g} in all for the {count} that tie"

    def within(self, tolerance: Tolerance) -> Allowed:
        """A tolerance is about rounding, so the choice among ties stays."""
        return AnyOf((Interval(self.exact, 0.0, self.dtype).within(tolerance), self))
