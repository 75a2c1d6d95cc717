"""What the second and third sets of blind mutants share."""

from types import SimpleNamespace

import numpy as np


def altered(c, **values):
    """A copy of the call, with these values."""
    return SimpleNamespace(**vars(c) | values)


def numbered(x):
    return np.arange(x.size).reshape(x.shape)


def leftover(length, block):
    """Which places follow the last whole block. A length below one block has none."""
    return (np.arange(length) >= length // block * block) & (length > block)


def cleared(x, mask):
    return np.where(mask, np.zeros((), x.dtype), x)


def rounded_to(x, dtype):
    return np.asarray(x).astype(dtype).astype(x.dtype)
