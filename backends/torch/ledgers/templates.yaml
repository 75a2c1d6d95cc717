# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 2.13.0
known:
  - cause: erf-cancels
    op: erf
    where: {dtype: [float16, bfloat16]}
    check: forward
    versions: 2.13.0
    reason: In a half type, erf loses its digits near 0. That of 1e-12 is 0.
  - cause: half-accumulation
    op: [conv2d_transpose, prod]
    where: {dtype: [float16, bfloat16]}
    check: forward
    versions: 2.13.0
    reason: Sums and products are held in the half type, and lose digits or overflow.
  - cause: half-accumulation
    op: gather_nd
    where: {dtype: [float16]}
    check: gradient
    versions: 2.13.0
    reason: Sums and products are held in the half type, and lose digits or overflow.
  - name: half-gradient-overflows
    outputs:
      exp/mix-6edf7d: sha:a67ace56a6cdb3d9
      exp/mix-af9b91: sha:eca08be2931f39d8
      log10/mix-3d4590: sha:87cce2a8fc78f997
      log10/mix-d9c9cd: sha:f13e0c7fea70b4dc
      pow/mix-df70aa: sha:bd73d3d50e94487a
      rsqrt/mix-614a34: sha:b12374c113469584
      rsqrt/mix-657961: sha:35477bab552c74f6
      square/mix-93fa38: sha:93ef76cd85e3d2e8
      square/mix-ad963c: sha:426e6b317c1ec2e0
      swiglu/mix-57bf21: sha:43ad6f2434f259bd
    check: gradient
    versions: 2.13.0
    reason: >-
      A float16 gradient is infinite, NaN or 0 though it fits. A step before it is stored in float16, and
      overflows.
  - name: half-sum-overflows
    outputs:
      cross_entropy/mix-444bf8: sha:bdaa6dc7f77be211
      einsum/mix-392934: sha:d179b61cfb3007c0
    check: forward
    versions: 2.13.0
    reason: A float16 result is infinite or NaN though it fits. A sum before it is stored in float16, and overflows.
  - name: nan-bits-changed
    outputs:
      put_along_axis/mix-45aec1: sha:5241afc6c7d5601f
      put_along_axis/mix-4f093b: sha:5f384d37dc29cf16
      put_along_axis/mix-d417d5: sha:1612053fad79f2f0
      put_along_axis/mix-e5fe52: sha:ab9530d00945e0f9
      take_along_axis/mix-dcbeba: sha:409197de1c09c741
    check: forward
    versions: 2.13.0
    reason: A bfloat16 NaN that is only moved comes back with other bits.
  - name: remainder-of-a-huge-quotient
    outputs:
      remainder/mix-074e78: sha:eba881e70d870697
      remainder/mix-5b904e: sha:82ffba74fc22027d
      remainder/mix-8ab0ac: sha:9a7c76510d3ac95f
      remainder/mix-e1f431: sha:70339a2dacdfa59d
    check: forward
    versions: 2.13.0
    reason: A remainder is NaN where the quotient overflows, as for 1e30 by 1e-30.
  - name: remainder-of-a-huge-quotient
    outputs:
      remainder/mix-e1f431: sha:9c4c86b4f7fa55a8
    check: forward
    needs: threads
    versions: 2.13.0
    reason: A remainder is NaN where the quotient overflows, as for 1e30 by 1e-30.
  - name: strided-statistics-misread
    outputs:
      batch_norm/mix-425f56: any
    check: gradient
    versions: 2.13.0
    reason: >-
      The gradient with strided running statistics is wrong, and differs from call to call. It reads stray
      memory.
  - name: transposed-sum-in-half
    outputs:
      conv2d_transpose/mix-e814d8: sha:53711775feeb5e67
    check: forward
    versions: 2.13.0
    reason: A transposed convolution in bfloat16 loses digits, as when each partial sum is rounded.
  - name: group-norm-gradient-crash
    cases: group_norm/mix-7e499a
    check: gradient
    kind: crash
    error: "killed by SIGSEGV"
    versions: 2.13.0
    reason: The gradient of a float16 group norm with channels last, for the weight and the bias, kills the process.
