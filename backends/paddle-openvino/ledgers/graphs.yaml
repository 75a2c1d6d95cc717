# Where OpenVINO's optimiser changes what a graph computes. Versions are Paddle's.
format: 1
latest: 3.3.1
known:
  - name: near-gelu-fused
    op: graph
    where: {pattern: pow+multiply+add+multiply+tanh+add+multiply+multiply}
    kind: values
    outputs:
      "graph/tanh-gelu[small.y={fill:0.0455,shape:[]}]": errors:43/15/-15
    versions: 3.3.1
    reason: A formula whose constant is within about 0.001 of GELU's is replaced by GELU.
