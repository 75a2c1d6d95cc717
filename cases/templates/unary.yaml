# Combinations of types, shapes, parameters and data, from `conformance cover`.
op: cast
cases:
  - {name: mix-4a63e8, x: {shape: [263, 263], fill: mixed}, params: {dtype: float64}}
  - {name: mix-5d9196, x: {shape: [16, 16], fill: finite, strides: transposed}, params: {dtype: float16}, dtype: float16, grad: [x], dout: {fill: positive, strides: transposed}}
  - {name: mix-99edbf, x: {shape: [7, 3, 5, 5], fill: mixed, strides: sliced}, params: {dtype: int64}, dtype: int64}
  - {name: mix-f1fc95, x: {shape: [16, 16], fill: mixed}, params: {dtype: bfloat16}, grad: [x], dout: {fill: integers}}
  - {name: mix-93c413, x: {shape: [19, 19, 1], fill: finite, strides: sliced}, params: {dtype: int32}, dtype: int32}
  - {name: mix-acea2d, x: {shape: [19, 19], fill: finite, strides: transposed}, params: {dtype: bool}, dtype: bool}
  - {name: mix-f3dcce, x: {shape: [16, 8, 2, 3], fill: mixed, strides: sliced}, params: {dtype: uint8}, dtype: uint8}
  - {name: mix-ec06a8, x: {shape: [7, 8, 5], fill: finite}, params: {dtype: int16}, dtype: int16}
  - {name: mix-49dc11, x: {shape: [3, 1, 1, 3, 19, 2], fill: finite}, params: {dtype: bfloat16}, dtype: int8}
  - {name: mix-e40526, x: {shape: [2055], fill: mixed, strides: sliced}, params: {dtype: float16}, dtype: bfloat16}
  - {name: mix-60b415, x: {shape: [3, 2, 2, 2, 3, 3, 3], fill: mixed}, params: {dtype: complex128}, dtype: complex128}
  - {name: mix-61e4ad, x: {shape: [64, 64], fill: finite}, params: {dtype: float64}, dtype: float64}
  - {name: mix-323aa8, x: {shape: [4, 4, 4, 4, 4], fill: mixed}, params: {dtype: float16}, dtype: complex64}
  - {name: mix-36f6f8, x: {shape: [67, 67], fill: huge, strides: transposed}, params: {dtype: float16}, dtype: float16, grad: [x], dout: {fill: ones, strides: sliced}}
---
op: clip
cases:
  - {name: mix-d5643b, x: {shape: [263, 263], fill: mixed, strides: transposed}, max: 100}
  - {name: mix-b94d97, x: {shape: [2, 1, 19, 19], fill: finite, strides: sliced}, max: 0.0003, dtype: int64}
  - {name: mix-8c7770, x: {shape: [37, 3, 3], fill: mixed, strides: sliced}, min: 0.1, max: 300, dtype: int32}
  - {name: mix-80c9a4, x: {shape: [3, 135], fill: mixed}, min: -1, max: 1, dtype: int16}
  - {name: mix-092ebf, x: {shape: [519], fill: mixed, strides: sliced}, min: -inf, max: inf, dtype: uint8}
  - {name: mix-ac74b2, x: {shape: [1, 1, 4, 128], fill: mixed}, min: 0, max: 0.7, dtype: int8}
  - {name: mix-c1dbc4, x: {shape: [1295], fill: finite}, min: -315251973915934825, max: 100, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-25eaee, x: {shape: [1, 71, 1, 2, 2], fill: finite}, dtype: float16, grad: [x], dout: {strides: sliced}}
  - {name: mix-1e6b68, x: {shape: [71, 71], fill: finite, strides: sliced}, min: {tensor: 1e-12}, dtype: bfloat16}
  - {name: mix-9d1f89, x: {shape: [8, 8], fill: mixed}, min: -100, max: 131, dtype: float64, grad: [x], dout: {strides: transposed}}
  - {name: mix-68e5c0, x: {shape: [75, 75], fill: finite, strides: transposed}, min: 1e-12, dtype: int64}
  - {name: mix-1bd691, x: {shape: [4103], fill: mixed}, max: 0.000777, dtype: int32}
  - {name: mix-c598b3, x: {shape: [2, 1, 19, 19], fill: finite}, max: 4294967297, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-ffffcb, x: {shape: [7, 7, 5, 7, 1], fill: mixed, strides: sliced}, max: 4.0, dtype: uint8}
  - {name: mix-e4e26d, x: {shape: [2, 2, 3, 2, 2, 2], fill: mixed}, max: {tensor: 3}, dtype: int16}
  - {name: mix-4905b0, x: {shape: [71, 67], fill: finite}, min: 0, max: 1, dtype: int16}
  - {name: mix-752235, x: {shape: [2, 3, 256], fill: finite}, max: 0.1, grad: [x], dout: {fill: wide}}
  - {name: mix-6ae80c, x: {shape: [1031], fill: mixed}, min: -4, dtype: float64}
  - {name: mix-77d5d3, x: {shape: [4103], fill: huge}, min: -100, max: -0.25, dtype: float16}
---
op: abs
cases:
  - {name: mix-59612a, x: {shape: [263, 263], fill: finite, strides: transposed}}
  - {name: mix-9f231e, x: {shape: [8, 8, 8], fill: mixed, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-dd7c37, x: {shape: [3, 2, 5, 3, 3], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: wide}}
  - {name: mix-c08d49, x: {shape: [3, 3, 2, 2, 2, 2, 2], fill: finite}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-fd0400, x: {shape: [11, 3, 9, 2], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-4b8925, x: {shape: [16, 32], fill: finite, strides: sliced}, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-8c6eed, x: {shape: [3, 3, 3, 2, 3, 2], fill: finite}, dtype: int32}
  - {name: mix-d51e40, x: {shape: [9, 11, 11, 1, 1], fill: mixed, strides: sliced}, dtype: uint8}
  - {name: mix-dab959, x: {shape: [16, 16], fill: mixed}, dtype: int8}
  - {name: mix-97ad59, x: {shape: [263], fill: mixed, strides: sliced}, dtype: int16}
  - {name: mix-72ba21, x: {shape: [4, 4, 1, 16, 2], fill: finite}, dtype: complex128}
  - {name: mix-75199d, x: {shape: [71, 67], fill: mixed, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-242c4d, x: {shape: [2, 19, 37, 2], fill: mixed, strides: sliced}, dtype: float64, grad: [x], dout: {fill: integers, strides: sliced}}
---
op: neg
cases:
  - {name: mix-499f3e, x: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-8851bf, x: {shape: [8, 8, 8], fill: finite}, dtype: float16, grad: [x], dout: {fill: positive, strides: transposed}}
  - {name: mix-3d9bb1, x: {shape: [1, 1, 263, 2], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-a69ba5, x: {shape: [2, 2, 2, 16, 2], fill: mixed, strides: transposed}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-e6cae2, x: {shape: [3, 3, 2, 3, 2, 3, 3], fill: finite, strides: sliced}, dtype: int64}
  - {name: mix-7f32e4, x: {shape: [8, 64], fill: finite, strides: sliced}, grad: [x], dout: {fill: wide}}
  - {name: mix-ecaf7c, x: {shape: [71, 4, 1, 1], fill: finite, strides: sliced}, dtype: int32}
  - {name: mix-401556, x: {shape: [3, 3, 3, 3, 3], fill: mixed, strides: transposed}, dtype: int8}
  - {name: mix-0c636f, x: {shape: [2, 256, 1, 1], fill: mixed}, dtype: int16}
  - {name: mix-bbd93e, x: {shape: [2, 19, 2, 1, 2, 2, 1], fill: finite}, dtype: uint8}
  - {name: mix-0ac53e, x: {shape: [263], fill: finite}, dtype: int8}
  - {name: mix-e260db, x: {shape: [71, 67], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-ac6996, x: {shape: [64, 64], fill: finite}, dtype: bfloat16, grad: [x], dout: {strides: sliced}}
---
op: sign
cases:
  - {name: mix-f7c3d6, x: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-f82f52, x: {shape: [16, 16], fill: finite}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-8f6642, x: {shape: [5, 3, 3, 5, 3], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-bdc36d, x: {shape: [2, 128, 1, 1, 1], fill: mixed, strides: transposed}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-3a0239, x: {shape: [2, 2, 64], fill: mixed}, dtype: int64}
  - {name: mix-494ee9, x: {shape: [1, 2055, 1, 1], fill: finite, strides: sliced}, grad: [x], dout: {fill: wide}}
  - {name: mix-22229b, x: {shape: [3, 2, 2, 3, 3, 3], fill: mixed, strides: transposed}, dtype: int32}
  - {name: mix-87d0f9, x: {shape: [1, 8, 4, 4, 2], fill: finite, strides: sliced}, dtype: int16}
  - {name: mix-fefcc3, x: {shape: [7, 7, 7], fill: mixed, strides: sliced}, dtype: int8}
  - {name: mix-98c2f6, x: {shape: [5, 67], fill: finite, strides: transposed}, dtype: uint8}
  - {name: mix-6e699d, x: {shape: [67, 67], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-1e1822, x: {shape: [8, 16, 16], fill: mixed}, dtype: bfloat16, grad: [x], dout: {strides: transposed}}
---
op: square
cases:
  - {name: mix-a41cf5, x: {shape: [263, 263], fill: finite}}
  - {name: mix-ad963c, x: {shape: [2, 2, 4, 4, 4], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-f1a19d, x: {shape: [16, 16], fill: mixed, strides: transposed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-27628d, x: {shape: [3, 3, 5, 5, 2, 1, 1], fill: mixed}, dtype: float64, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-4633ad, x: {shape: [5, 5, 9, 2], fill: finite, strides: transposed}, dtype: int64}
  - {name: mix-4749d1, x: {shape: [2, 2, 64], fill: finite}, grad: [x], dout: {fill: wide}}
  - {name: mix-70bdd9, x: {shape: [3, 5, 2, 5, 2], fill: mixed, strides: sliced}, dtype: int32}
  - {name: mix-4f675a, x: {shape: [3, 3, 2, 2, 2, 2, 2], fill: mixed, strides: sliced}, dtype: int8}
  - {name: mix-45903a, x: {shape: [2, 2, 71], fill: mixed, strides: transposed}, dtype: uint8}
  - {name: mix-d70448, x: {shape: [2, 1, 2, 8, 8], fill: finite, strides: transposed}, dtype: int16}
  - {name: mix-93fa38, x: {shape: [1, 1, 1031, 5], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-4e00ce, x: {shape: [64, 64], fill: mixed}, dtype: float64, grad: [x], dout: {fill: integers, strides: sliced}}
---
op: bitwise_not
cases:
  - {name: mix-d650f4, x: {shape: [16, 16], fill: mixed}, dtype: int64}
  - {name: mix-d41787, x: {shape: [3, 5, 3, 3, 2], fill: finite, strides: sliced}, dtype: int32}
  - {name: mix-ce0625, x: {shape: [19, 3, 19, 1, 1, 2, 1], fill: mixed, strides: transposed}, dtype: bool}
  - {name: mix-4bed41, x: {shape: [19, 19], fill: finite}, dtype: uint8}
  - {name: mix-5f131d, x: {shape: [4, 4, 4, 4], fill: finite, strides: transposed}, dtype: int8}
  - {name: mix-9e5c3f, x: {shape: [8, 8, 4], fill: mixed, strides: sliced}, dtype: int16}
  - {name: mix-b86a09, x: {shape: [67, 67], fill: finite, strides: sliced}, dtype: int64}
  - {name: mix-98c4db, x: {shape: [64, 64], fill: mixed}, dtype: int32}
  - {name: mix-2a3180, x: {shape: [2, 2, 263, 1], fill: finite}, dtype: int16}
  - {name: mix-fb65c3, x: {shape: [4103], fill: mixed}, dtype: int8}
  - {name: mix-728178, x: {shape: [1, 2, 128, 2, 2], fill: mixed, strides: sliced}, dtype: uint8}
  - {name: mix-e1ff16, x: {shape: [2, 263, 3], fill: finite, strides: transposed}, dtype: bool}
  - {name: mix-63f71c, x: {shape: [8199, 1, 1], fill: halves, strides: transposed}, dtype: int64}
---
op: round
cases:
  - {name: mix-0cba65, x: {shape: [263, 263], fill: mixed, strides: transposed}, decimals: 3}
  - {name: mix-ad6fa7, x: {shape: [8, 8, 8], fill: mixed}, decimals: 4, dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-91e8cf, x: {shape: [2, 2, 9, 3, 3], fill: mixed, strides: transposed}, decimals: -1, dtype: bfloat16, grad: [x], dout: {fill: wide}}
  - {name: mix-8cb845, x: {shape: [8, 8, 8], fill: finite}, dtype: float64, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-2847cf, x: {shape: [5, 14, 5], fill: finite}, decimals: 17, dtype: int64}
  - {name: mix-88e1f0, x: {shape: [1, 8, 2, 16], fill: finite}, decimals: 1, grad: [x], dout: {fill: integers}}
  - {name: mix-c0ecff, x: {shape: [8, 8, 1, 4, 1], fill: mixed, strides: sliced}, decimals: -2, dtype: int32}
  - {name: mix-a8ec69, x: {shape: [1, 3, 135, 2], fill: mixed, strides: sliced}, dtype: int8}
  - {name: mix-b866ff, x: {shape: [2, 3, 1, 1, 3, 19], fill: finite}, decimals: -1, dtype: int16}
  - {name: mix-1034a1, x: {shape: [8, 8, 8], fill: finite}, decimals: -1, dtype: uint8}
  - {name: mix-24ec44, x: {shape: [19, 64], fill: finite, strides: transposed}, dtype: complex128, grad: [x], dout: {fill: wide}}
  - {name: mix-c3d60f, x: {shape: [71, 67], fill: mixed}, decimals: -1, dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-649f3d, x: {shape: [2055], fill: mixed}, decimals: 2, dtype: bfloat16, grad: [x], dout: {fill: integers}}
  - {name: mix-8d3f60, x: {shape: [2055, 1], fill: finite}, decimals: -2, dtype: float64, grad: [x], dout: {fill: ones, strides: transposed}}
---
op: reciprocal
cases:
  - {name: mix-d3203d, x: {shape: [263, 263], fill: finite, strides: transposed}}
  - {name: mix-a63619, x: {shape: [2, 71, 1, 2, 1, 1], fill: finite, strides: sliced}, dtype: int64}
  - {name: mix-463fc2, x: {shape: [19, 19], fill: mixed, strides: transposed}, dtype: int32}
  - {name: mix-a5bd86, x: {shape: [1, 519, 2, 1], fill: finite, strides: sliced}, dtype: int8}
  - {name: mix-b8cb3a, x: {shape: [3, 37, 3], fill: finite}, dtype: int16}
  - {name: mix-d089cd, x: {shape: [1, 256, 2], fill: finite}, dtype: uint8}
  - {name: mix-b14bb3, x: {shape: [1, 2055, 2], fill: finite, strides: transposed}}
  - {name: mix-77817c, x: {shape: [64, 64], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-d0185b, x: {shape: [1, 2, 3, 3, 19, 2, 3], fill: finite, strides: transposed}, dtype: float64}
  - {name: mix-59fe33, x: {shape: [4103], fill: finite, strides: sliced}, dtype: int32}
  - {name: mix-53ab8c, x: {shape: [3, 2, 3, 71, 3], fill: mixed}, dtype: uint8}
  - {name: mix-200843, x: {shape: [1031, 2], fill: finite, strides: sliced}, dtype: int8}
  - {name: mix-212e32, x: {shape: [1, 263], fill: mixed}, dtype: int16}
  - {name: mix-b21aef, x: {shape: [7, 11, 5, 5], fill: finite}, dtype: float16}
  - {name: mix-b5f257, x: {shape: [71, 71], fill: positive, strides: transposed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
---
op: sqrt
cases:
  - {name: mix-6f74f3, x: {shape: [64, 64], fill: mixed}, grad: [x], dout: {fill: wide}}
  - {name: mix-39e9ab, x: {shape: [263, 263], fill: positive, strides: transposed}}
  - {name: mix-ec929d, x: {shape: [2, 8, 2, 2, 8], fill: mixed, strides: sliced}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-a09d59, x: {shape: [2, 5, 5, 5], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-74aa81, x: {shape: [5, 3, 3, 5, 5, 1, 1], fill: finite, strides: transposed}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-42d66a, x: {shape: [1, 1, 1, 2, 263], fill: finite, strides: sliced}, dtype: int64}
  - {name: mix-5261cb, x: {shape: [263, 1, 1], fill: mixed, strides: sliced}, dtype: int32}
  - {name: mix-d66ab7, x: {shape: [4, 4, 4, 4], fill: finite, strides: transposed}, dtype: int16}
  - {name: mix-b4dda3, x: {shape: [256], fill: finite}, dtype: int8}
  - {name: mix-6d48f5, x: {shape: [2, 2, 2, 2, 2, 3, 3], fill: finite}, dtype: uint8}
  - {name: mix-04de0f, x: {shape: [2, 519, 2], fill: finite}, dtype: float16, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-9b02f6, x: {shape: [4103], fill: mixed, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: positive, strides: sliced}}
---
op: rsqrt
cases:
  - {name: mix-e374cb, x: {shape: [8, 32], fill: mixed}, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-0888cc, x: {shape: [263, 263], fill: positive}}
  - {name: mix-657961, x: {shape: [16, 16], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-8607ac, x: {shape: [1, 135, 2, 1, 1], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-9d24a1, x: {shape: [2, 3, 37, 2], fill: finite, strides: transposed}, dtype: float64, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-eaa13e, x: {shape: [2, 1, 128, 1, 1], fill: mixed, strides: sliced}, dtype: int64}
  - {name: mix-bcc6d9, x: {shape: [1, 2, 2, 2, 1, 2, 19], fill: finite}, dtype: int32}
  - {name: mix-b84a07, x: {shape: [64, 2, 2], fill: finite}, dtype: int8}
  - {name: mix-9c8526, x: {shape: [2, 71, 2], fill: mixed, strides: sliced}, dtype: uint8}
  - {name: mix-ffcffb, x: {shape: [256], fill: finite}, dtype: int16}
  - {name: mix-614a34, x: {shape: [67, 71], fill: mixed, strides: transposed}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-bb0ca7, x: {shape: [64, 64], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
---
op: exp
cases:
  - {name: mix-b0eb90, x: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-af9b91, x: {shape: [16, 16], fill: finite}, dtype: float16, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-a70d3d, x: {shape: [2, 2, 2, 8, 8], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-2d76c9, x: {shape: [3, 2, 71, 1], fill: mixed, strides: sliced}, dtype: float64, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-e15974, x: {shape: [1, 1, 2, 3, 7, 7], fill: finite}, dtype: int64}
  - {name: mix-189252, x: {shape: [2, 64, 2], fill: mixed, strides: sliced}, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-e4e8d2, x: {shape: [64, 8], fill: mixed, strides: transposed}, dtype: int32}
  - {name: mix-959d38, x: {shape: [263, 4, 1, 1, 1], fill: finite}, dtype: int16}
  - {name: mix-69dd11, x: {shape: [2, 75, 2], fill: finite, strides: transposed}, dtype: int8}
  - {name: mix-3538c3, x: {shape: [5, 64], fill: finite}, dtype: uint8}
  - {name: mix-6edf7d, x: {shape: [1, 4103, 1], fill: mixed, strides: transposed}, dtype: float16, grad: [x], dout: {fill: integers}}
  - {name: mix-b63716, x: {shape: [71, 67], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
---
op: expm1
cases:
  - {name: mix-b91fb5, x: {shape: [263, 263], fill: mixed}}
  - {name: mix-4b50a4, x: {shape: [8, 8, 8], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-e72166, x: {shape: [3, 11, 3, 2, 2], fill: finite, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: positive, strides: transposed}}
  - {name: mix-3f61b1, x: {shape: [1, 519, 1, 1], fill: finite, strides: transposed}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-ce560f, x: {shape: [7, 5, 5, 2], fill: mixed}, dtype: int64}
  - {name: mix-ab3058, x: {shape: [256], fill: finite}, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-21673a, x: {shape: [4, 3, 2, 4, 4], fill: mixed, strides: transposed}, dtype: int32}
  - {name: mix-858dba, x: {shape: [1, 1, 263], fill: finite, strides: sliced}, dtype: uint8}
  - {name: mix-17acc2, x: {shape: [3, 3, 3, 19, 2], fill: finite}, dtype: int8}
  - {name: mix-4119e8, x: {shape: [8, 8, 3, 1, 2, 1], fill: mixed, strides: sliced}, dtype: int16}
  - {name: mix-b82992, x: {shape: [2, 1, 1, 1031], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-df4992, x: {shape: [2, 2, 2, 2, 2, 3, 2], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-db2438, x: {shape: [71, 71], fill: finite, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: positive, strides: transposed}}
---
op: log
cases:
  - {name: mix-731756, x: {shape: [263, 263], fill: mixed}}
  - {name: mix-c5ba49, x: {shape: [8, 8, 8], fill: mixed, strides: sliced}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-e4f422, x: {shape: [3, 2, 3, 5, 5], fill: finite, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: integers}}
  - {name: mix-1a4932, x: {shape: [1, 1, 19, 19], fill: mixed, strides: sliced}, dtype: float64, grad: [x], dout: {fill: wide}}
  - {name: mix-8f8347, x: {shape: [3, 3, 2, 2, 2, 2, 2], fill: finite, strides: transposed}, dtype: int64}
  - {name: mix-109a96, x: {shape: [16, 16], fill: finite}, grad: [x], dout: {fill: ones, strides: sliced}}
  - {name: mix-1faba2, x: {shape: [4, 2, 2, 4, 4], fill: mixed}, dtype: int32}
  - {name: mix-b56586, x: {shape: [3, 37, 3], fill: finite, strides: transposed}, dtype: int16}
  - {name: mix-59192e, x: {shape: [256], fill: finite}, dtype: int8}
  - {name: mix-e12f68, x: {shape: [11, 5, 5, 1], fill: mixed}, dtype: uint8}
  - {name: mix-cd6472, x: {shape: [2, 1031, 2], fill: mixed, strides: sliced}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-63dc70, x: {shape: [64, 64], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: integers, strides: transposed}}
---
op: log2
cases:
  - {name: mix-398188, x: {shape: [263, 263], fill: finite, strides: transposed}}
  - {name: mix-0bce99, x: {shape: [8, 64], fill: mixed}, dtype: float16, grad: [x], dout: {fill: wide}}
  - {name: mix-a65cde, x: {shape: [5, 2, 5, 5], fill: finite}, dtype: float64, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-b9094e, x: {shape: [19, 2, 3, 3, 2], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-78c22b, x: {shape: [4, 4, 4, 4], fill: finite, strides: sliced}, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-3ea900, x: {shape: [2, 263, 1], fill: finite}, dtype: int32}
  - {name: mix-80c054, x: {shape: [2, 2, 3, 3, 2, 3, 3], fill: finite}, dtype: int16}
  - {name: mix-dccbbf, x: {shape: [19, 19], fill: mixed}, dtype: int8}
  - {name: mix-018f34, x: {shape: [2, 2, 64], fill: finite, strides: transposed}, dtype: uint8}
  - {name: mix-19e8cf, x: {shape: [2, 2055, 1], fill: mixed, strides: sliced}, dtype: bfloat16}
  - {name: mix-0caf7f, x: {shape: [64, 64], fill: mixed}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-b0e71e, x: {shape: [4103], fill: mixed}, grad: [x], dout: {fill: integers}}
---
op: log10
cases:
  - {name: mix-56d5a2, x: {shape: [263, 263], fill: finite}}
  - {name: mix-d9c9cd, x: {shape: [16, 16], fill: mixed, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-658957, x: {shape: [3, 3, 3, 3, 3], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-512e17, x: {shape: [4, 4, 4, 4], fill: finite}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-311ca2, x: {shape: [263, 1, 1], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-9f91d3, x: {shape: [3, 7, 2, 7], fill: mixed, strides: sliced}, dtype: int64}
  - {name: mix-751039, x: {shape: [32, 32], fill: mixed, strides: sliced}, grad: [x]}
  - {name: mix-ff2c18, x: {shape: [2, 3, 2, 2, 3, 3, 3], fill: finite, strides: transposed}, dtype: int32}
  - {name: mix-495cf2, x: {shape: [263], fill: mixed}, dtype: int16}
  - {name: mix-0c9ba5, x: {shape: [16, 8, 4], fill: finite}, dtype: uint8}
  - {name: mix-c62911, x: {shape: [7, 5, 1, 3, 3], fill: finite}, dtype: int8}
  - {name: mix-3d4590, x: {shape: [19, 2, 19, 3, 2], fill: mixed}, dtype: float16, grad: [x], dout: {fill: wide, strides: transposed}}
---
op: log1p
cases:
  - {name: mix-2e4ee5, x: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-c836d1, x: {shape: [8, 8, 8], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-ce8933, x: {shape: [19, 1, 5, 5, 1], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-9aa7d5, x: {shape: [2, 2, 8, 2, 8, 1, 1], fill: finite, strides: sliced}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-4d9561, x: {shape: [4, 4, 5, 4], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-d69384, x: {shape: [2, 1, 1, 2, 64], fill: finite, strides: transposed}, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-ecc81f, x: {shape: [16, 16], fill: mixed, strides: sliced}, dtype: int32}
  - {name: mix-bc5c6f, x: {shape: [3, 135, 1], fill: mixed, strides: sliced}, dtype: int8}
  - {name: mix-592313, x: {shape: [19, 19], fill: finite}, dtype: int16}
  - {name: mix-8fe5ab, x: {shape: [2, 1031, 1, 1], fill: finite}, dtype: uint8}
  - {name: mix-3154b8, x: {shape: [19, 19, 3, 2, 2, 1, 1], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-81ce02, x: {shape: [64, 64], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
---
op: sin
cases:
  - {name: mix-1b53e5, x: {shape: [263, 263], fill: finite, strides: transposed}}
  - {name: mix-446cd7, x: {shape: [8, 8, 8], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-aa998a, x: {shape: [1, 1, 1, 263, 2], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-ff9f48, x: {shape: [3, 2, 7, 7], fill: mixed, strides: sliced}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-19d650, x: {shape: [2, 2, 2, 19, 2, 1, 1], fill: finite}, dtype: int64}
  - {name: mix-24f414, x: {shape: [16, 16], fill: finite}, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-783535, x: {shape: [2, 128, 1, 1], fill: mixed, strides: sliced}, dtype: int32}
  - {name: mix-725977, x: {shape: [9, 7, 5], fill: mixed}, dtype: int8}
  - {name: mix-6d0078, x: {shape: [2, 2, 1, 4, 16], fill: finite, strides: transposed}, dtype: int16}
  - {name: mix-87d757, x: {shape: [2, 1, 263, 1], fill: mixed, strides: sliced}, dtype: uint8}
  - {name: mix-abfd77, x: {shape: [67, 67], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-08d740, x: {shape: [1, 2055, 2], fill: mixed, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: wide}}
---
op: cos
cases:
  - {name: mix-ec0f21, x: {shape: [263, 263], fill: finite}}
  - {name: mix-50893e, x: {shape: [16, 16], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-b1c7b6, x: {shape: [9, 1, 7, 7, 1], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-61e993, x: {shape: [4, 4, 4, 4], fill: mixed, strides: transposed}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-944816, x: {shape: [3, 2, 3, 3, 2, 3], fill: finite, strides: transposed}, dtype: int64}
  - {name: mix-117576, x: {shape: [2, 4, 32], fill: finite}, grad: [x], dout: {fill: wide}}
  - {name: mix-f8cca7, x: {shape: [2, 263, 1], fill: mixed, strides: sliced}, dtype: int32}
  - {name: mix-b23fc1, x: {shape: [263, 1, 1, 1], fill: finite, strides: transposed}, dtype: int16}
  - {name: mix-949b05, x: {shape: [19, 19], fill: mixed}, dtype: uint8}
  - {name: mix-32bb7c, x: {shape: [263], fill: mixed}, dtype: int8}
  - {name: mix-fc3150, x: {shape: [3, 2, 2, 71, 3], fill: finite}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-5ee3e6, x: {shape: [64, 64], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
---
op: tanh
cases:
  - {name: mix-23b388, x: {shape: [1, 1, 1, 2, 32775], fill: mixed}}
  - {name: mix-2f0f11, x: {shape: [8, 8, 8], fill: finite}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-8d3996, x: {shape: [19, 19], fill: finite, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-4a9f04, x: {shape: [2, 3, 19, 3, 1, 2, 1], fill: mixed}, dtype: float64, grad: [x], dout: {fill: wide}}
  - {name: mix-80e3a5, x: {shape: [3, 5, 5, 5], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-964efa, x: {shape: [4, 4, 4, 4], fill: mixed, strides: transposed}, grad: [x], dout: {fill: positive}}
  - {name: mix-487907, x: {shape: [64, 5], fill: finite, strides: sliced}, dtype: int32}
  - {name: mix-93ab1a, x: {shape: [263, 1, 1], fill: finite}, dtype: int16}
  - {name: mix-2d9cac, x: {shape: [2, 263, 2, 1, 1], fill: finite, strides: sliced}, dtype: uint8}
  - {name: mix-171017, x: {shape: [1, 1, 8, 8, 8], fill: mixed}, dtype: int8}
  - {name: mix-146253, x: {shape: [67, 71], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-293bc0, x: {shape: [8, 8, 8, 1, 1], fill: mixed}, dtype: bfloat16, grad: [x], dout: {strides: transposed}}
---
op: erf
cases:
  - {name: mix-8c4b4f, x: {shape: [263, 263], fill: positive, strides: transposed}}
  - {name: mix-3fbf57, x: {shape: [16, 16], fill: finite, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-56049e, x: {shape: [1, 2, 2, 1, 3, 5, 5], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-f23e4c, x: {shape: [4, 2, 2, 4, 4], fill: finite, strides: sliced}, dtype: float64, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-9bc8d2, x: {shape: [19, 2, 3, 3], fill: finite}, dtype: int64}
  - {name: mix-32898e, x: {shape: [8, 16, 8], fill: finite}, grad: [x], dout: {fill: integers}}
  - {name: mix-a6d3a8, x: {shape: [2, 3, 2, 5, 5], fill: mixed, strides: sliced}, dtype: int32}
  - {name: mix-90e764, x: {shape: [1, 1, 1031, 2], fill: finite, strides: sliced}, dtype: uint8}
  - {name: mix-984e73, x: {shape: [5, 64], fill: mixed}, dtype: int8}
  - {name: mix-10eca9, x: {shape: [17, 20], fill: finite}, dtype: int16}
  - {name: mix-368132, x: {shape: [2055, 1, 2, 1], fill: finite, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-ceb3c1, x: {shape: [64, 64], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: wide}}
---
op: floor
cases:
  - {name: mix-6815a0, x: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-97a265, x: {shape: [16, 16], fill: finite}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-69f6f5, x: {shape: [2, 3, 19, 2, 3], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-254180, x: {shape: [128, 1, 2, 1], fill: mixed}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-dfc10b, x: {shape: [3, 2, 2, 2, 3, 2, 2], fill: finite}, grad: [x], dout: {fill: wide}}
  - {name: mix-da4eb3, x: {shape: [1, 2, 519, 2, 1], fill: finite}, dtype: float16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-aa17fc, x: {shape: [64, 64], fill: mixed, strides: sliced}, dtype: bfloat16, grad: [x], dout: {strides: sliced}}
  - {name: mix-23f1c7, x: {shape: [2, 263, 1], fill: mixed, strides: sliced}, dtype: float64, grad: [x], dout: {fill: positive}}
  - {name: mix-1723ba, x: {shape: [4103], fill: finite}, grad: [x], dout: {fill: integers, strides: sliced}}
---
op: ceil
cases:
  - {name: mix-31f8bc, x: {shape: [1, 65543, 1], fill: finite}}
  - {name: mix-456bbb, x: {shape: [16, 8, 8], fill: mixed, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-0290c6, x: {shape: [19, 19], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-c84d96, x: {shape: [2, 1, 1, 2, 135], fill: mixed, strides: transposed}, dtype: float64, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-861ae0, x: {shape: [4, 4, 4, 4], fill: mixed}, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-b42a15, x: {shape: [3, 2, 1, 2, 3, 1, 19], fill: mixed}, dtype: float16, grad: [x], dout: {fill: positive, strides: transposed}}
  - {name: mix-711fc0, x: {shape: [3, 19, 7, 3], fill: mixed, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-7a03e6, x: {shape: [4103], fill: finite}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-50a0d0, x: {shape: [135, 71], fill: finite, strides: sliced}, grad: [x], dout: {strides: sliced}}
---
op: isnan
cases:
  - {name: mix-f1b0ac, x: {shape: [16, 16], fill: mixed}}
  - {name: mix-bb7ea8, x: {shape: [1, 4, 8, 4, 4], fill: mixed, strides: sliced}, dtype: float64}
  - {name: mix-0c980a, x: {shape: [7, 8, 8], fill: mixed}, dtype: float16}
  - {name: mix-be8979, x: {shape: [2, 1, 3, 1, 135], fill: mixed, strides: transposed}, dtype: complex128}
  - {name: mix-89d6a5, x: {shape: [263, 2], fill: mixed}, dtype: complex64}
  - {name: mix-98c485, x: {shape: [1, 1, 1, 2055, 2], fill: mixed}, dtype: bfloat16}
  - {name: mix-7867c3, x: {shape: [3, 3, 2, 2, 3, 2, 2], fill: mixed, strides: transposed}}
  - {name: mix-325591, x: {shape: [71, 71], fill: mixed, strides: sliced}, dtype: float64}
  - {name: mix-47050c, x: {shape: [4103, 2], fill: mixed, strides: sliced}, dtype: float16}
  - {name: mix-adc967, x: {shape: [16, 8, 8], fill: mixed, strides: transposed}, dtype: complex128}
  - {name: mix-a28942, x: {shape: [7, 64], fill: mixed}, dtype: bfloat16}
  - {name: mix-1318b1, x: {shape: [2, 71, 2, 2, 2], fill: mixed, strides: sliced}, dtype: complex64}
  - {name: mix-acf9aa, x: {shape: [4103], fill: rare}}
  - {name: mix-a688b6, x: {shape: [0, 2, 2, 263, 2], fill: mixed}, dtype: bfloat16}
---
op: isinf
cases:
  - {name: mix-7c6fb5, x: {shape: [8, 8, 8], fill: mixed}}
  - {name: mix-76de87, x: {shape: [3, 3, 3, 3, 3, 3, 3], fill: mixed, strides: sliced}, dtype: float16}
  - {name: mix-9d5c44, x: {shape: [1, 128, 2, 2, 1], fill: mixed, strides: transposed}, dtype: float64}
  - {name: mix-954c54, x: {shape: [16, 16], fill: mixed, strides: sliced}, dtype: bfloat16}
  - {name: mix-4b0325, x: {shape: [2, 2, 128], fill: mixed}, dtype: complex128}
  - {name: mix-1ccf72, x: {shape: [37, 37], fill: mixed}, dtype: complex64}
  - {name: mix-9cde41, x: {shape: [1, 4103], fill: mixed, strides: transposed}}
  - {name: mix-536c9f, x: {shape: [64, 64], fill: mixed, strides: sliced}, dtype: float64}
  - {name: mix-e9f8bd, x: {shape: [19, 3, 19, 2, 3], fill: mixed}, dtype: bfloat16}
  - {name: mix-962b2e, x: {shape: [8, 16, 8], fill: mixed}, dtype: float16}
  - {name: mix-a06de6, x: {shape: [4103, 1], fill: mixed}, dtype: complex128}
  - {name: mix-38ade7, x: {shape: [2, 2, 2, 2, 135], fill: mixed}, dtype: complex64}
  - {name: mix-09968b, x: {shape: [2, 2, 19, 1, 1, 3, 19], fill: masked, strides: sliced}}
---
op: isfinite
cases:
  - {name: mix-8936da, x: {shape: [16, 16], fill: mixed}}
  - {name: mix-5ca763, x: {shape: [64, 8], fill: mixed, strides: transposed}, dtype: float64}
  - {name: mix-f7c293, x: {shape: [16, 16], fill: mixed, strides: sliced}, dtype: float16}
  - {name: mix-18825f, x: {shape: [2, 37, 5], fill: mixed, strides: transposed}, dtype: complex128}
  - {name: mix-be50a9, x: {shape: [256, 1, 1, 2], fill: mixed}, dtype: complex64}
  - {name: mix-c03fa2, x: {shape: [67, 67], fill: mixed, strides: transposed}, dtype: bfloat16}
  - {name: mix-8062cc, x: {shape: [3, 3, 3, 2, 2, 3, 2], fill: mixed, strides: sliced}}
  - {name: mix-8639d4, x: {shape: [1, 71, 71, 1, 1], fill: mixed}, dtype: float64}
  - {name: mix-2f77ae, x: {shape: [2, 8199, 1], fill: mixed}, dtype: float16}
  - {name: mix-ecf85b, x: {shape: [64, 64], fill: mixed, strides: sliced}, dtype: complex128}
  - {name: mix-b06003, x: {shape: [16, 16, 16], fill: mixed}, dtype: complex64}
  - {name: mix-d08932, x: {shape: [1, 1, 2, 8199], fill: mixed}, dtype: bfloat16}
---
op: logical_not
cases:
  - {name: mix-16c5cf, x: {shape: [4, 8, 4, 2, 2], fill: mixed, strides: sliced}}
  - {name: mix-57c04f, x: {shape: [19, 19], fill: finite, strides: transposed}, dtype: float16}
  - {name: mix-8cf08b, x: {shape: [1, 1, 135, 2], fill: mixed}, dtype: bfloat16}
  - {name: mix-94ef6e, x: {shape: [2, 19, 19, 2, 1, 1], fill: mixed, strides: sliced}, dtype: int64}
  - {name: mix-ee3f4b, x: {shape: [7, 64], fill: finite}, dtype: float64}
  - {name: mix-b551c0, x: {shape: [263, 1, 1], fill: finite, strides: transposed}, dtype: int32}
  - {name: mix-0a5a39, x: {shape: [64, 64], fill: finite, strides: transposed}, dtype: uint8}
  - {name: mix-fc99c4, x: {shape: [1, 2055, 1], fill: finite, strides: transposed}, dtype: int8}
  - {name: mix-9e6f3b, x: {shape: [2, 263], fill: mixed, strides: transposed}, dtype: int16}
  - {name: mix-d58695, x: {shape: [16, 4, 4], fill: mixed}, dtype: complex128}
  - {name: mix-667f3b, x: {shape: [2, 1, 2, 128], fill: mixed, strides: transposed}, dtype: complex64}
  - {name: mix-55ab89, x: {shape: [256], fill: mixed, strides: sliced}, dtype: bool}
  - {name: mix-71f7e6, x: {shape: [71, 71], fill: finite, strides: transposed}}
  - {name: mix-10ad66, x: {shape: [1, 3, 3, 1, 1, 19, 19], fill: mixed, strides: sliced}, dtype: float16}
  - {name: mix-211e19, x: {shape: [2, 2055], fill: finite, strides: sliced}, dtype: bfloat16}
---
op: scale
cases:
  - {name: mix-e24cfe, x: {shape: [263, 263], fill: finite, strides: sliced}}
  - {name: mix-c08cdf, x: {shape: [8, 8, 8], fill: finite, strides: transposed}, scale: {tensor: 1.0}, bias: -2.0, bias_after_scale: false, dtype: float16, grad: [x], dout: {fill: integers}}
  - {name: mix-e1d71b, x: {shape: [7, 4, 2, 4, 2], fill: finite}, bias: 5, bias_after_scale: false, act: sigmoid, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-2d6bc3, x: {shape: [2, 2, 64], fill: mixed}, scale: 105, bias: -2.0, act: relu, dtype: float64, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-5ec62f, x: {shape: [16, 16], fill: mixed}, scale: -10000.0, bias_after_scale: false, dtype: int64}
  - {name: mix-023f0e, x: {shape: [19, 5, 1, 5], fill: mixed}, scale: -1.0, grad: [x], dout: {fill: positive}}
  - {name: mix-bb7d63, x: {shape: [1, 64, 2, 2, 2], fill: finite, strides: sliced}, scale: 3, dtype: int32}
  - {name: mix-b2360d, x: {shape: [1031], fill: finite, strides: sliced}, scale: 2.0, bias: 5, bias_after_scale: false, dtype: int8}
  - {name: mix-c35cec, x: {shape: [64, 64], fill: finite}, scale: -10000.0, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-1733de, x: {shape: [1, 3, 2, 19, 2, 7, 7], fill: mixed, strides: transposed}, bias: 5, act: sigmoid, dtype: float16, grad: [x], dout: {strides: transposed}}
  - {name: mix-13ba90, x: {shape: [8, 7, 7], fill: mixed, strides: transposed}, bias_after_scale: false, act: tanh, dtype: float64, grad: [x], dout: {fill: positive}}
  - {name: mix-a0b1c0, x: {shape: [71, 37], fill: masked}, scale: 3, act: relu, dtype: float16, grad: [x], dout: {fill: positive, strides: transposed}}
  - {name: mix-875eb4, x: {shape: [4, 4, 4, 3, 4], fill: finite}, scale: 0.0003, bias: -2.0, dtype: complex128}
  - {name: mix-c4a2a9, x: {shape: [2, 1, 1031], fill: positive}, scale: -1.0, bias: -2.0, bias_after_scale: false, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-7e9ee3, x: {shape: [4, 4, 4, 4, 4], fill: mixed}, scale: 3, bias: 5, bias_after_scale: false, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-013fdf, x: {shape: [71, 67], fill: wide, strides: transposed}, scale: -10000.0, bias: 1.0, bias_after_scale: false, dtype: int64}
