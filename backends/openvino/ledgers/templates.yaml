# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 2026.5.1
known:
  - cause: nan-clipped
    op: scaled_dot_product_attention
    where: {dtype: [float64]}
    check: forward
    versions: 2026.5.1
    reason: The kernel raises a NaN too, in each whole vector of eight logits.
  - cause: narrowed-to-32-bits
    op: [swiglu, scaled_dot_product_attention, conv2d_transpose]
    where: {dtype: [float64]}
    check: forward
    versions: 2026.5.1
    reason: >-
      float64 and int64 are cut to 32 bits, even by Reshape. A float64 infinity becomes 3.4e38, and 2^40 + 5
      becomes 5.
  - cause: output-padding-ignored
    op: conv2d_transpose
    where: {dtype: [float64]}
    check: forward
    versions: 2026.5.1
    reason: The kernel returns the least size, whatever output_padding and output_size say.
  - cause: power-in-float64
    op: pow
    where: {dtype: [uint8]}
    check: forward
    versions: 2026.5.1
    reason: A power of integers that int32 cannot hold is the least int32.
  - cause: sigmoid-cancels
    op: sigmoid
    where: {dtype: [float32]}
    check: forward
    versions: 2026.5.1
    reason: The kernel takes a difference from 1 or 1/2, which loses small results.
  - cause: sigmoid-cancels
    op: swiglu
    where: {dtype: [float64]}
    check: forward
    versions: 2026.5.1
    reason: The silu of -87 is 0, though float32 holds -1.4e-36.
  - cause: sorted-ignored
    op: topk
    where: {dtype: [float32, float16]}
    check: forward
    versions: 2026.5.1
    reason: The kernel gives the right elements in any order.
  - cause: subnormals-flushed
    op: [conv1d, conv2d, conv3d, linear]
    where: {dtype: [float32]}
    check: forward
    versions: 2026.5.1
    reason: Subnormal numbers count as zero.
  - name: bytes-saturate
    outputs:
      abs/mix-dab959: sha:3358a23093531294
      add_n/mix-e56e5c: sha:1254b1a1c7260cd9
      multiply/mix-c0c079: sha:79d68b3f49352a19
      neg/mix-0ac53e: sha:c18526c6762d0ef3
      neg/mix-401556: sha:8106b318b9726560
      scale/mix-b2360d: sha:8c257082cbb5bb2f
      square/mix-45903a: sha:531d2c51a4207165
      square/mix-4f675a: sha:a830d33998cc1bb3
    check: forward
    versions: 2026.5.1
    reason: A result of int8 or uint8 saturates, and does not wrap.
  - name: digits-lost
    outputs:
      add/mix-f773b4: sha:785061643d419984
      arange/mix-f12670: sha:e7c4efbdfe5e9ed7
      cumsum/mix-277041: sha:539ee7afb4451313
      hardsigmoid/mix-06b477: sha:a71226264af3a802
      matmul/mix-525e61: sha:13d000bba3f5f59a
      max/mix-071602: sha:62a1bd31a8f1763b
      max/mix-9e6cb1: sha:651909494284206f
      mean/mix-07074d: sha:f0485c0739aa8956
      mean/mix-4a574c: sha:7c25cb780311b7dd
      mean/mix-7b11b5: sha:db6f205d766858c7
      min/mix-de8862: sha:766af38a09934417
      norm/mix-c1df46: sha:72b07bb11ef81378
      pow/mix-436735: sha:c56c9a7ab5a7d495
      prod/mix-a9f9d0: sha:0dc14a4d75dc0c83
      prod/mix-f7421d: sha:70370a1d47bec286
      scale/mix-c35cec: sha:f8b91649387a0fd5
      sum/mix-6cf0e6: sha:63b28afb39d1dadb
    check: forward
    versions: 2026.5.1
    reason: The result is near the right one, but outside its interval. The cause is not known.
  - name: digits-lost
    outputs:
      arange/mix-3b5109: sha:63f48fe7d7792c24
    check: forward
    needs: threads
    versions: 2026.5.1
    reason: The result is near the right one, but outside its interval. The cause is not known.
  - name: half-infinity-is-finite
    outputs:
      isfinite/mix-2f77ae: sha:d4497d9dbc3b1ee7
      isfinite/mix-f7c293: sha:b9325980349ea04d
    check: forward
    versions: 2026.5.1
    reason: isfinite takes some float16 values that are not finite for finite.
  - name: infinite-for-a-number
    outputs:
      conv2d/mix-6247dd: sha:cc557fc5327348a0
    check: forward
    versions: 2026.5.1
    reason: Some elements of the result are infinite where another value is due. The cause is not known.
  - name: nan-for-a-number
    outputs:
      mean/mix-d78c54: sha:5268990f5a351252
      prod/mix-fd8ca5: sha:a01ffd5fd34eaf45
      sort/mix-e0d092: sha:67696827671992e5
    check: forward
    versions: 2026.5.1
    reason: Some elements of the result are NaN where a number is due. The cause is not known.
  - name: narrowed-to-32-bits
    outputs:
      cast/mix-4a63e8: sha:140b554cf5e8102e
      cumsum/mix-d2978e: sha:34934f04ca904458
      full/mix-05ac48: sha:26a20897f33a8f1b
      full/mix-24207c: sha:1ba99961725ae9e6
      full/mix-6db224: sha:bbd1ba3af6f74576
      full_like/mix-1926a7: sha:a66541ad765d22ad
      matmul/mix-1e1911: sha:c99ed5b94b35b3e3
      matmul/mix-49e393: sha:a9f1a6c9eef5a297
      matmul/mix-52ba29: sha:fb1967bbc0e36a3f
      mean/mix-c77a42: sha:8219baafa4d5326f
      mean/mix-f6de0f: sha:1a5dfc0e8b7c0ad6
      norm/mix-f5b291: sha:42f68cba6e39cd9f
      pow/high-power-of-mixed: sha:f1af7d143bb57a54
      pow/mix-9df638: sha:1870498399238f75
      prod/mix-07fafb: sha:c4c43eccae24957c
      prod/mix-2cb2b6: sha:485a3008251fad35
      prod/mix-9f2c01: sha:32d787978b88edb2
      prod/mix-bbfab1: sha:fbf52995034ec338
      prod/mix-d44446: sha:896d87e872d5478e
      remainder/mix-82de11: sha:5c7ce704c15338ec
      sum/mix-36906b: sha:f05060f913ef4be2
      sum/mix-52c9a5: sha:170e999eeca79a2f
      sum/mix-6723f2: sha:b3335b366cdaa04c
    check: forward
    versions: 2026.5.1
    reason: A result or a constant of float64 or int64 is held in 32 bits, and what does not fit saturates.
  - name: narrowed-to-32-bits
    outputs:
      cumsum/mix-00b8c0: sha:16d3a614f2fccd1c
      mean/mix-8ddea8: sha:7b0c2b9b6de361df
      mean/mix-9c8504: sha:060321d7dab984b9
      norm/mix-333d24: sha:97c2ce785efce5e8
      norm/mix-a77433: sha:e973250cce63ebd0
      prod/mix-7cd5d0: sha:b6507830d2d61e9f
      prod/mix-7eb557: sha:78abc10f3555f338
      prod/mix-b9f13e: sha:285827c4b5aed96c
      sum/mix-3719dc: sha:476a7f11310c33ce
    check: forward
    versions: 2026.5.1
    reason: A result that is widened to float64 has only the digits of float32.
  - name: number-for-nan
    outputs:
      cross_entropy/mix-3a7abd: sha:1f2bb70b34c4e2b0
      hardsigmoid/mix-e6fdc2: sha:ec578bf31232d277
      log_softmax/mix-165bce: sha:a43aa4b8c3e0234e
      log_softmax/mix-306fd8: sha:19a4eb682d2ec748
      logsumexp/mix-2211d8: sha:625577676f4f1e6c
      logsumexp/mix-24a4d7: sha:92776ec761b42b1c
      logsumexp/mix-ab4a06: sha:7e7aaf9de7bb18fc
      softmax/mix-af6373: sha:5e3d24fd348d4f2e
    check: forward
    versions: 2026.5.1
    reason: Some elements of the result are numbers where NaN is due. The cause is not known.
  - name: other-shape
    outputs:
      arange/mix-899003: sha:38e8cefffb0bde4c
    check: forward
    versions: 2026.5.1
    reason: The result has another shape. The cause is not known.
  - name: other-values
    outputs:
      all/mix-41d980: sha:88b9b123617358ec
      all/mix-8bec43: sha:11ef704e49145ff9
      any/mix-dc8167: sha:46b838c14ed7b6c5
      argmin/mix-04d3d4: sha:841afd77f1b98675
      argmin/mix-60194f: sha:85e4212f0887263f
      argmin/mix-9a168c: sha:e0f4ab08662b604c
      argsort/mix-6d4632: sha:a1db34674302cab2
      argsort/mix-845a49: sha:319cb5b85c62af66
      argsort/mix-e0dd6c: sha:ffc131b35b5565a6
      conv1d/mix-4eb7e2: sha:573b76de38475fcc
      conv2d_transpose/mix-5c933d: sha:c5518fd388282e51
      cumsum/mix-1da313: sha:cfde714f3c701f2a
      cumsum/mix-22ef2c: sha:a0a357e9ae3ce4ca
      cumsum/mix-d58489: sha:1eeb1126ecff8ab0
      isfinite/mix-c03fa2: sha:3fcbf10958d3ef97
      isfinite/mix-d08932: sha:f7c86646ebb8416f
      linear/mix-37d82a: sha:8d30f54373c3a05a
      matmul/mix-2814ce: sha:770574976ae9756b
      matmul/mix-33b301: sha:fed3e643457f2935
      matmul/mix-6b6fb3: sha:22af9d3ebbe577ae
      matmul/mix-b018b3: sha:bc824b890ac3d650
      matmul/mix-bcb441: sha:9665438ba9a38627
      matmul/mix-c2830b: sha:763e6ee6ffb6beb4
      max/mix-792602: sha:b5b096660f604fa2
      mean/mix-377706: sha:4de6ddd19b762e77
      min/mix-1f70b4: sha:942dcd058a7ac94f
      scaled_dot_product_attention/mix-c200c2: sha:3491ec0c7fe100b7
      sort/mix-147daa: sha:00fc5b330b991de6
      sort/mix-41e26d: sha:36a90dbc1bbf2d88
      sum/mix-0c55cb: sha:30b1b3f25b5d3f7c
    check: forward
    versions: 2026.5.1
    reason: Some elements of the result are far from the right ones. The cause is not known.
  - name: stray-values
    outputs:
      conv3d/mix-c291fb: any
      var/finite-float64: any
      var/mix-9b76f4: any
    check: forward
    versions: 2026.5.1
    reason: The values are wrong, and differ from run to run, as stray memory does. The cause is not known.
  - name: zero-for-a-number
    outputs:
      conv1d/mix-5f54df: sha:1966833dc2764220
      full/mix-eb1e21: sha:016432be47f834b6
      max/mix-c309a5: sha:2feef464abf63eb8
      pow/mix-0ebf44: sha:b121b22a5478ec47
      pow/mix-fdd5cf: sha:229ba792f7a11d57
      remainder/mix-4c0f17: sha:9ea8dc8684c4fe6c
      var/mix-25f37f: sha:9ca26392de814618
    check: forward
    versions: 2026.5.1
    reason: Some elements of the result are 0 where another number is due. The cause is not known.
  - name: expand-keeps-a-length-of-1
    cases: [slice_scatter/mix-4a7b8d, slice_scatter/mix-4bb6d1, slice_scatter/mix-62d3e4, slice_scatter/mix-66c7c3,
            slice_scatter/mix-7dd782, slice_scatter/mix-9e58a8, slice_scatter/mix-b50ed4, slice_scatter/mix-cb80ad,
            slice_scatter/mix-df9e43]
    check: forward
    kind: rejected
    error: "RuntimeError: Check 'indices_shape.compatible(updates_shape)' failed While validating node 'opset3::ScatterElementsUpdate y10 (opset1::Reshape*"
    versions: 2026.5.1
    reason: A value of length 1 is not expanded to an empty slice, and then does not fit it.
  - name: max-refused
    cases: max/mix-999712
    check: forward
    kind: rejected
    error: "RuntimeError: Check 'false' failed FrontEnd API failed with OpConversionFailure: Model wasn't fully converted. Failed operations detailed log: --*"
    versions: 2026.5.1
    reason: A valid call is refused, in max. The cause is not known.
  - name: min-refused
    cases: min/mix-b69eec
    check: forward
    kind: rejected
    error: "RuntimeError: Check 'false' failed FrontEnd API failed with OpConversionFailure: Model wasn't fully converted. Failed operations detailed log: --*"
    versions: 2026.5.1
    reason: A valid call is refused, in min. The cause is not known.
  - name: onnx-resize-refused
    cases: [onnx_resize/mix-07b971, onnx_resize/mix-331998, onnx_resize/mix-391571, onnx_resize/mix-e584c5]
    check: forward
    kind: rejected
    error: "RuntimeError: Check 'false' failed FrontEnd API failed with OpConversionFailure: Model wasn't fully converted. Failed operations detailed log: --*"
    versions: 2026.5.1
    reason: A valid call is refused, in onnx_resize. The cause is not known.
  - name: other-shape
    cases: [nonzero/mix-a1c242, onnx_resize/mix-6fa027]
    check: forward
    kind: shape
    error:
      - "got [1, 1], should be [0, 1]"
      - "got [6, 15, 3], should be [6, 213, 3]"
    versions: 2026.5.1
    reason: The result has another shape, and holds stray memory. The cause is not known.
