"""A gradient may overflow where an honest grouping does, and nowhere else."""

import numpy as np
import pytest
from kernels import harness

from conformance.judge.compare import fits

ROW = {"values": [[0.5, -0.25, 1]]}
COLUMN = {"values": [[0.5], [-0.25], [1]]}
CALLS = [
    {"op": "layer_norm", "x": ROW, "normalized_shape": 3},
    {"op": "rms_norm", "input": ROW, "normalized_shape": 3},
    {"op": "group_norm", "x": ROW, "num_groups": 1},
    {"op": "batch_norm", "x": COLUMN, "running_mean": [1], "running_var": [1], "training": True},
    {"op": "var", "x": ROW},
    {"op": "erf", "x": ROW},
    {"op": "pow", "x": {"values": [0.25]}, "y": 2},
]


def gradients(draft):
    question = harness.drafted({**draft, "grad": True}).gradient
    return question.allowed()


@pytest.mark.parametrize("draft", CALLS, ids=lambda draft: draft["op"])
@pytest.mark.parametrize(("dout", "may_overflow"), [(3.2e38, True), (1e30, False)])
def test_only_a_dout_near_the_largest_number_may_give_nan(draft, dout, may_overflow):
    allowed = gradients(draft | {"dout": {"fill": dout}})
    values = {name: each.value for name, each in allowed.items()}
    assert fits(allowed, {k: np.full_like(v, np.nan) for k, v in values.items()}) == may_overflow
    assert not fits(allowed, {k: np.full_like(v, -dout) for k, v in values.items()})


def test_an_overflow_stays_in_its_row():
    dout = {"values": [[3e38, 1, 1], [1, 2, 3]]}
    allowed = gradients({"op": "layer_norm", "x": [2, 3], "normalized_shape": 3, "dout": dout})
    for row in (0, 1):
        got = allowed["x"].value.copy()
        got[row] = np.nan
        assert fits(allowed, {"x": got}) == (row == 0)


def test_a_mask_of_the_least_number_has_the_gradient_of_its_logit():
    """An infinite `dout` makes that NaN, even behind the mask."""
    mask, shape = {"values": [[0, -3e38]]}, [1, 2, 1, 1]
    inputs = {"query": [1, 1, 1, 1], "key": shape, "value": shape, "attn_mask": mask}
    allowed = gradients({"op": "scaled_dot_product_attention", **inputs, "dout": {"fill": np.inf}})
    assert fits({"mask": allowed["attn_mask"]}, {"mask": np.full((1, 2), np.nan, np.float32)})
