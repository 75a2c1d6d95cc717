# Where OpenVINO's optimiser changes what a graph computes.
format: 1
latest: 2026.5.1
known:
  - name: near-gelu-fused
    op: graph
    where: {pattern: [divide+erf+add+multiply+multiply, pow+multiply+add+multiply+tanh+add+multiply+multiply]}
    kind: values
    outputs:
      "graph/gelu[inner.y={fill:1.415,shape:[]}]": errors:16/6/6
      "graph/tanh-gelu[small.y={fill:0.0455,shape:[]}]": errors:43/15/-15
    versions: 2026.5.1
    reason: A formula whose constant is within about 0.001 of GELU's is replaced by GELU.
