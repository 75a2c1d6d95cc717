# Where the predictor's passes change what a graph computes.
format: 1
latest: 3.3.1
device: cpu
known:
  - name: norm-of-other-layout-folded
    op: graph
    where: {pattern: conv2d+batch_norm}
    kind: values
    outputs:
      "graph/conv-norm[norm.data_format=NHWC,saved_as={format:pdmodel,opset:13}]": errors:23452/4151/386
    versions: ">=3.2"
    reason: A batch norm over the last axis is folded into the channels of an NCHW convolution.
  - name: unit-scale-takes-the-input-name
    op: graph
    where: {pattern: scale}
    kind: rejected
    cases: "graph/two-scales[first.scale=1]"
    error: "RuntimeError: (PreconditionNotMet) More than one shadow output named with * found. *"
    versions: ">=3.2"
    reason: >-
      A model that only adds a bias to its input does not load. `save_inference_model` takes a last scale
      of 1 for a copy, and gives the output the input's name.
  - name: equal-outputs-merged
    op: graph
    where: {pattern: softmax+softmax}
    kind: rejected
    cases: "graph/twins[two.axis=-1]"
    error: "RuntimeError: (PreconditionNotMet) The variable named fetch_name_* is not found in the scope of the executor."
    versions: ">=3.3"
    reason: Two outputs that are computed alike are merged, and the predictor then misses one of them.
