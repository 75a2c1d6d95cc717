# What only the combinations of `shipped:templates`, `shipped:shapes` and `shipped:found` show.
format: 1
latest: 3.3.1
known:
  - cause: bytes-saturate
    op: multiply
    where: {dtype: [int8]}
    check: forward
    versions: 3.3.1
    reason: The kernel gives the nearest number of an 8-bit type, and does not wrap.
  - cause: even-bfloat16-truncated
    op: [add, subtract, bmm, conv2d, conv2d_transpose, linear, matmul]
    where: {dtype: [bfloat16]}
    check: forward
    versions: 3.3.1
    reason: A result in bfloat16 is rounded up only if the last bit kept is odd, so it may be a whole unit off.
  - name: bytes-saturate
    outputs:
      abs/mix-dab959: sha:3358a23093531294
      matmul/mix-6b6fb3: sha:22af9d3ebbe577ae
      matmul/mix-b018b3: sha:bc824b890ac3d650
      matmul/mix-bcb441: sha:9665438ba9a38627
      multiply/mix-c0c079: sha:79d68b3f49352a19
      neg/mix-0ac53e: sha:c18526c6762d0ef3
      neg/mix-401556: sha:8106b318b9726560
      scale/mix-b2360d: sha:8c257082cbb5bb2f
      subtract/mix-5eef45: sha:787b3781dc4f6bfa
      subtract/mix-989fca: sha:2799dccb2565f6a2
      sum/mix-085712: sha:2cd05fa562ecc991
      sum/mix-0f5632: sha:ff4f7f4b7b90afff
    check: forward
    versions: 3.3.1
    reason: A result of int8 or uint8 saturates, and does not wrap.
  - name: clip-ignores-tensors
    outputs:
      clip/mix-1e6b68: sha:1d14ea63cd7a47e1
    check: forward
    versions: 3.3.1
    reason: A bound that is a tensor is dropped without a word, so nothing is clipped at that end.
  - name: decimals-ignored
    outputs:
      round/mix-0cba65: sha:659500b4302cbeff
      round/mix-88e1f0: sha:ffdf633504b3fc2d
    check: forward
    versions: 3.3.1
    reason: round ignores decimals, here beside its slips at and just below a half.
  - name: digits-lost
    outputs:
      add/mix-f773b4: sha:785061643d419984
      hardsigmoid/mix-06b477: sha:a71226264af3a802
      scale/mix-c35cec: sha:f8b91649387a0fd5
    check: forward
    versions: 3.3.1
    reason: The result is near the right one, but outside its interval. The cause is not known.
  - name: integers-computed-in-float32
    outputs:
      matmul/mix-1e1911: sha:c99ed5b94b35b3e3
      matmul/mix-2814ce: sha:770574976ae9756b
      matmul/mix-33b301: sha:fed3e643457f2935
      matmul/mix-49e393: sha:a9f1a6c9eef5a297
      matmul/mix-525e61: sha:13d000bba3f5f59a
      matmul/mix-52ba29: sha:fb1967bbc0e36a3f
      matmul/mix-c2830b: sha:763e6ee6ffb6beb4
    check: forward
    versions: 3.3.1
    reason: A product of integer matrices is taken in float32. It loses low bits, or saturates and does not wrap.
  - name: integers-through-float
    outputs:
      linspace/mix-fe5eac: sha:f578288906ffae24
      max/mix-9e6cb1: sha:651909494284206f
      mean/mix-29bebc: sha:b2529f20a2c04d5c
      mean/mix-377706: sha:4de6ddd19b762e77
    check: forward
    versions: 3.3.1
    reason: A linspace, a maximum and a mean of integers pass through 32 bits, and lose low bits or overflow.
  - name: nan-breaks-the-order
    outputs:
      argmin/mix-60194f: sha:85e4212f0887263f
      topk/mix-00485c: sha:0c16131fbcac1410
      topk/mix-70b807: sha:140236d11261b1ab
    check: forward
    versions: 3.3.1
    reason: Beside a NaN, argmin and topk leave even the numbers out of order.
  - name: nan-forgets-the-extreme
    outputs:
      max/mix-792602: sha:b5b096660f604fa2
      min/mix-1f70b4: sha:942dcd058a7ac94f
      min/mix-de8862: sha:766af38a09934417
    check: forward
    versions: 3.3.1
    reason: A NaN makes a maximum or minimum forget what came before it. That of [5, NaN, 1] is 1.
  - name: nan-zeroes-its-row
    outputs:
      softmax/mix-af6373: sha:5e3d24fd348d4f2e
      softmax/mix-c81e78: sha:b4037789d275cbed
    check: forward
    versions: 3.3.1
    reason: Beside a NaN or an infinity, softmax gives 0 and not NaN.
  - name: narrowed-to-32-bits
    outputs:
      arange/mix-f12670: sha:73f15f75276976b0
      cast/mix-4a63e8: sha:140b554cf5e8102e
      cumsum/mix-00b8c0: sha:16d3a614f2fccd1c
      cumsum/mix-1da313: sha:cfde714f3c701f2a
      cumsum/mix-22ef2c: sha:a0a357e9ae3ce4ca
      cumsum/mix-277041: sha:539ee7afb4451313
      cumsum/mix-d2978e: sha:34934f04ca904458
      cumsum/mix-d58489: sha:1eeb1126ecff8ab0
      full/mix-05ac48: sha:26a20897f33a8f1b
      full/mix-24207c: sha:1ba99961725ae9e6
      full/mix-6db224: sha:bbd1ba3af6f74576
      max/mix-071602: sha:62a1bd31a8f1763b
      max/mix-c309a5: sha:2feef464abf63eb8
      mean/mix-07074d: sha:f0485c0739aa8956
      mean/mix-4a574c: sha:7c25cb780311b7dd
      mean/mix-7b11b5: sha:db6f205d766858c7
      mean/mix-8ddea8: sha:7b0c2b9b6de361df
      mean/mix-9c8504: sha:060321d7dab984b9
      mean/mix-c77a42: sha:8219baafa4d5326f
      mean/mix-d78c54: sha:5268990f5a351252
      mean/mix-f6de0f: sha:1a5dfc0e8b7c0ad6
      prod/mix-07fafb: sha:c4c43eccae24957c
      prod/mix-2cb2b6: sha:485a3008251fad35
      prod/mix-7cd5d0: sha:b6507830d2d61e9f
      prod/mix-7eb557: sha:78abc10f3555f338
      prod/mix-9f2c01: sha:32d787978b88edb2
      prod/mix-a9f9d0: sha:0dc14a4d75dc0c83
      prod/mix-b9f13e: sha:285827c4b5aed96c
      prod/mix-bbfab1: sha:fbf52995034ec338
      prod/mix-d44446: sha:896d87e872d5478e
      prod/mix-f7421d: sha:70370a1d47bec286
      prod/mix-fd8ca5: sha:a01ffd5fd34eaf45
      roll/mix-091eb9: sha:b45084adb6bc7674
      slice_scatter/mix-06a8cd: sha:7547974bd81f20a2
      slice_scatter/mix-667f8b: sha:d4c3298f8ea4787e
      softmax/mix-68c38b: sha:4d524e2ef4b392c9
      softmax/mix-74e237: sha:873eea5866d0b315
      softmax/mix-ad61e0: sha:836277e33cf049f7
      softmax/mix-e8f1c0: sha:abd1d8fca042c4d5
      sum/mix-0c55cb: sha:30b1b3f25b5d3f7c
      sum/mix-36906b: sha:3ef8476e76cda26e
      sum/mix-3719dc: sha:476a7f11310c33ce
      sum/mix-52c9a5: sha:170e999eeca79a2f
      sum/mix-6723f2: sha:b3335b366cdaa04c
      sum/mix-6cf0e6: sha:63b28afb39d1dadb
    check: forward
    versions: 3.3.1
    reason: >-
      A result, a constant or an argument of float64 or int64 is held in 32 bits. What does not fit is cut, or
      saturates.
  - name: number-for-nan
    outputs:
      hardsigmoid/mix-e6fdc2: sha:ec578bf31232d277
    check: forward
    versions: 3.3.1
    reason: Some elements of the result are numbers where NaN is due. The cause is not known.
  - name: padding-is-stray-memory
    outputs:
      conv1d/mix-6a2b86: any
    check: forward
    versions: 3.3.1
    reason: With a padding of 1,031, a float16 convolution gives stray memory where it sees only padding.
  - name: quotient-not-rounded
    outputs:
      divide/mix-3a9d8e: sha:74f16bf61c2a0958
      floor_divide/mix-248265: sha:519683ce9d96ca8f
      floor_divide/mix-4cb405: sha:4adb7268a96fc0cc
    check: forward
    versions: 3.3.1
    reason: A floor division of floating-point numbers is a plain division, here beside other slips of rounding.
  - name: remainder-from-quotient
    outputs:
      remainder/mix-074e78: sha:4b57780ddccb07dc
      remainder/mix-4c0f17: sha:9ea8dc8684c4fe6c
      remainder/mix-4cdebc: sha:e2b569d1c1cebd01
      remainder/mix-5b904e: sha:ad22987ce7439770
      remainder/mix-6ff3af: sha:5408f193dcf93bf9
      remainder/mix-82de11: sha:5c7ce704c15338ec
      remainder/mix-8ab0ac: sha:facbdfc01ce06904
      remainder/mix-b0fcdd: sha:f24c4622779bf13e
      remainder/mix-e1f431: sha:a64695d7cdfcd302
      remainder/mix-e32f18: sha:485db3838340f145
      remainder/mix-f1f45a: sha:29d0cb7fe9fe2a39
    check: forward
    versions: 3.3.1
    reason: >-
      A remainder is worked out from a rounded quotient. It loses digits, and is 0 or infinite where the
      quotient is large.
  - name: sigmoid-flushed
    outputs:
      sigmoid/mix-4f0d8e: sha:07a973f244287e21
    check: forward
    versions: 3.3.1
    reason: The sigmoid of -87 is 0, where the result is still a normal number.
  - name: slice-bounds-unclamped
    outputs:
      slice_scatter/mix-60b549: sha:37cd399fac4fd11b
    check: forward
    versions: 3.3.1
    reason: With a negative stride, slice_scatter may write other elements than those of the slice.
  - name: subnormal-constant-flushed
    outputs:
      full/mix-eb1e21: sha:016432be47f834b6
    check: forward
    versions: 3.3.1
    reason: A subnormal constant becomes 0.
  - name: constant-out-of-range
    cases: rsqrt/mix-9c8526
    check: forward
    kind: rejected
    error: "RuntimeError: Fail to convert rsqrt Exception Check 'in_t_range<ET>(value)' failed at src/core/src/op/constant.cpp:*:"
    versions: 3.3.1
    reason: The rsqrt of uint8 is refused, since its exponent of -0.5 does not fit the type.
  - name: long-index-refused
    cases: [put_along_axis/mix-02a682, put_along_axis/mix-4f093b]
    check: forward
    kind: rejected
    error: "RuntimeError: Fail to convert expand_v2 Exception Check 'arg_shape[i - start_axis].is_dynamic() || target_input_shape[i].is_dynamic() || arg_shape[i*"
    versions: 3.3.1
    reason: An index that is longer than the input along the axis is not broadcast, as in eager mode.
  - name: narrowed-to-32-bits
    cases: [arange/mix-1c8014, arange/mix-899003]
    check: forward
    kind: shape
    error:
      - "got [100], should be [101]"
      - "got [0], should be [46]"
    versions: 3.3.1
    reason: A range counts its elements in 32 bits, so it may have too few, or none.
  - name: nonzero-of-nothing
    cases: nonzero/mix-a1c242
    check: forward
    kind: shape
    error: "got [1, 1], should be [0, 1]"
    versions: 3.3.1
    reason: nonzero finds one element in an empty input.
  - name: output-padding-ignored
    cases: [conv2d_transpose/mix-590671, conv2d_transpose/mix-d60599]
    check: forward
    kind: shape
    error:
      - "got [3, 6, 0, 1], should be [3, 6, 1, 2]"
      - "got [3, 10, 0, 12], should be [3, 10, 1, 12]"
    versions: 3.3.1
    reason: A transposed convolution lacks the rows that its output_padding or output_size adds.
  - name: same-taken-as-valid
    cases: [conv2d_transpose/mix-381156, conv2d_transpose/mix-7522b0, conv2d_transpose/mix-808341,
            conv2d_transpose/mix-9b41f2, conv2d_transpose/mix-d3ccae]
    check: forward
    kind: shape
    error:
      - "got [4, 4, 4, 7], should be [4, 4, 4, 4]"
      - "got [2, 2, 16, 17], should be [2, 2, 4, 5]"
      - "got [2, 19, 22, 2], should be [2, 19, 19, 2]"
      - "got [2, 2, 159, 6], should be [2, 2, 19, 6]"
      - "got [135, 2, 3, 15], should be [135, 2, 2, 4]"
    versions: 3.3.1
    reason: A transposed convolution with SAME padding is not padded at all.
  - name: slice-bounds-unclamped
    cases: [slice_scatter/mix-079316, slice_scatter/mix-0ed268, slice_scatter/mix-126a79, slice_scatter/mix-1a5447,
            slice_scatter/mix-233bd1, slice_scatter/mix-381ab9, slice_scatter/mix-3f73da, slice_scatter/mix-47806b,
            slice_scatter/mix-4a7b8d, slice_scatter/mix-4bb6d1, slice_scatter/mix-508342, slice_scatter/mix-5a239a,
            slice_scatter/mix-62d3e4, slice_scatter/mix-7036e4, slice_scatter/mix-7dd782, slice_scatter/mix-8b829c,
            slice_scatter/mix-bf33a5, slice_scatter/mix-cb80ad, slice_scatter/mix-f4705d]
    check: forward
    kind: rejected
    error:
      - "RuntimeError: Fail to convert set_value Exception Check 'std::all_of(indices_shape.begin(), indices_shape.begin() + last_idx_pos,*"
      - "RuntimeError: Fail to convert set_value Exception Check 'arg_shape[i - start_axis].is_dynamic() || target_input_shape[i].is_dynamic() || arg_shape[i*"
      - "RuntimeError: Fail to convert set_value Exception Check 'low >= * && up >= *' failed at src/core/src/validation_util.cpp:*:"
      - "RuntimeError: Fail to convert set_value Exception Check '!(target_rank_length < arg_rank_length)' failed at*"
    versions: 3.3.1
    reason: >-
      slice_scatter refuses some bounds past an end, an empty slice, a negative stride, and a value with an
      extra axis of length 1.
  - name: tensor-arguments
    cases: [concat/mix-464f26, concat/mix-478716, concat/mix-71c02c, gather/mix-64292c]
    check: forward
    kind: rejected
    error:
      - "RuntimeError: [EliminateGather] END: node: opset8::Gather gather_*.tmp_* (opset1::Parameter input0*:i64*, opset1::Parameter input1*:i64*,*"
      - "RuntimeError: Fail to convert concat Exception Check 'TRShape::merge_into(output_shape, in_copy)' failed at*"
    versions: 3.3.1
    reason: An axis that is a tensor is read wrongly or not at all, and the model does not load.
  - name: tensor-classes-ignored
    cases: one_hot/mix-e72cf6
    check: forward
    kind: shape
    error: "got [1, 1, 19, 3, 4], should be [1, 1, 19, 3, 100]"
    versions: 3.3.1
    reason: >-
      A num_classes that is a tensor is ignored, and the largest id sets the length. The front end takes it for
      -1.
  - name: type-not-listed
    cases: [cross_entropy/mix-750eca, cross_entropy/mix-99cb07]
    check: forward
    kind: rejected
    error:
      - "TypeError: The data type of 'input' in one_hot_v2 must be ['int32', 'int64'], but received float16."
      - "TypeError: The data type of 'input' in one_hot_v2 must be ['int32', 'int64'], but received float64."
    versions: 3.3.1
    reason: The front end refuses a type of label in a graph that it takes in eager mode.
  - name: types-must-agree
    cases: [embedding/mix-19906f, embedding/mix-27c812, embedding/mix-288ba2, embedding/mix-2bd289,
            embedding/mix-42bfd5, embedding/mix-6619da, embedding/mix-7db8b9, embedding/mix-889fb0,
            embedding/mix-9ad069, embedding/mix-ea7c4b, embedding/mix-ffedeb]
    check: forward
    kind: rejected
    error: "RuntimeError: Fail to convert lookup_table_v2 Exception Check 'element::Type::merge(result_et, get_input_element_type(*), get_input_element_type(*))'*"
    versions: 3.3.1
    reason: >-
      With a padding_idx, the reader puts a float32 constant beside a table of another type, and refuses the
      pair.
  - name: updates-must-match
    cases: [scatter/mix-145bf8, scatter/mix-4ddd5d, scatter/mix-b4c07d]
    check: forward
    kind: rejected
    error: "RuntimeError: Fail to convert scatter Exception Check '!(target_rank_length < arg_rank_length)' failed at*"
    versions: 3.3.1
    reason: scatter refuses an index of rank 0, and more updates than indices.
