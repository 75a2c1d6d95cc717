"""Case files, as far as the ids, digests and selection of their cases."""

import itertools
import json

import numpy as np
import yaml
from support import OPERATORS

from conformance.suite import files
from conformance.suite.ids import digest
from conformance.suite.select import keywords

SEEDS = (
    """
format: 1
op: interpolate
tags: [own]
usual: &usual {x: [1, 2, 5, 4], mode: bilinear}
cases:
  - <<: *usual
    name: merged
    scale_factor: {tensor: [1.5, 2], dtype: float64, const: true}
    grad: [x]
    dout: {fill: ones}
    tolerance: {rtol: 1e-3, ulps: 2}
  - name: by-hand
    x: {shape: [1, 1, 2], values: [[[0, nan]]], strides: sliced}
    params: {mode: linear}
    size: (4,)
    via: layer
    expect: {shape: [1, 1, 4], values: [0, 1, 3, 4]}
""",
    """
op: interpolate
cases:
  - name: grid
    matrix:
      dtype: [float32, uint8]
      align_corners: [true, false]
      tags: [smoke, [a, b]]
    together:
      - {mode: linear, x: [1, 2, 5], size: [8]}
      - {mode: Bicubic, x: [1, 2, 5, 4], size: [8, {tensor: 3}]}
    exclude: [{mode: bicubic, dtype: uint8}]
    cover: pairs
""",
    """
cases:
  - {name: pooled, op: max_unpool2d, x: [1, 2, 1, 1], kernel_size: 2, grad: only}
  - name: refused
    op: max_unpool2d
    x: {shape: [1, 2, 1, 1], fill: 3, dtype: int8}
    indices: {values: [0, -1]}
    kernel_size: [2, 2]
    expect: {error: ValueError}
---
op: reshape
cases:
  - {name: 存, x: {file: x.npy}, shape: [-1]}
""",
    """
cases:
  - {name: slots, op: op_bilinear_interp, X: [1, 1, 3, 3], SizeTensor: [4, 6], Scale: [2.0]}
  - name: ops
    x: [1, 1, 4, 4]
    kernel_size: 2
    matrix: {op: [max_pool2d, avg_pool2d], padding: [same, [0, 1]]}
  - {name: padded, op: pad, x: [1, 1, 3], pad: [1, 2], value: -0.0}
""",
)


def seeds(folder):
    np.save(folder / "x.npy", np.arange(6, dtype=np.int16))
    (folder / "array.yaml").write_text(
        "cases: [{name: a, op: reshape, x: {file: y.npy}, shape: -1}]"
    )
    return [
        *(("cases.yaml", text.encode()) for text in SEEDS * 2),
        ("cases.json", json.dumps(yaml.safe_load(SEEDS[1]), indent="\t").encode()),
        ("y.npy", (folder / "x.npy").read_bytes()),
    ]


def feed(path):
    path = path.with_name("array.yaml") if path.suffix == ".npy" else path
    files.find([str(path)])
    for case in itertools.islice(files.load([path], OPERATORS), 50):
        case.id.encode()
        digest(case)
        keywords(case, OPERATORS[case.op])
