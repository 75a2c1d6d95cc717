"""The families that reports and the manual group the operators by."""

from collections.abc import Iterable

from conformance.ops.registry import operators_of
from conformance.values import GRAPH, MODEL

# The modules of each.
FAMILIES = {
    "activations": "activations rectifiers",
    "binary": "binary comparisons division masking powers",
    "convolutions": "convolution",
    "indexing": "indexing scattering",
    "losses": "cross_entropy losses",
    "moves": "diagonals makers moves pad ranges rearranging repeats reshape shuffling slices",
    "norms": "dropout norms softmax",
    "pooling": "pool unpool",
    "products": "attention einsum linear",
    "reductions": "extremes magnitudes reductions sorting",
    "resizing": "grid onnx_resize resize roi",
    "unary": "casts scaling steps unary",
}


def families(names: Iterable[str]) -> dict[str, list[str]]:
    """The operators of each family. Those of `names` that are not shipped form one more."""
    found = {
        family: sorted(op.name for module in modules.split() for op in operators_of(module))
        for family, modules in FAMILIES.items()
    }
    own = sorted(set(names).difference(*found.values()))
    return found | {"graphs": [GRAPH, MODEL]} | ({"your own": own} if own else {})
