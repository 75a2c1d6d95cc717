"""The forward map and its adjoint, for a valid request."""

import itertools
from dataclasses import replace

import numpy as np

from conformance.arrays import Array, is_float
from conformance.ops import storage
from conformance.ops.allowed import Allowed, AnyOf, Exact, Interval
from conformance.ops.operator import Call, require
from conformance.ops.resize import emulations, integers, overrun, windows
from conformance.ops.resize.bounds import Tables, apply, resample, touched
from conformance.ops.resize.coordinates import nearest_indices
from conformance.ops.resize.plan import Causes, Plan, Resize, plan
from conformance.ops.resize.taps import adjoint_taps, taps, transposed


def forward(resize: Resize, call: Call) -> Allowed:
    if storage.NARROWED not in call.causes:
        return _forward(resize, call)
    return storage.in_its_width(
        lambda narrow: _forward(replace(resize, dtype=narrow.data.dtype), narrow), call
    )


def _forward(resize: Resize, call: Call) -> Allowed:
    planned, x = plan(resize, call.causes), storage.as_read(call.data, call)
    if x.size == 0 or 0 in planned.out_shape:
        return Exact(np.empty(planned.out_shape, x.dtype))
    if "runs-past-the-end" in call.causes:
        return _overrunning(x, planned, resize, call.causes)
    if "area-even-steps" in call.causes:
        real = windows.even_steps(x, planned)
        return real if is_float(x.dtype) else integers.rounded(real, call.causes)
    if all(axis.family == "nearest" for axis in planned.axes.values()):
        return _copies(x, planned)
    tables = {place: taps(axis) for place, axis in planned.axes.items()}
    real = resample(x, tables, _lerps(resize))
    if "area-index-overflows" in call.causes:
        return overrun.or_anything(real, windows.astray(planned))
    if "sum-saturates" in call.causes:
        count, limits = x.size // real.exact.size, np.iinfo(x.dtype)
        real = replace(real, exact=np.clip(real.exact, limits.min / count, limits.max / count))
    if "nan-crosses-planes" in call.causes:
        spread = resample(emulations.with_nan_of_next_planes(x, tables), tables, _lerps(resize))
        return AnyOf((spread, real))
    if "float32-reciprocal" in call.causes:
        return _around(emulations.float32_reciprocals(real.exact, tables), real)
    if "half-accumulation" in call.causes:
        variant, averages = call.causes["half-accumulation"], resize.family == "area"
        return _around(emulations.half_sums(x, tables, variant, divide_last=averages), real)
    if "integer-passes" in call.causes:
        low, high = emulations.integer_passes(x, tables, call.causes["integer-passes"])
        return integers.between(low, high, real.exact, real)
    return real if is_float(x.dtype) else integers.rounded(real, call.causes)


def gradient(resize: Resize, call: Call, dout: Array) -> Allowed:
    planned, dout = plan(resize, call.causes), storage.as_read(dout, call)
    require(dout.shape == planned.out_shape, "size-length")
    if dout.size == 0:
        return Exact(np.empty(resize.shape, dout.dtype))
    if "runs-past-the-end" in call.causes:
        flat = transposed(overrun.flat_taps(resize.shape, planned, call.causes)[0], call.data.size)
        return overrun.unflattened(
            _sums(dout.ravel(), {0: flat}, resize, call.causes), resize.shape
        )
    if "gradient-overwrites" in call.causes:
        return _last_written(dout, planned)
    if "float32-reciprocal" in call.causes:
        dout = emulations.float32_reciprocals(dout, {k: taps(a) for k, a in planned.axes.items()})
    tables = {place: adjoint_taps(axis) for place, axis in planned.axes.items()}
    return _sums(dout, tables, resize, call.causes)


def _sums(dout: Array, tables: Tables, resize: Resize, causes: Causes) -> Interval:
    if resize.family == "nearest":
        allowed = _sums_with_ties(dout, tables)
    else:
        allowed = resample(dout, tables, _lerps(resize))
    if "half-truncation" in causes:
        return _around(emulations.truncated_sums(dout, tables), allowed)
    if "half-accumulation" in causes:
        return _around(emulations.half_sums(dout, tables, causes["half-accumulation"]), allowed)
    return allowed


def _overrunning(x: Array, planned: Plan, resize: Resize, causes: Causes) -> Allowed:
    table, outside = overrun.flat_taps(x.shape, planned, causes)
    if resize.family == "nearest":
        out = np.zeros(planned.out_shape, x.dtype)
        out.flat[table.target] = x.flat[table.source]
        return overrun.or_anything(Exact(out), outside)
    real = overrun.unflattened(resample(x.ravel(), {0: table}, lerps=True), planned.out_shape)
    return overrun.or_anything(
        real if is_float(x.dtype) else integers.rounded(real, causes), outside
    )


def _lerps(resize: Resize) -> bool:
    return resize.family == "linear" and not resize.antialias


def _copies(x: Array, planned: Plan) -> Allowed:
    """One copy for each way to settle the ties of each axis."""
    choices = []
    for place, axis in planned.axes.items():
        chosen, other = nearest_indices(axis)
        choices.append([(place, chosen)] + [(place, other)] * bool((chosen != other).any()))
    options = []
    for choice in itertools.product(*choices):
        out = x
        for place, indices in choice:
            out = out.take(indices, place)
        options.append(Exact(out))
    return AnyOf(tuple(options))


def _sums_with_ties(dout: Array, tables: Tables) -> Interval:
    """The gradient of nearest: a tied term may go to either neighbour."""
    settled = {place: replace(each, moves=each.moves * 0) for place, each in tables.items()}
    sums = resample(dout, settled, lerps=False)
    if all(each.sure.all() for each in tables.values()):
        return sums
    terms = np.nan_to_num(dout.astype(sums.exact.dtype), posinf=0, neginf=0)
    gains, losses = np.maximum(terms, 0), np.maximum(-terms, 0)
    # The rounding of the largest sum that the ties can make.
    widest = {place: replace(each, weight=each.weight * 0 + 1) for place, each in settled.items()}
    most = resample(dout, widest, lerps=False)

    def room(added: Array, dropped: Array) -> Array:
        now = apply(added - dropped, tables, lambda taps: taps.weight)
        return touched(added, tables) - apply(dropped, tables, lambda taps: taps.sure) - now

    below, above = most.radius + room(losses, gains), most.radius + room(gains, losses)
    return replace(sums, radius=below, above=above, kinds=most.kinds)


def _last_written(dout: Array, planned: Plan) -> Allowed:
    for place, axis in planned.axes.items():
        dx = np.zeros((axis.n, *dout.swapaxes(0, place).shape[1:]), dout.dtype)
        dx[nearest_indices(axis)[0]] = dout.swapaxes(0, place)
        dout = dx.swapaxes(0, place)
    return storage.as_gradient(Exact(dout))


def _around(emulated: Array, usual: Interval) -> Interval:
    """The usual interval, no wider, moved onto an emulated result."""
    return Interval(emulated, usual.radius, usual.dtype, usual.above, usual.kinds)
