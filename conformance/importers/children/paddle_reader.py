"""Describes a saved Paddle model, and measures what the model leaves to run time.

Run as `python paddle_reader.py MODEL SECONDS`. It answers in lines of JSON: first the graph, and
then what standard input asks: the shapes and values that some nodes are given, or a run of another
model in the same format. It needs only Paddle.
"""

from __future__ import annotations

import json
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import paddle

Json = Any
_LISTS = re.compile(r"SizeTensor|.*TensorList|(expand_shapes|(expand|repeat)_times)_tensor")


def _described(value: Any, name: str) -> Json:
    with suppress(Exception):  # a list of tensors, a scope or a stack; each raises its own error
        if not value.is_dense_tensor_array_type():
            return {"id": name, "shape": list(value.shape), "dtype": str(value.dtype)}
    return {"id": name, "shape": [-1], "dtype": "unknown"}


def _plain(attributes: dict[str, Any]) -> Json:
    def is_plain(value: Any) -> bool:
        items = value if isinstance(value, list) else [value]
        return all(type(item) in (bool, int, float, str) for item in items)

    return {name: each if is_plain(each) else str(each) for name, each in attributes.items()}


class Program:
    """A `.json` model."""

    def __init__(self, path: str) -> None:
        self.program = paddle.static.Program()
        paddle.base.core.deserialize_pir_program(path, self.program)
        self.ops = list(self._walk(self.program.global_block(), False))
        self.nodes = list(self._nodes())

    def _walk(self, block: Any, nested: bool) -> Iterator[tuple[Any, bool]]:
        for op in block.ops:
            yield op, nested
            for inner in op.blocks():
                yield from self._walk(inner, True)

    @staticmethod
    def _slots(op: Any) -> dict[str, Any]:
        values = op.operands_source()
        try:
            names = op.get_input_names()
        except Exception:  # only operators of Paddle's own dialect have names for them
            names = []
        found = {}
        for k, value in enumerate(values):
            if value.initialized():
                source = value.get_defining_op()
                listed = source and source.name() == "builtin.combine"
                found[names[k] if k < len(names) else str(k)] = (
                    source.operands_source() if listed else value
                )
        return found

    def _nodes(self) -> Iterator[Json]:
        # A value of the main block is named by its place, by which it is found in the file too.
        outer = enumerate(op for op, nested in self.ops if not nested)
        places = {v.id: f"{place}.{k}" for place, op in outer for k, v in enumerate(op.results())}

        def named(value: Any) -> Any:
            return places.get(value.id, value.id)

        for op, nested in self.ops:
            attributes = op.attrs()
            yield {
                "kind": op.name().replace("pd_op.", ""),
                "name": attributes.get("struct_name", "").strip("/").replace("/", "."),
                "nested": nested,
                "attributes": _plain(attributes),
                "inputs": {
                    slot: _each(value, lambda each: _described(each, named(each)))
                    for slot, value in self._slots(op).items()
                },
                # The operands as stored, where `inputs` has the members of a list.
                "lists": [named(each) for each in op.operands_source() if each.initialized()],
                "outputs": [
                    {**_described(each, named(each)), "slot": str(k or "out")}
                    for k, each in enumerate(op.results())
                ],
            }

    def load_weights(self, path: str, executor: Any) -> None:
        from paddle.static import pir_io

        if any(op.name() == "builtin.parameter" for op, _ in self.ops):
            folder, name = os.path.split(_existing(path))
            pir_io.load_vars_pir(executor, folder, main_program=self.program, filename=name)

    def probe(self, index: int, slot: str, function: Any) -> Any:
        op = self.ops[index][0]
        with paddle.static.program_guard(self.program):
            paddle.pir.set_insertion_point(op)
            return _each(self._slots(op)[slot], function)

    def remove(self, indices: list[int]) -> None:
        for index in reversed(indices):
            self.program.global_block().remove_op(self.ops[index][0])


class LegacyProgram:
    """A `.pdmodel`. It is read as it is stored, so that operators that Paddle has lost are too."""

    def __init__(self, path: str) -> None:
        from paddle.base.proto import framework_pb2

        with open(path, "rb") as file:
            self.stored = framework_pb2.ProgramDesc.FromString(file.read())
        if not self.stored.blocks:
            raise ValueError("the file holds no program")
        self._unseen = dict(enumerate(self.stored.blocks))
        self.ops = list(self._walk(0, False))
        while self._unseen:  # however Paddle may reach a block, its operators are told
            self.ops += self._walk(min(self._unseen), True)
        self.types = {number: name for name, number in framework_pb2.VarType.Type.items()}
        self.variables = {each.name: each for block in self.stored.blocks for each in block.vars}
        self.nodes = list(self._nodes())

    def _walk(self, block: int, nested: bool) -> Iterator[tuple[Any, bool]]:
        for op in self._unseen.pop(block).ops:
            yield op, nested
            for attribute in op.attrs:
                if attribute.block_idx in self._unseen:
                    yield from self._walk(attribute.block_idx, True)

    def _variable(self, name: str) -> Json:
        stored = self.variables[name].type.ListFields()[1:] if name in self.variables else []
        tensor = getattr(stored[0][1], "tensor", None) if stored else None
        if tensor is None or "array" in stored[0][0].name:
            return {"id": name, "shape": [-1], "dtype": "unknown"}
        return {"id": name, "shape": list(tensor.dims), "dtype": self.types[tensor.data_type]}

    def _nodes(self) -> Iterator[Json]:
        for op, nested in self.ops:
            attributes, inputs = {}, {}
            for slot in op.inputs:
                if named := [self._variable(name) for name in slot.arguments]:
                    many = len(named) > 1 or _LISTS.fullmatch(slot.parameter)
                    many = many or (slot.parameter == "ShapeTensor" and op.type == "reshape2")
                    inputs[slot.parameter] = named if many else named[0]
            for attribute in op.attrs:
                field, value = (attribute.ListFields()[2:] or [(None, [])])[0]
                if field and field.name == "var_name":
                    inputs[attribute.name] = self._variable(value)
                elif field and field.name == "vars_name":
                    inputs[attribute.name] = list(map(self._variable, value))
                else:
                    listed = hasattr(value, "append")
                    attributes[attribute.name] = list(map(_bare, value)) if listed else _bare(value)
            outputs = [
                {**self._variable(name), "slot": slot.parameter}
                for slot in op.outputs
                for name in slot.arguments
            ]
            yield {
                "kind": op.type,
                "name": _site(attributes.pop("op_callstack", [])),
                "nested": nested,
                "attributes": _plain(attributes),
                "inputs": inputs,
                "outputs": outputs,
            }

    def load_weights(self, path: str, executor: Any) -> None:
        self.program = paddle.static.deserialize_program(self.stored.SerializeToString())
        self.live = list(self.program.global_block().ops)
        if any(map(paddle.static.io.is_persistable, self.program.list_vars())):
            with open(_existing(path), "rb") as file:
                paddle.static.deserialize_persistables(self.program, file.read(), executor)

    def _live(self, index: int) -> Any:
        return self.live[sum(not nested for _, nested in self.ops[:index])]

    def probe(self, index: int, slot: str, function: Any) -> Any:
        """Names may be written again later, so the probe must stand just before the node."""
        block, op = self.program.global_block(), self._live(index)

        def probed(described: Json) -> Any:
            source = block.var(described["id"])
            kind = "shape" if function is paddle.shape else "assign"
            name = paddle.utils.unique_name.generate("conformance_probe")
            out = block.create_var(name=name, dtype="int32" if kind == "shape" else source.dtype)
            inputs = {"Input" if kind == "shape" else "X": source}
            block._insert_op(block.ops.index(op), type=kind, inputs=inputs, outputs={"Out": out})
            return out

        return _each(self.nodes[index]["inputs"][slot], probed)

    def remove(self, indices: list[int]) -> None:
        block = self.program.global_block()
        for op in [self._live(index) for index in indices]:
            block._remove_op(block.ops.index(op))


def _bare(value: Any) -> Any:
    """A `Scalar` is a message of a type and a number."""
    return value.ListFields()[-1][1] if hasattr(value, "ListFields") else value


def _site(callstack: list[str]) -> str:
    """The last line outside Paddle that led to an operator, if the model was saved with it."""
    for line in reversed(callstack):
        parts = line.replace("\\", "/").split('"')
        if line.startswith('  File "') and len(parts) == 3 and "-packages/paddle/" not in parts[1]:
            return f"{os.path.basename(parts[1])}:{parts[2].split()[2].rstrip(',')}"
    return ""


def _each(value: Any, function: Any) -> Any:
    return [function(each) for each in value] if isinstance(value, list) else function(value)


def _existing(path: str) -> str:
    if not os.path.isfile(path):
        raise FileNotFoundError(f"its weights are not at {path}")
    return path


def measure(model: Any, path: str, request: Json) -> Json:
    executor = paddle.static.Executor(paddle.CPUPlace())
    model.load_weights(os.path.splitext(path)[0] + ".pdiparams", executor)
    probes = [
        model.probe(index, slot, paddle.shape if what == "shape" else paddle.assign)
        for index, slot, what in request["probes"]
    ]
    model.remove(request["remove"])
    # No shape that is asked for depends on the data, so any will do.
    feed = {name: np.ones(shape, dtype) for name, (shape, dtype) in request["feeds"].items()}
    flat = [each for probe in probes for each in (probe if isinstance(probe, list) else [probe])]
    results = iter(executor.run(model.program, feed=feed, fetch_list=flat))
    return [_each(probe, lambda _: next(results).tolist()) for probe in probes]


def run(request: Json) -> bool:
    """The outputs take the place of the inputs, in the file of arrays."""
    executor = paddle.static.Executor(paddle.CPUPlace())
    with np.load(request["arrays"], allow_pickle=False) as arrays:
        feed = {name: arrays[f"arr_{k}"] for k, name in enumerate(request["feeds"])}
    try:
        with paddle.static.scope_guard(paddle.static.Scope()):
            prefix = os.path.splitext(request["run"])[0]
            program, _, fetched = paddle.static.load_inference_model(prefix, executor)
            np.savez(request["arrays"], *executor.run(program, feed=feed, fetch_list=fetched))
    except Exception:  # an operator that it lacks, or inputs that it refuses
        return False
    return True


def serve(path: str, seconds: float, requests: Any, answers: Any) -> None:
    def answer(value: Json) -> None:
        print(json.dumps(value), file=answers, flush=True)

    paddle.disable_signal_handler()
    paddle.enable_static()
    try:
        legacy = path.lower().endswith(".pdmodel")
        model = LegacyProgram(path) if legacy else Program(path)
        answer({"result": model.nodes})
        for request in map(json.loads, requests):
            if "run" in request:  # each run has the whole time, and the wait for it has no limit
                signal.setitimer(signal.ITIMER_REAL, seconds)
            answer({"result": run(request) if "run" in request else measure(model, path, request)})
            signal.setitimer(signal.ITIMER_REAL, 0)
    except Exception as error:
        answer({"error": f"{type(error).__name__}: {error}"})


if __name__ == "__main__":
    # The kernel ends this process, so the limit holds within C++ and after the parent has gone.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_REAL, float(sys.argv[2]))
    private = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Paddle prints
    serve(sys.argv[1], float(sys.argv[2]), sys.stdin, private)
