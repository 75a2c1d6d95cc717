"""Ways to spoil an array that mutants of several operators share."""

import numpy as np


def as_if_contiguous(view):
    """What a kernel reads that takes the data pointer and ignores the strides."""
    memory = view if view.base is None else view.base
    return np.ravel(memory, "K")[: view.size].reshape(view.shape)


def flushed(x):
    """Subnormals as zeros."""
    if x.dtype not in (np.float32, np.float64):
        return x
    return np.where(np.abs(x) < np.finfo(x.dtype).tiny, np.copysign(0, x), x)


def one_nan(x):
    """Every NaN as the default one, without its sign and payload."""
    return np.where(np.isnan(x), np.nan, x) if x.dtype.kind == "f" else x
