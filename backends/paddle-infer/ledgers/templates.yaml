# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 3.3.1
device: cpu
known:
  - cause: subnormals-flushed
    op: [add, subtract, multiply, maximum, add_n, remainder, floor_divide, pow, roi_align, conv1d, conv2d, conv2d_transpose, conv3d, einsum, batch_norm, dropout, instance_norm, layer_norm, mean, prod, norm, cumsum, argmin, argsort]
    where: {dtype: [float32, float64, bfloat16]}
    check: forward
    versions: ">=3.3"
    reason: Subnormal numbers count as zero. The predictor sets the CPU's flags to flush them.
  - name: bfloat16-conv1d-wrong
    outputs:
      conv1d/mix-4eb7e2: sha:5dab67f06bc44247
    check: forward
    versions: ">=3.3"
    reason: >-
      In a graph, a grouped bfloat16 conv1d with channels last or SAME padding gives other values, or NaN.
      Eager mode is right.
  - name: infinite-for-a-number
    outputs:
      pow/mix-4c7693: sha:56017500b0fc6dfc
    check: forward
    versions: ">=3.3"
    reason: Some elements of the result are infinite where another value is due. The cause is not known.
  - name: other-values
    outputs:
      cross_entropy/mix-db3db9: sha:ae3587289b116fe0
    check: forward
    versions: ">=3.3"
    reason: Some elements of the result are far from the right ones. The cause is not known.
  - name: subnormals-half-flushed
    outputs:
      abs/mix-72ba21: sha:63e91d1dee399fcc
      all/mix-3c61dd: sha:4f06ef6f39980c1b
      all/mix-baaa05: sha:863864537e10f355
      clip/mix-c1dbc4: sha:4a75702427bd7e81
      dropout/mix-0875ed: sha:697ee97231c1206b
      dropout/mix-21fb85: sha:4b7371bdbe4074a1
      dropout/mix-2bc085: sha:4be08162a965ce8a
      dropout/mix-3ac6aa: sha:8348c7b8bf3b9392
      elu/mix-0044f2: sha:eec3fad023b21eac
      expm1/mix-3f61b1: sha:ba51158a202f3ae9
      log/mix-109a96: sha:5ce363ffa473dc6f
      log/mix-63dc70: sha:5688e92f12b93c2d
      log/mix-731756: sha:42b4b1dc4f9d6d45
      log/mix-e4f422: sha:e12582754ff23c05
      log1p/mix-81ce02: sha:c94257445f938cc6
      log1p/mix-ce8933: sha:418a2927441cdc4a
      log2/mix-19e8cf: sha:563253f7a00919d1
      log2/mix-398188: sha:5ebdf009d9f3cb3f
      log2/mix-78c22b: sha:0156223d96bd3293
      log2/mix-b0e71e: sha:613290eccb3ddb84
      logical_and/mix-a0ef44: sha:7c57778d5253688d
      logical_and/mix-e04db9: sha:63d246110cc5f1d2
      logical_not/mix-667f3b: sha:3dec08cd4b36bd6f
      logical_not/mix-d58695: sha:566f11e82e64c68f
      maximum/mix-872d92: sha:4230adb96815e23a
      minimum/mix-5c7ec9: sha:3d9e629ce9b2b146
      minimum/mix-e391f9: sha:da832e4e6b7df831
      pow/mix-9ade0c: sha:bcbcaa16cf39a675
      pow/mix-efeb37: sha:f3b60628defb853d
      remainder/mix-074e78: sha:6b5e87cf935d2242
      remainder/mix-4cdebc: sha:3cabf941cc78b553
      remainder/mix-6ff3af: sha:c3f8d8579da25769
      remainder/mix-e1f431: sha:ef465f8d1e2117c6
      sort/mix-0e3da7: sha:d55010d8e0998fa6
      sort/mix-5b21d2: sha:69262c4e9f8966f3
      sort/mix-e0d092: sha:c36b6ca2332f4fd6
      sort/mix-e1aa43: sha:93282807dc8d92bd
      sort/mix-fb4738: sha:8dbac7839a8fd5a2
      sqrt/mix-6f74f3: sha:d779ba961a78f892
      topk/mix-1d3bbf: sha:138d2b9292d670b8
      topk/mix-6c2d3c: sha:c323cf03bf996a86
      topk/mix-70b807: sha:16f7b23a5683e1d7
      where/mix-51ad1f: sha:5a1e8506639bb89a
      where/mix-7d490e: sha:899e26734c3696f6
      where/mix-81e927: sha:a4108f5eae87f2bc
      where/mix-ee5a97: sha:47e8163ea8243297
    check: forward
    versions: ">=3.3"
    reason: >-
      With subnormals flushed, only some steps of a kernel take them as zero. The data of these cases hold
      some, and they pass in the executor.
  - name: nan-value-unreadable
    cases: diag/mix-5c3869
    check: forward
    kind: rejected
    error: "RuntimeError: [json.exception.out_of_range.*] key 'D' not found"
    versions: ">=3.3"
    reason: A saved model with a padding value of NaN cannot be read again.
