"""A call as a program of its own: built, kept for the next like it, and saved as a model."""

import contextlib
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import paddle
import paddle_legacy
from paddle_calls import Job
from paddle_device import timed
from paddle_kernels import RESHAPES
from paddle_tensors import Array, Missing, converted, returned, storable
from rows import listed

KEPT = 4
_NO_TYPE = re.compile(r"The data type of '[^']+' in \S+ must be .*, but received (\w+)")
Made = TypeVar("Made")


@dataclass(frozen=True)
class Graph:
    program: Any
    inputs: list[Any]  # named and ordered as `feeds` has them
    outputs: list[Any]
    declared_shape: list[int]  # of the first output of the call
    legacy: bool


def feeds(job: Job) -> dict[str, Array]:
    """The inputs, the tensor arguments that are no constants, and any upstream gradient."""
    arguments: list[Array] = []
    converted(job.params, arguments.append)
    arrays = [*job.arrays, *(array for array in arguments if array.flags.writeable)]
    arrays += job.douts
    return {f"input{place}": storable(array).copy() for place, array in enumerate(arrays)}


def with_arguments(job: Job, tensors: list[Any]) -> Any:
    """Make the call on tensors that stand for `feeds`."""
    rest = iter(tensors[len(job.arrays) :])
    params = converted(job.params, lambda a: next(rest) if a.flags.writeable else paddle.assign(a))
    return job.apply(tensors[: len(job.arrays)], params)


@cache
def hold_plain_zero() -> None:
    """A process keeps one constant for 0.0 and -0.0: the first that any program has.

    That is 0.0, as in a real model, so that no result depends on the calls before it.
    """
    with static_mode(legacy=False), paddle.static.program_guard(paddle.static.Program()):
        paddle.full([1], 0.0)


def reused(make: Callable[[Job], Made]) -> Callable[[Job], Made]:
    """Keep what was made for the last few jobs. Those that differ only in their data share it.

    Only the first input counts as data. A predictor packs a weight once, and Paddle-Lite keeps the
    shape that its first run worked out from a fed size or a mask.
    """
    kept: dict[str, Made] = {}

    @wraps(make)
    def reusing(job: Job) -> Made:
        hold_plain_zero()
        params = converted(job.params, lambda a: (a.dtype.str, a.tolist(), a.flags.writeable))
        types = [(array.dtype.str, array.shape) for array in feeds(job).values()]
        others = [hash(each.tobytes()) for each in job.arrays[1:]]
        key = repr((job.op, job.form, len(job.douts), job.wanted, types, params, others))
        kept[key] = kept.pop(key) if key in kept else make(job)
        if len(kept) > KEPT:
            del kept[next(iter(kept))]
        return kept[key]

    return reusing


@contextlib.contextmanager
def static_mode(legacy: bool) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        if paddle.in_dynamic_mode():
            paddle.enable_static()
            stack.callback(paddle.disable_static)
        if legacy and paddle.base.framework.in_pir_mode():
            stack.enter_context(paddle.pir_utils.OldIrGuard())
            stack.enter_context(paddle_legacy.appending())
        yield


def _require_gradients(found: list[Any]) -> None:
    if any(each is None for each in found):
        raise RuntimeError("the program gives None for a gradient")


def is_legacy(wanted: bool, *ops: str) -> bool:
    return wanted or any(op in RESHAPES for op in ops) or paddle.__version__.startswith("2.")


def build(job: Job, legacy: bool = False) -> Graph:
    legacy = is_legacy(legacy, job.op)
    with static_mode(legacy):
        program = paddle.static.Program()
        with paddle.static.program_guard(program, paddle.static.Program()):
            inputs = [paddle.static.data(name, a.shape, a.dtype) for name, a in feeds(job).items()]
            wanted = [inputs[place] for place in job.wanted]
            for each in wanted:
                each.stop_gradient = not job.douts
            outputs = listed(with_arguments(job, inputs))
            declared_shape = list(outputs[0].shape)
            if count := len(job.douts):
                outputs = paddle.static.gradients(outputs[:count], wanted, inputs[-count:])
                _require_gradients(outputs)
    return Graph(program, inputs, outputs, declared_shape, legacy)


def execute(graph: Graph, executor: Any, job: Job) -> Any:
    with static_mode(graph.legacy):
        fed, scope = feeds(job), paddle.static.Scope()
        fetched = timed(lambda: executor.run(graph.program, fed, graph.outputs, scope=scope))
        _require_gradients(fetched)
        return returned(map(np.asarray, fetched))


def _leads_to(value: Any, outputs: list[Any]) -> bool:
    reached, seen = [value], set()
    for each in reached:
        if any(map(each.is_same, outputs)):
            return True
        for op in each.all_used_ops():
            reached += [] if op.id() in seen else op.results()
            seen.add(op.id())
    return False


def save(graph: Graph, prefix: Path | None = None, **options: Any) -> Path:
    """Write the inference model, by default over the last one, and give its path."""
    prefix = prefix or Path(tempfile.gettempdir(), f"model-{os.getpid()}")
    prefix.with_suffix(".pdiparams").unlink(missing_ok=True)
    outputs = graph.outputs
    # Paddle saves no model with an input that it does not read.
    inputs = [each for each in graph.inputs if graph.legacy or _leads_to(each, outputs)]
    with static_mode(graph.legacy):
        executor = paddle.static.Executor(paddle.CPUPlace())
        paddle.static.save_inference_model(
            str(prefix), inputs, outputs, executor, program=graph.program, **options
        )
    return prefix.with_suffix(".pdmodel" if graph.legacy else ".json")


@contextlib.contextmanager
def legacy_types(dtype: str, for_others: bool = True) -> Iterator[None]:
    """Another runtime is not to blame for a type in which Paddle writes no program."""
    try:
        yield
    except TypeError as error:
        found = _NO_TYPE.match(str(error))
        if for_others and found and found[1].replace("uint16", "bfloat16") == dtype:
            raise Missing(f"Paddle writes no legacy program of this call in {dtype}") from error
        raise


def save_for_others(job: Job) -> Path:
    with legacy_types(job.dtype):
        graph = build(job, legacy=True)
    return save_restated(graph)


def save_restated(graph: Graph, prefix: Path | None = None) -> Path:
    """A legacy model, as runtimes other than Paddle read it."""
    for op in graph.program.global_block().ops:
        _restate_constant(op)
        _restate_axes(op)
    return save(replace(graph, inputs=_read_inputs(graph)), prefix, clip_extra=False)


def _read_inputs(graph: Graph) -> list[Any]:
    """Paddle saves no legacy model with an input that leads to no output."""
    read = {each.name for each in graph.outputs}
    for op in reversed(graph.program.global_block().ops):
        if read.intersection(op.output_arg_names):
            read.update(op.desc.input_arg_names(with_attr_var=True))
    return [each for each in graph.inputs if each.name in read]


def _restate_constant(op: Any) -> None:
    """Paddle 3 writes a constant in a type of attribute that they cannot parse."""
    if op.type == "assign_value" and op.has_attr("values"):
        dtype = paddle.base.data_feeder.convert_dtype(op.block.var(op.output("Out")[0]).dtype)
        name = "fp32" if dtype == "float32" else dtype
        write = op.desc._set_int64s_attr if dtype == "int64" else op._set_attr
        write(f"{name}_values", [each.value() for each in op.attr("values")])
        op._remove_attr("values")


def _restate_axes(op: Any) -> None:
    """They read the axes of `all` and `any` as 32-bit numbers, as those of other reductions are."""
    if op.type in ("reduce_all", "reduce_any") and isinstance(axes := op.attr("dim"), list):
        op.desc._set_int32s_attr("dim", axes or [0])  # beside reduce_all; an empty list has no type
