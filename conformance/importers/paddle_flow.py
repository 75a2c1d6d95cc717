"""Which shapes and values of a Paddle graph follow from the shapes of its inputs alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from conformance.importers.paddle_pure import RANDOM
from conformance.importers.paddle_types import is_shape, static

Stored = dict[str, Any]  # a node or a tensor, as children/paddle_reader.py describes it

FEEDS = ("data", "feed")
CONSTANTS = ("full", "full_int_array", "fill_constant", "assign_value", "assign_value_")
_READS_ONLY_SHAPES = re.compile(r"shape(64)?|numel|size|.*_like")
_SHAPED_BY_DATA = re.compile(
    r".*nms.*|nonzero|where_index|masked_select|unique.*|.*_proposals.*|bincount|arange|range"
    r"|linspace|sequence_mask|while|repeat_interleave_.*|eye"
)
_BRANCHES = ("if", "conditional_block", "select_input")
_SHAPING_SLOT = re.compile(
    r"(?i).*(shape|size|starts|ends|strides|times|paddings|sections|axes|axis|scale_tensor).*|k"
    r"|num_classes|depth_tensor|RepeatsTensor"
)


def tensors(slot: Any) -> list[Stored]:
    return slot if isinstance(slot, list) else [slot]


def is_constant(node: Stored) -> bool:
    """`assign_value_` writes over its input, and `fill_constant` may read its shape from one."""
    return node["kind"] in CONSTANTS and (node["kind"] == "assign_value_" or not node["inputs"])


def is_node(value: Any) -> bool:
    """Whether it has all that is read of a node. A `.pdmodel` is described as it is, unchecked."""
    match value:
        case {
            "kind": str(kind),
            "name": str(),
            "nested": bool(),
            "attributes": dict(),
            "inputs": dict(inputs),
            "outputs": list(outputs),
        }:
            described = [*outputs, *(each for slot in inputs.values() for each in tensors(slot))]
            lists = value.get("lists", [])
            return (
                all(map(_is_tensor, described))
                and isinstance(lists, list)
                and all(isinstance(each, int | str) for each in lists)
                and (bool(outputs) or kind not in (*FEEDS, *CONSTANTS))
            )
    return False


def _is_tensor(value: Any) -> bool:
    match value:
        case {"id": int() | str(), "shape": shape, "dtype": str()}:
            return is_shape(shape)
    return False


def units(nodes: Sequence[Stored]) -> Iterator[tuple[int, Sequence[Stored]]]:
    """Each node of the main block with its place, and then the nodes within it."""
    starts = [index for index, node in enumerate(nodes) if not node["nested"]]
    for start, end in pairwise([*starts, len(nodes)]):
        yield start, nodes[start:end]


class Flow:
    def __init__(self, nodes: Sequence[Stored]) -> None:
        self.from_data: set[str] = set()  # tensors whose values depend on the inputs' values
        self.shaped_by_data: set[str] = set()  # and those whose shapes may
        for _, unit in units(nodes):
            self._follow(unit)

    def _follow(self, unit: Sequence[Stored]) -> None:
        kind, read = unit[0]["kind"], read_by(unit)
        shaping = {
            each["id"]
            for node in unit
            for name, slot in node["inputs"].items()
            if _sets_shape(node["kind"], name)
            for each in tensors(slot)
        }
        # What is made within a branch or a loop is not followed.
        inner = {
            each["id"]
            for node in unit[1:]
            if node["kind"] not in CONSTANTS
            for each in node["outputs"]
        }
        unshaped = bool(read & self.shaped_by_data or shaping & (self.from_data | inner))
        by_value = read & self.from_data and not _READS_ONLY_SHAPES.fullmatch(kind)
        for output in (each for member in unit for each in member["outputs"]):
            if unshaped and static(output["shape"]) is None:
                self.shaped_by_data.add(output["id"])
            if unshaped or by_value or kind.removesuffix("_") in (*FEEDS, *RANDOM):
                self.from_data.add(output["id"])


def _sets_shape(kind: str, slot: str) -> bool:
    if kind in _BRANCHES:
        return slot not in ("Input", "X")  # the condition
    scales = slot == "Scale" and "interp" in kind
    return bool(scales or _SHAPED_BY_DATA.fullmatch(kind) or _SHAPING_SLOT.fullmatch(slot))


def needless(nodes: Sequence[Stored], wanted: set[str]) -> list[int]:
    """The nodes of the main block that the tensors in `wanted` do not depend on."""
    wanted, found = set(wanted), []
    for index, unit in reversed(list(units(nodes))):
        written = {each["id"] for node in unit for each in node["outputs"]}
        if written & wanted or (unit[0]["kind"].endswith("_") and read_by(unit[:1]) & wanted):
            wanted |= read_by(unit) | {name for node in unit for name in node.get("lists", ())}
        else:
            found.append(index)
    return found[::-1]


def read_by(unit: Sequence[Stored]) -> set[str]:
    return {
        each["id"] for node in unit for slot in node["inputs"].values() for each in tensors(slot)
    }
