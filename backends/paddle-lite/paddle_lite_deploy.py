"""A model file in Paddle-Lite. This needs only that, and NumPy 1."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from paddlelite import lite

SETTINGS = {"threads": 1}


def predictor_for(path: str | Path, without: Sequence[str] = ()) -> Any:
    model, weights = Path(path), Path(path).with_suffix(".pdiparams")
    if model.suffix in (".onnx", ".json"):
        raise NotImplementedError(f"reads no {model.suffix} models, only .pdmodel")
    config = lite.CxxConfig()
    config.set_threads(SETTINGS["threads"])
    if weights.exists() and weights.stat().st_size:
        config.set_model_file(str(model))
        config.set_param_file(str(weights))
    else:
        program = model.read_bytes()
        config.set_model_buffer(program, len(program), b"", 0)
    targets = (lite.TargetType.X86, lite.TargetType.Host)
    config.set_valid_places([lite.Place(target, lite.PrecisionType.FP32) for target in targets])
    for name in without:
        config.add_discarded_pass(name)
    return lite.create_paddle_predictor(config)


def _once(call: Callable[[], Any]) -> Any:
    return call()


def run(predictor: Any, feeds: dict[str, Any], timed: Callable[..., Any] = _once) -> list[Any]:
    """Where it drops an operator that does nothing, it names the input after the output."""
    for place, name in enumerate(predictor.get_input_names()):
        array = feeds[name] if name in feeds else list(feeds.values())[place]
        predictor.get_input(place).from_numpy(np.asarray(array, order="C"))
    timed(predictor.run)
    places = range(len(predictor.get_output_names()))
    return [np.array(predictor.get_output(place).numpy()) for place in places]


def deploy_model(path: str, without: Sequence[str] = ()) -> Callable[[dict[str, Any]], list[Any]]:
    return partial(run, predictor_for(path, without))
