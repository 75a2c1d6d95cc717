"""Paddle's operator level, reached without the Python front end."""

from typing import Any

import paddle
from paddle import _C_ops, _legacy_C_ops
from paddle_tensors import Array, argument, from_stored, run, storable, translated_errors


def interp_arguments(mode: str, rank: int, params: dict[str, Any]) -> list[Any]:
    scale = params["scale"] or []
    scales = scale if isinstance(scale, list) else [scale] * (rank - 2)
    names = ("OutSize", "SizeTensor", "Scale", "data_layout", "out_d", "out_h", "out_w")
    rest = [list(map(float, scales)), mode, params["align_corners"], params["align_mode"]]
    return [*(params[name] for name in names), *rest]


def interp(mode: str, x: Array, dout: Array | None, params: dict[str, Any]) -> Array:
    arguments = argument(interp_arguments(mode, x.ndim, params))
    return run(lambda tensor: getattr(_C_ops, f"{mode}_interp")(tensor, *arguments), [x], dout)


def reshape(op: str, x: Array, dout: Array | None, params: dict[str, Any]) -> Any:
    # The eager entry points take no ShapeTensor, and that of `reshape` no Shape either.
    if params["ShapeTensor"] is not None or (op == "reshape" and params["Shape"] is not None):
        if dout is not None:
            raise NotImplementedError("this call needs a program, where no gradient is taken")
        with translated_errors():
            return _reshape_in_program(op, x, params)
    kernel = getattr(_legacy_C_ops, op + "_" * params["inplace"])
    slots = [argument(params["Shape"])] * (op == "reshape2")

    def call(tensor: Any) -> Any:
        # Autograd does not let a leaf be changed in place.
        tensor = tensor.clone() if params["inplace"] and dout is not None else tensor
        return kernel(tensor, *slots, "shape", params["shape"])

    return run(call, [x], dout)


def _reshape_in_program(op: str, x: Array, params: dict[str, Any]) -> Array:
    """One operator in a legacy program. The executor does not return XShape."""
    place = paddle.framework._current_expected_place()
    feeds: dict[str, Array] = {}

    def fed(array: Array) -> Any:
        name = f"feed{len(feeds)}"
        feeds[name] = storable(array).copy()
        return paddle.static.data(name, array.shape, feeds[name].dtype)

    with paddle.pir_utils.OldIrGuard():
        paddle.enable_static()
        try:
            program = paddle.static.Program()
            with paddle.static.program_guard(program):
                block = program.global_block()
                inputs = {"X": paddle.assign(fed(x)) if params["inplace"] else fed(x)}
                if params["Shape"] is not None:
                    inputs["Shape"] = fed(params["Shape"])
                if params["ShapeTensor"] is not None:
                    inputs["ShapeTensor"] = [fed(each) for each in params["ShapeTensor"]]
                names = ("Out", "XShape") if op == "reshape2" else ("Out",)
                outputs = {name: block.create_var(dtype=inputs["X"].dtype) for name in names}
                if params["inplace"]:
                    outputs["Out"] = inputs["X"]
                block.append_op(
                    type=op, inputs=inputs, outputs=outputs, attrs={"shape": params["shape"]}
                )
            executor = paddle.static.Executor(place)
            return from_stored(executor.run(program, feeds, [outputs["Out"]])[0])
        finally:
            paddle.disable_static()
