# Where Paddle-Lite's optimiser changes what a graph computes.
format: 1
latest: 2.13rc0
known:
  - name: row-taken-for-bias
    op: graph
    where: {pattern: [conv2d+add, conv2d_transpose+add]}
    kind: values
    outputs:
      "graph/conv-constant[then.y=[4]]": errors:1531/686/0
      "graph/conv-constant[saved_as={format:pdmodel,opset:13},then.y=[4]]": errors:1531/686/0
      "graph/conv-constant[conv.op=conv2d_transpose,then.y=[4]]": errors:2518/1129/0
    versions: 2.13rc0
    reason: >-
      A constant of rank 1 after a convolution is added along the channels, and not along the last axis.
  - name: softmax-transposes-dropped
    op: graph
    where: {pattern: transpose+softmax+transpose}
    kind: values
    outputs:
      "graph/between-transposes[second.perm=[1,0,2]]": errors:11836/3346/0
    versions: 2.13rc0
    reason: Transposes on both sides of a softmax are dropped, even if the second does not undo the first.
  - name: shuffle-ignores-permutation
    op: graph
    where: {pattern: reshape+transpose+reshape}
    kind: values
    outputs:
      "graph/channel-shuffle[turned.perm=[0,2,1,4,3]]": errors:22761/8057/0
    versions: 2.13rc0
    reason: A channel shuffle is recognised even if its transpose also swaps height and width.
  - name: shuffle-ignores-last-shape
    op: graph
    where: {pattern: reshape+transpose+reshape}
    kind: shape
    cases: "graph/channel-shuffle[merged.shape=[1,6,4,1]]"
    error: "got *, should be *"
    versions: 2.13rc0
    reason: A channel shuffle is recognised whatever its last reshape says, and keeps the input's shape.
