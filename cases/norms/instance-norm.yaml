# Instance normalisation: each plane by its own statistics, whatever the others hold.
op: instance_norm
anchors:
  - &three {weight: [3], bias: [3]}
  - &image {<<: *three, x: [2, 3, 4, 5]}
cases:
  - {name: on-paper, x: {values: [[[1, 3], [4, -4]]]}, weight: {values: [2, 3]}, bias: {values: [10, 20]},
     tags: [smoke], expect: {values: [8, 12, 23, 17]}}
  - {name: types, <<: *image, grad: true, matrix: {dtype: [float32, float64]}}
  - {name: half-types, x: [2, 3, 19], grad: true, matrix: {dtype: [float16, bfloat16]}}
  - {name: ranks, <<: *three, grad: true,
     together: [{x: [2, 3, 5], data_format: NCL}, {x: [1, 3, 2, 3, 4], data_format: NCDHW}]}
  - {name: optional, x: [2, 3, 4], grad: true, together: [{eps: 0.001}, {weight: [3]}, {bias: [3]}]}
  - {name: some-gradients, <<: *image, matrix: {grad: [[x], [weight, bias], [x, bias]]}}
  - {name: obsolete-statistics, <<: *image, running_mean: [3], running_var: [3]}
  - {name: tails, grad: true, together: [{x: [1, 19, 17], weight: [19], bias: [19]}, {x: [1, 2, 17, 31]}]}
  - {name: strided, <<: *three, x: {shape: [2, 3, 4, 5], strides: transposed}, weight: {shape: [3], strides: sliced},
     dout: {strides: sliced}, grad: true}
  - {name: empty-batch, <<: *three, x: [0, 3, 4], grad: true}
  - {name: single-value, <<: *three, together: [{x: [2, 3], data_format: NC}, {x: [2, 3, 1, 1]}]}
  - {name: large-epsilon, <<: *image, eps: 0.5}
  - {name: zero-weight, <<: *image, weight: {values: [0, 1.0e-6, -2]}, grad: true}
  - {name: large-offset, grad: true,
     x: {values: [[[500.3, 501.7, 498.1, 502.9], [-700.1, -703.4, -698.6, -696.2], [400.2, 400.9, 398.3, 401.4]]]}}
  # A running sum loses the mean here. That is honest, and `diff` says which side is far nearer.
  - {name: large-constant-plane, x: {shape: [1, 2, 64, 64], fill: 77.7}, bias: {values: [0, 2.5]}, eps: 0.001}
  - {name: constant-plane, x: {shape: [1, 3, 3, 3], fill: 77.7}, bias: {values: [1, -2, 3]}}
  - {name: below-epsilon, x: {values: [[[1.0e-4, -2.0e-4, 3.0e-4, 0]]]}, grad: true}
  - {name: squares-pass-float16, x: {values: [[[300, -400, 500, -600]]]}, dtype: float16}
  - {name: long-float16, x: {shape: [1, 1, 4099], fill: positive}, dtype: float16}
  - {name: infinite-weight, x: [2, 2, 3], weight: {values: [.inf, 2]}, bias: [2], grad: true}
  - {name: not-finite, x: {values: [[[1, .nan, 2], [1, .inf, 2], [1, 2, 4]]]}}

  - {name: no-channels, <<: *three, x: [3], expect: {error: true}}
  - {name: channels-last, <<: *image, data_format: NHWC, expect: {error: true}}
  - {name: other-lengths, <<: *image, together: [{weight: [2]}, {bias: [4]}], expect: {error: true}}
