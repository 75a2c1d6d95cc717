# Combinations of types, shapes, parameters and data, from `conformance cover`.
op: add
cases:
  - {name: mix-0cfc09, x: {shape: [263], fill: mixed}, y: {shape: [263, 263], fill: mixed}}
  - {name: mix-ddb716, x: {shape: [1, 1, 2, 3, 19, 2], fill: mixed}, y: {shape: [1, 3, 2, 3, 19, 2], fill: mixed}, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-bfeef0, x: {shape: [16, 16], fill: finite}, y: {shape: [16, 16], fill: finite}, dtype: bfloat16, grad: [x, y], dout: {fill: wide}}
  - {name: mix-1f9c97, x: {shape: [], fill: finite}, y: {shape: [16, 16], fill: finite}, dtype: float64, grad: [x, y], dout: {fill: integers, strides: sliced}}
  - {name: mix-86ca77, x: {shape: [2, 2, 1, 2], fill: mixed, strides: sliced}, y: {shape: [2, 1, 135, 2], fill: mixed, strides: sliced}, dtype: int64}
  - {name: mix-b7824a, x: {shape: [16, 16], fill: mixed, strides: transposed}, y: {shape: [], fill: mixed}, dtype: int32}
  - {name: mix-000869, x: {shape: [2, 1, 19, 19, 1, 2, 3], fill: finite}, y: {shape: [1, 19, 19, 2, 2, 1], fill: finite, strides: transposed}, dtype: int16}
  - {name: mix-5b2d9a, x: {shape: [19, 19], fill: mixed, strides: sliced}, y: {shape: [19, 19], fill: mixed, strides: transposed}, dtype: int8}
  - {name: mix-a65d78, x: {shape: [1, 9, 11], fill: finite, strides: transposed}, y: {shape: [9, 9, 1], fill: finite, strides: sliced}, dtype: uint8}
  - {name: mix-13a655, x: {shape: [1, 135, 2], fill: finite}, y: {shape: [2, 1, 135, 2], fill: finite}, grad: [x, y], dout: {fill: wide, strides: sliced}}
  - {name: mix-e2db6c, x: {shape: [2, 1, 8], fill: mixed}, y: {shape: [2, 32, 8], fill: mixed}, dtype: bool}
  - {name: mix-21e9b5, x: {shape: [], fill: mixed}, y: [1031], dtype: complex128, grad: [x, y]}
  - {name: mix-246e99, x: {shape: [64, 64], fill: mixed}, y: {shape: [64], fill: mixed}, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-f773b4, x: {shape: [19, 2, 2, 2, 3, 1, 3], fill: huge}, y: {shape: [19, 2, 2, 1, 1, 3, 3], fill: huge, strides: sliced}, dtype: bfloat16, grad: [x, y], dout: {fill: ones, strides: transposed}}
  - {name: mix-ac3ca2, x: {shape: [2, 2, 2, 64, 3], fill: mixed}, y: {shape: [2, 2, 2, 64, 3], fill: mixed, strides: transposed}, dtype: float64, grad: [x, y]}
  - {name: mix-c841a6, x: {shape: [], fill: negative}, y: {shape: [67, 71], fill: negative}, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-1afde2, x: {shape: [263, 2, 2, 1, 1], fill: mixed, strides: sliced}, y: {shape: [2], fill: mixed}, dtype: bfloat16}
  - {name: mix-2107d0, x: {shape: [67, 71], fill: finite, strides: transposed}, y: {shape: [67, 71], fill: finite}, dtype: int64}
---
op: subtract
cases:
  - {name: mix-be57fc, x: {shape: [263, 1], fill: mixed}, y: {shape: [263, 263], fill: mixed, strides: transposed}, alpha: 2}
  - {name: mix-2ff2be, x: {shape: [1, 1, 2, 3, 3, 19], fill: finite}, y: {shape: [1, 2, 1, 3, 3, 19], fill: finite}, alpha: -3, dtype: float16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-6f06a2, x: {shape: [32, 8], fill: mixed, strides: transposed}, y: {shape: [32, 8], fill: mixed}, alpha: -3, dtype: float64, grad: [x, y], dout: {fill: integers}}
  - {name: mix-4c0209, x: {shape: [1, 3, 1, 3, 3, 1, 3], fill: mixed, strides: transposed}, y: {shape: [3, 3, 1, 1, 1], fill: mixed}, alpha: 5, dtype: int64}
  - {name: mix-99e71d, x: {shape: [4, 4, 4, 1], fill: mixed}, y: {shape: [4, 4], fill: mixed}, alpha: 4, dtype: int64}
  - {name: mix-641708, x: {shape: [2, 3, 3, 3, 2, 2, 3], fill: mixed, strides: sliced}, y: [2, 1, 3, 1, 2, 1, 3], dtype: bfloat16, grad: [x, y], dout: {fill: wide, strides: sliced}}
  - {name: mix-88f888, x: {shape: [37, 37], fill: finite}, y: {shape: [37], fill: finite}, alpha: 300, dtype: int32}
  - {name: mix-6a07f1, x: {shape: [23, 23], fill: mixed}, y: {shape: [23], fill: mixed}, alpha: 0.0003, grad: [x, y], dout: {strides: sliced}}
  - {name: mix-989fca, x: {shape: [5, 5, 1, 1], fill: finite}, y: {shape: [5, 5, 5, 8], fill: finite}, alpha: 33, dtype: int8}
  - {name: mix-5eef45, x: {shape: [19, 2, 1, 2, 3], fill: mixed}, y: {shape: [2, 2, 3], fill: mixed}, alpha: 4, dtype: uint8}
  - {name: mix-6f38bf, x: {shape: [], fill: mixed}, y: {shape: [37, 37], fill: offset}, alpha: 3, dtype: complex128, grad: [x, y], dout: {fill: positive}}
  - {name: mix-401670, x: {shape: [64, 64], fill: finite}, y: {shape: [64, 64], fill: finite}, alpha: 0.1, dtype: float16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-d262f3, x: {shape: [2, 1, 3, 1, 37], fill: finite, strides: sliced}, y: {shape: [1, 2, 1, 3, 1], fill: finite, strides: transposed}, dtype: int16}
  - {name: mix-aeadc7, x: {shape: [263, 1, 1, 1], fill: mixed}, y: {shape: [263, 7, 1, 1], fill: mixed, strides: sliced}, alpha: -3, dtype: float64, grad: [x, y]}
  - {name: mix-5d080b, x: {shape: [2, 2055], fill: rare, strides: transposed}, y: [2055], alpha: 2054, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-adda98, x: {shape: [1, 3, 1, 3, 3, 1, 3], fill: wide}, y: {shape: [3, 3, 1, 1, 1], fill: wide, strides: transposed}, alpha: 2, dtype: bfloat16, grad: [x, y], dout: {fill: positive, strides: transposed}}
  - {name: mix-3b2be2, x: {shape: [67, 67], fill: mixed, strides: transposed}, y: {shape: [], fill: mixed}, dtype: int64}
  - {name: mix-5978a8, x: {shape: [1, 1, 1, 1, 1], fill: offset}, y: {shape: [1, 2, 1, 8199, 1], fill: near-one}, dtype: float16, grad: [x, y], dout: {fill: ones}}
---
op: multiply
cases:
  - {name: mix-c1efa7, x: {shape: [], fill: mixed}, y: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-2bc506, x: {shape: [8, 8, 8], fill: finite}, y: {shape: [8, 8, 8], fill: finite}, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-a1a77a, x: {shape: [1, 19, 2, 2, 3, 2, 2], fill: mixed}, y: {shape: [2, 19, 2, 1, 1, 2, 2], fill: mixed}, dtype: bfloat16, grad: [x, y], dout: {fill: integers}}
  - {name: mix-a4e0e4, x: {shape: [1, 7, 7, 5], fill: finite, strides: transposed}, y: {shape: [7, 7, 7, 5], fill: finite, strides: transposed}, dtype: float64, grad: [x, y]}
  - {name: mix-5c9b43, x: {shape: [1, 9, 11, 1, 1], fill: finite}, y: {shape: [11, 1, 9], fill: finite, strides: sliced}, dtype: int64}
  - {name: mix-30b06f, x: {shape: [2, 64, 1], fill: finite, strides: sliced}, y: {shape: [2, 64, 2], fill: finite}, dtype: int32}
  - {name: mix-2cde7b, x: {shape: [23, 23], fill: finite, strides: sliced}, y: {shape: [23], fill: finite}, grad: [x, y]}
  - {name: mix-c0e558, x: {shape: [64, 1], fill: mixed, strides: transposed}, y: {shape: [64, 64], fill: mixed}, dtype: bool}
  - {name: mix-f5d3a5, x: {shape: [1, 2, 1, 19], fill: mixed, strides: sliced}, y: {shape: [2, 2, 2, 2, 2, 19], fill: mixed}, dtype: int16}
  - {name: mix-c0c079, x: {shape: [8, 8, 16], fill: mixed}, y: {shape: [1, 1], fill: mixed}, dtype: uint8}
  - {name: mix-c90231, x: {shape: [64], fill: finite}, y: {shape: [4, 64], fill: finite}, dtype: int8}
  - {name: mix-ec792a, x: {shape: [1], fill: mixed}, y: {shape: [263], fill: arange}, dtype: complex128, grad: [x, y], dout: {fill: wide}}
  - {name: mix-9e8d80, x: {shape: [1, 2055, 1], fill: mixed}, y: {shape: [2, 2055, 3], fill: mixed, strides: transposed}, dtype: float16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-4d0b4d, x: {shape: [67, 71], fill: mixed, strides: sliced}, y: [67, 71], dtype: bfloat16, grad: [x, y], dout: {fill: positive, strides: transposed}}
  - {name: mix-615e28, x: {shape: [1], fill: finite}, y: {shape: [64, 64], fill: finite, strides: transposed}, dtype: float64, grad: [x, y]}
  - {name: mix-c4cd8a, x: {shape: [1, 2, 1, 2, 2055], fill: mixed, strides: transposed}, y: {shape: [1, 1, 2055], fill: mixed, strides: transposed}, dtype: int64}
---
op: maximum
cases:
  - {name: mix-c7b8da, x: {shape: [263, 1], fill: mixed}, y: {shape: [263, 263], fill: mixed}}
  - {name: mix-872d92, x: {shape: [8, 8, 8], fill: finite}, y: {shape: [8, 1, 1], fill: finite}, dtype: bfloat16, grad: [x, y], dout: {fill: wide}}
  - {name: mix-5dbe25, x: {shape: [3, 3, 2, 3, 3, 3, 2], fill: mixed, strides: sliced}, y: {shape: [1, 3, 2, 3, 3, 1, 2], fill: mixed, strides: sliced}, dtype: int64}
  - {name: mix-05fac2, x: {shape: [4, 4], fill: mixed}, y: {shape: [4, 4, 4, 4], fill: mixed, strides: transposed}, dtype: float64}
  - {name: mix-70202e, x: {shape: [48], fill: finite, strides: sliced}, y: {shape: [16, 48], fill: finite}, dtype: int32}
  - {name: mix-698567, x: {shape: [], fill: finite}, y: {shape: [9, 2, 3, 3, 3], fill: finite, strides: sliced}, grad: [x, y]}
  - {name: mix-12a7c0, x: {shape: [1, 71, 1, 3], fill: finite, strides: transposed}, y: {shape: [71, 3, 3], fill: finite}, dtype: int8}
  - {name: mix-8ae510, x: {shape: [23, 23], fill: mixed}, y: {shape: [], fill: mixed}, dtype: int16}
  - {name: mix-0918a7, x: {shape: [2, 2, 2, 2, 19, 2], fill: finite}, y: {shape: [2, 2, 1, 19, 1], fill: finite}, dtype: uint8}
  - {name: mix-ac1f0f, x: {shape: [1, 2055, 3], fill: mixed, strides: sliced}, y: {shape: [2, 2055, 1], fill: mixed, strides: sliced}, dtype: float16}
  - {name: mix-8128c9, x: {shape: [], fill: finite}, y: {shape: [2055], fill: finite, strides: sliced}, dtype: int64}
  - {name: mix-d80818, x: {shape: [9, 1, 3, 3, 1], fill: finite, strides: sliced}, y: {shape: [9, 2, 3, 3, 3], strides: transposed}, dtype: bfloat16, grad: [x, y], dout: {strides: transposed}}
  - {name: mix-7462fb, x: {shape: [1, 19, 19, 2, 3, 3], fill: huge, strides: sliced}, y: {shape: [2, 19, 19, 1, 1, 3], fill: offset}, dtype: float64, grad: [x, y], dout: {fill: integers, strides: sliced}}
  - {name: mix-14ea8e, x: {shape: [67, 67], fill: finite, strides: sliced}, y: {shape: [67, 67], fill: finite}, dtype: int32}
  - {name: mix-df51bd, x: {shape: [16, 8, 16], fill: mixed}, y: {shape: [1], fill: mixed}, dtype: float64}
  - {name: mix-9db1de, x: {shape: [], fill: mixed}, y: {shape: [47, 37], fill: wide, strides: transposed}, dtype: float16, grad: [x, y], dout: {fill: integers}}
  - {name: mix-8fc19d, x: {shape: [1, 64, 3], fill: masked, strides: transposed}, y: {shape: [2, 64, 1], fill: masked, strides: transposed}, dtype: int64}
  - {name: mix-9753e7, x: {shape: [1, 2, 1, 1024], fill: finite}, y: {shape: [3, 2, 2, 1024], fill: near-one}, grad: [x, y], dout: {fill: positive}}
---
op: minimum
cases:
  - {name: mix-31398c, x: {shape: [263, 1], fill: mixed, strides: transposed}, y: {shape: [263, 263], fill: mixed}}
  - {name: mix-e391f9, x: {shape: [5, 5, 5, 1, 3], fill: mixed}, y: {shape: [1, 5, 1, 5, 3], fill: mixed, strides: transposed}, dtype: bfloat16}
  - {name: mix-60e4b2, x: {shape: [4, 4, 4, 4], fill: finite}, y: {shape: [1, 4, 4, 1], fill: finite, strides: transposed}, dtype: int64}
  - {name: mix-38c981, x: {shape: [37, 4], fill: mixed, strides: sliced}, y: {shape: [4, 37, 4], fill: mixed}, dtype: int32}
  - {name: mix-e4c4b4, x: {shape: [3, 1, 1, 1, 2, 1], fill: finite, strides: transposed}, y: {shape: [3, 2, 3, 3, 1, 2], fill: finite}, dtype: float16, grad: [x, y], dout: {strides: transposed}}
  - {name: mix-8da6ee, x: {shape: [1, 1, 1], fill: finite}, y: {shape: [8, 8, 8], fill: finite}, dtype: uint8}
  - {name: mix-860e95, x: {shape: [1, 3, 4, 5], fill: mixed, strides: sliced}, y: {shape: [19, 3, 4, 5], fill: mixed}, dtype: int16}
  - {name: mix-46b00a, x: {shape: [3, 2, 2, 2, 3, 2, 2], fill: mixed}, y: {shape: [3, 2, 2], fill: mixed}, dtype: int8}
  - {name: mix-c32389, x: {shape: [37, 37], fill: finite, strides: sliced}, y: {shape: [37, 37], strides: transposed}, dtype: float16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-1b71f5, x: {shape: [], fill: finite}, y: {shape: [1031], fill: finite}, dtype: float64}
  - {name: mix-956ed0, x: {shape: [16, 16, 8], fill: finite}, y: {shape: [], fill: finite}, grad: [y], dout: {fill: integers}}
  - {name: mix-2b273d, x: {shape: [2, 1, 3, 1, 5], fill: mixed, strides: transposed}, y: {shape: [1, 5, 1, 3, 1], fill: offset, strides: sliced}, dtype: float64, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-8f8930, x: {shape: [4103, 1], fill: finite}, y: {shape: [4103, 2], fill: finite, strides: sliced}, dtype: float16}
  - {name: mix-5c7ec9, x: {shape: [64, 64], fill: mixed, strides: transposed}, y: {shape: [64], fill: mixed}, dtype: bfloat16}
  - {name: mix-4630b1, x: {shape: [1], fill: mixed}, y: {shape: [135, 3, 3, 2, 2], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-a50d15, x: {shape: [11, 11, 1], fill: integers}, y: {shape: [11, 11, 11], fill: negative}, dtype: bfloat16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-4ae92f, x: {shape: [4103], fill: mixed, strides: sliced}, y: {shape: [1], fill: mixed}, dtype: int32}
  - {name: mix-31b864, x: {shape: [2, 3, 263, 3], fill: ends}, y: {shape: [1, 1, 1, 1], fill: ends}, dtype: float16, grad: [x, y], dout: {fill: ones, strides: sliced}}
  - {name: mix-a109f5, x: {shape: [1, 2, 1, 5, 1], fill: near-one, strides: sliced}, y: {shape: [7, 5, 19], fill: near-one, strides: sliced}, dtype: int64}
  - {name: mix-bc6a2a, x: {shape: [16, 8, 16], fill: mixed, strides: sliced}, y: {shape: [16, 8, 16], fill: mixed}, dtype: int16}
---
op: divide
cases:
  - {name: mix-4934e9, x: {shape: [1, 263], fill: mixed}, y: {shape: [263, 263], fill: mixed}}
  - {name: mix-23a7f7, x: {shape: [2, 19, 3, 1, 3], fill: wide, strides: transposed}, y: {shape: [2, 19, 3, 2, 3], fill: wide}, dtype: float64, grad: [x, y]}
  - {name: mix-3a9d8e, x: {shape: [3, 2, 2, 2, 4, 4], fill: mixed}, y: {shape: [], fill: mixed}, rounding_mode: floor, dtype: float16}
  - {name: mix-906247, x: {shape: [1], fill: mixed}, y: {shape: [1, 1, 1031, 1], fill: mixed, strides: sliced}, dtype: int64}
  - {name: mix-935a3b, x: {shape: [64, 64], fill: finite}, y: {shape: [64], fill: finite}, dtype: int32}
  - {name: mix-0bc409, x: {shape: [19, 3, 2, 2, 1, 3], fill: mixed}, y: {shape: [1, 1, 2, 2, 1, 1], fill: mixed, strides: sliced}, rounding_mode: trunc, dtype: int8}
  - {name: mix-e911af, x: {shape: [1, 1, 1], fill: mixed}, y: {shape: [19, 5, 5], strides: transposed}, dtype: complex64, grad: [x], dout: {fill: wide}}
  - {name: mix-1bc3f2, x: {shape: [5, 5], fill: mixed, strides: sliced}, y: {shape: [5, 5, 5], fill: mixed}, rounding_mode: floor, dtype: bfloat16}
  - {name: mix-09161f, x: {shape: [], fill: mixed}, y: {shape: [2, 5, 2, 16, 4], fill: mixed}, dtype: uint8}
  - {name: mix-73d11a, x: {shape: [1, 2055, 1, 1], fill: mixed, strides: sliced}, y: {shape: [1, 2055, 1, 1], fill: mixed}, rounding_mode: trunc, dtype: bfloat16}
  - {name: mix-9e03e8, x: {shape: [19, 2, 2, 1, 19, 3, 2], fill: mixed}, y: {shape: [19, 2, 2, 3, 19, 1, 2], fill: integers}, dtype: int16}
  - {name: mix-11073f, x: {shape: [71, 67], fill: offset, strides: transposed}, y: [71, 67], dtype: float16, grad: [x, y], dout: {fill: ones, strides: sliced}}
  - {name: mix-2a7a52, x: {shape: [1], fill: finite}, y: {shape: [1, 4103, 1, 1], fill: finite}, rounding_mode: trunc}
  - {name: mix-560b9e, x: {shape: [1, 1, 2, 3, 1], fill: negative, strides: transposed}, y: {shape: [19, 2, 2, 3, 3], fill: negative, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-936341, x: {shape: [37, 3, 37, 1, 1], fill: mixed, strides: transposed}, y: {shape: [], fill: mixed}, rounding_mode: floor, dtype: int64}
  - {name: mix-171a5f, x: {shape: [], fill: finite}, y: {shape: [2055], fill: finite}, dtype: float16}
  - {name: mix-0ad0c0, x: {shape: [2, 71, 3, 1, 3], fill: special, strides: sliced}, y: {shape: [2, 71, 3, 2, 3], fill: special}, dtype: int64}
  - {name: mix-59030e, x: {shape: [], fill: mixed}, y: {shape: [8, 8], fill: mixed}, dtype: float64}
  - {name: mix-408236, x: {shape: [519], fill: mixed}, y: {shape: [], fill: mixed}, rounding_mode: trunc, dtype: float64}
  - {name: mix-ed7490, x: {shape: [2, 1, 64, 2], fill: mixed}, y: {shape: [1, 1, 64, 2], fill: mixed}, dtype: int16}
  - {name: mix-c9e169, x: {shape: [263, 1, 7], fill: rare, strides: transposed}, y: {shape: [263, 7, 7], fill: huge, strides: sliced}, rounding_mode: floor, dtype: int32}
---
op: add_n
cases:
  - {name: mix-6273d1, inputs: [{shape: [70001], fill: finite}]}
  - {name: mix-404b92, inputs: [{shape: [3, 3, 3, 3, 3], fill: mixed}, {shape: [3, 3, 3, 3, 3], fill: mixed}, {shape: [3, 3, 3, 3, 3], fill: mixed}], dtype: float16, grad: [inputs], dout: {fill: positive}}
  - {name: mix-96b04b, inputs: [{shape: [4, 4, 4, 4], fill: finite}, {shape: [4, 4, 4, 4], fill: finite}, {shape: [4, 4, 4, 4], fill: finite}], dtype: float16, grad: [inputs], dout: {fill: ones}}
  - {name: mix-3a2b44, inputs: [{shape: [19, 19], fill: mixed}], dtype: bfloat16, grad: [inputs], dout: {fill: positive, strides: sliced}}
  - {name: mix-52dc98, inputs: [{shape: [1, 1, 1, 1031, 1], fill: mixed, strides: sliced}], dtype: float64, grad: [inputs], dout: {fill: integers, strides: sliced}}
  - {name: mix-02f286, inputs: [{shape: [2, 1, 3, 2, 1, 2, 19], fill: mixed}, {shape: [2, 1, 3, 2, 1, 2, 19], fill: mixed, strides: transposed}, {shape: [2, 1, 3, 2, 1, 2, 19], fill: mixed}, {shape: [2, 1, 3, 2, 1, 2, 19], fill: mixed, strides: transposed}, {shape: [2, 1, 3, 2, 1, 2, 19], fill: mixed}], dtype: int64}
  - {name: mix-91d9fe, inputs: [{shape: [256], fill: mixed}, {shape: [256], fill: mixed}], grad: [inputs], dout: {fill: wide}}
  - {name: mix-4cff05, inputs: [{shape: [19, 23], fill: finite}, {shape: [19, 23], fill: finite, strides: sliced}, {shape: [19, 23], fill: finite}], dtype: int32}
  - {name: mix-673244, inputs: [{shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}, {shape: [263, 1], fill: finite, strides: transposed}, {shape: [263, 1], fill: finite}], dtype: int16}
  - {name: mix-8a0744, inputs: [{shape: [7, 7, 7], fill: finite}], dtype: uint8}
  - {name: mix-e56e5c, inputs: [{shape: [2, 1, 135], fill: mixed}, {shape: [2, 1, 135], fill: mixed}, {shape: [2, 1, 135], fill: mixed}], dtype: int8}
  - {name: mix-07a6b1, inputs: [{shape: [71, 71], fill: mixed, strides: transposed}], dtype: float16, grad: [inputs], dout: {fill: integers, strides: transposed}}
---
op: equal
cases:
  - {name: mix-e9d605, x: {shape: [], fill: mixed}, y: {shape: [263, 263], fill: mixed, strides: sliced}}
  - {name: mix-8db6cc, x: {shape: [8, 8, 8], fill: finite}, y: {shape: [8, 8, 8], fill: finite, strides: transposed}, dtype: float16}
  - {name: mix-27f551, x: {shape: [3, 3, 263, 1], fill: finite}, y: {shape: [1, 3, 263, 2], fill: finite, strides: transposed}, dtype: bfloat16}
  - {name: mix-d22e47, x: {shape: [3, 2, 1, 19, 2, 3], fill: mixed, strides: transposed}, y: {shape: [3, 2, 2, 19, 2, 3], fill: mixed}, dtype: float64}
  - {name: mix-08857a, x: {shape: [19, 19, 2], fill: mixed, strides: sliced}, y: {shape: [3, 19, 19, 2], fill: mixed, strides: sliced}, dtype: int8}
  - {name: mix-1be6a3, x: {shape: [4, 4, 4, 4], fill: mixed, strides: sliced}, y: {shape: [4, 1, 4, 1], fill: mixed}, dtype: int16}
  - {name: mix-e872ad, x: {shape: [1, 2, 2, 1, 1], fill: finite}, y: {shape: [1, 2, 2, 1, 135], fill: finite}, dtype: bool}
  - {name: mix-894e76, x: {shape: [19, 19], fill: mixed}, y: {shape: [19, 19], fill: mixed, strides: transposed}, dtype: int32}
  - {name: mix-8be449, x: {shape: [19, 1], fill: mixed, strides: sliced}, y: {shape: [19], fill: integers}, dtype: int64}
  - {name: mix-303da4, x: {shape: [1, 1, 1, 64, 1, 1], fill: finite}, y: {shape: [1, 3, 1, 64, 1, 1], fill: ends}, dtype: uint8}
  - {name: mix-e960f9, x: {shape: [1031], fill: finite}, y: {shape: [], fill: integers}, dtype: uint8}
  - {name: mix-3f7ba5, x: {shape: [64, 64], fill: finite, strides: transposed}, y: {shape: [64], fill: finite}}
  - {name: mix-653164, x: {shape: [1], fill: finite}, y: {shape: [8, 8, 8], fill: finite}, dtype: float16}
  - {name: mix-96bb54, x: {shape: [71, 67], fill: mixed}, y: {shape: [71, 67], fill: mixed, strides: transposed}, dtype: bfloat16}
  - {name: mix-d39d57, x: {shape: [], fill: mixed}, y: {shape: [2055], fill: mixed}, dtype: float64}
  - {name: mix-da9ece, x: {shape: [2, 1, 3, 1, 2], fill: special, strides: transposed}, y: {shape: [1, 2, 1, 135, 1], fill: special, strides: sliced}, dtype: float16}
  - {name: mix-80b580, x: {shape: [19, 2, 2, 2, 2, 2, 3], fill: mixed}, y: {shape: [19, 1, 2, 2, 2, 2, 1], fill: mixed}, dtype: int64}
---
op: not_equal
cases:
  - {name: mix-9c3740, x: {shape: [1], fill: mixed}, y: {shape: [32775, 2], fill: mixed, strides: transposed}}
  - {name: mix-1c0347, x: {shape: [1, 1, 1, 1, 2, 1, 2], fill: finite, strides: transposed}, y: {shape: [2, 1, 19, 3, 1, 1, 2], fill: finite, strides: transposed}, dtype: float16}
  - {name: mix-954a93, x: {shape: [37, 37], fill: finite}, y: {shape: [2, 37, 37], fill: finite}, dtype: bfloat16}
  - {name: mix-511c65, x: {shape: [3, 3, 19, 1], fill: mixed, strides: sliced}, y: {shape: [3, 3, 19, 2], fill: mixed}, dtype: int64}
  - {name: mix-417dc0, x: {shape: [8, 2, 4, 8], fill: mixed}, y: {shape: [2, 1, 8], fill: mixed, strides: sliced}, dtype: int32}
  - {name: mix-54e734, x: {shape: [3, 19, 1, 3, 1], fill: finite}, y: {shape: [3, 1, 1, 3, 3], fill: finite, strides: sliced}, dtype: int8}
  - {name: mix-a9b3d3, x: {shape: [4, 4], fill: mixed, strides: transposed}, y: {shape: [4, 4, 4, 4], fill: mixed}, dtype: uint8}
  - {name: mix-b58000, x: {shape: [19, 1], fill: mixed}, y: {shape: [19, 19], fill: mixed, strides: transposed}, dtype: int16}
  - {name: mix-8d60a6, x: {shape: [19, 19], fill: mixed}, y: {shape: [1], fill: mixed}, dtype: float64}
  - {name: mix-6f5b0d, x: {shape: [7, 4, 2, 1], fill: mixed}, y: {shape: [2, 7, 1, 2, 3], fill: mixed}, dtype: bool}
  - {name: mix-a875f8, x: {shape: [67, 71], fill: mixed, strides: sliced}, y: {shape: [67, 71], fill: halves}, dtype: complex128}
  - {name: mix-7bb709, x: {shape: [1, 3, 1, 1031], fill: finite, strides: transposed}, y: {shape: [], fill: finite}, dtype: float16}
  - {name: mix-cca5d2, x: {shape: [2, 2, 19, 3, 2, 3, 2], fill: finite}, y: {shape: [2, 1, 19, 3, 1, 1, 2], fill: finite}}
  - {name: mix-81f92e, x: {shape: [3, 2, 256], fill: finite}, y: {shape: [3, 2, 256], fill: finite}, dtype: bfloat16}
  - {name: mix-faf3c0, x: {shape: [71, 1], fill: mixed, strides: sliced}, y: {shape: [71], fill: mixed}, dtype: int64}
  - {name: mix-446762, x: {shape: [19, 1, 2, 3, 2], fill: near-one, strides: transposed}, y: {shape: [19, 19, 2, 3, 2], fill: near-one, strides: transposed}, dtype: float16}
  - {name: mix-9b7776, x: {shape: [], fill: mixed}, y: {shape: [2055], fill: mixed}, dtype: int32}
---
op: less_than
cases:
  - {name: mix-111714, x: {shape: [263, 263], fill: mixed}, y: {shape: [263], fill: mixed}}
  - {name: mix-c5d578, x: {shape: [1, 5, 5], fill: finite, strides: transposed}, y: {shape: [19, 5, 5], fill: finite, strides: sliced}, dtype: float16}
  - {name: mix-5ae7c6, x: {shape: [8, 8, 16], fill: mixed}, y: {shape: [8, 8, 16], fill: mixed, strides: transposed}, dtype: bfloat16}
  - {name: mix-3690e5, x: {shape: [3, 1], fill: mixed, strides: sliced}, y: {shape: [2, 3, 2, 3, 3, 3], fill: mixed}, dtype: float64}
  - {name: mix-19a513, x: {shape: [263, 1], fill: finite}, y: {shape: [1, 1, 1, 1], fill: finite}, dtype: int64}
  - {name: mix-c66594, x: {shape: [1, 64], fill: mixed}, y: {shape: [64, 64], fill: mixed}, dtype: int32}
  - {name: mix-d30c2d, x: {shape: [2, 19, 1, 3, 2, 3, 2], fill: finite}, y: {shape: [2, 1, 1, 3, 2, 3, 1], fill: finite, strides: transposed}, dtype: uint8}
  - {name: mix-76bde4, x: {shape: [1, 1, 1, 1], fill: finite, strides: sliced}, y: {shape: [3, 3, 3, 71], fill: finite}, dtype: int16}
  - {name: mix-fc785c, x: {shape: [2055], fill: mixed}, y: {shape: [1, 1, 1, 2055], fill: mixed, strides: sliced}, dtype: int8}
  - {name: mix-9277b4, x: {shape: [4, 4, 4, 4], fill: finite}, y: {shape: [4, 1, 4], fill: finite}, dtype: bool}
  - {name: mix-3283e8, x: {shape: [1], fill: finite, strides: sliced}, y: {shape: [8, 8, 16], fill: finite, strides: sliced}}
  - {name: mix-dff7ca, x: {shape: [1, 2, 3, 21, 3], fill: mixed}, y: {shape: [37, 2, 3, 21, 3], fill: mixed, strides: transposed}, dtype: float16}
  - {name: mix-4f9a94, x: {shape: [64, 64], fill: finite, strides: transposed}, y: {shape: [], fill: finite}, dtype: float64}
  - {name: mix-a9eedc, x: {shape: [4103], fill: finite}, y: {shape: [1, 1], fill: finite, strides: sliced}, dtype: bfloat16}
  - {name: mix-d62cfb, x: {shape: [], fill: mixed}, y: {shape: [71, 71], fill: mixed, strides: sliced}, dtype: int64}
  - {name: mix-e3622d, x: {shape: [71, 71], fill: masked, strides: sliced}, y: {shape: [71, 71], fill: masked}, dtype: float16}
---
op: less_equal
cases:
  - {name: mix-1e3499, x: {shape: [], fill: finite}, y: {shape: [263, 263], fill: finite, strides: sliced}}
  - {name: mix-baa9cb, x: {shape: [3, 2, 2, 2, 2, 2, 1], fill: mixed}, y: {shape: [3, 1, 2, 1, 2, 2, 3], fill: mixed}, dtype: float16}
  - {name: mix-b07c2a, x: {shape: [3, 3], fill: mixed, strides: transposed}, y: {shape: [19, 3, 3, 3], fill: mixed}, dtype: bfloat16}
  - {name: mix-dca3cd, x: {shape: [1, 8, 16], fill: finite, strides: sliced}, y: {shape: [16, 8, 16], fill: finite, strides: sliced}, dtype: float64}
  - {name: mix-0a9ddd, x: {shape: [19, 19], fill: mixed, strides: sliced}, y: {shape: [1], fill: mixed}, dtype: int64}
  - {name: mix-c7d598, x: {shape: [1, 2, 1, 2, 2, 2, 1], fill: mixed}, y: {shape: [2, 2, 2, 2, 19], fill: mixed, strides: transposed}, dtype: int32}
  - {name: mix-07466f, x: {shape: [135, 1, 1, 2], fill: mixed, strides: sliced}, y: {shape: [135, 6, 3, 2], fill: mixed, strides: transposed}, dtype: int16}
  - {name: mix-678ab3, x: {shape: [16, 8, 16], fill: finite}, y: {shape: [16, 1, 16], fill: finite}, dtype: int8}
  - {name: mix-01a19c, x: {shape: [3, 3, 3, 3, 3], fill: mixed}, y: {shape: [3, 3, 3, 3, 3], fill: mixed, strides: sliced}, dtype: uint8}
  - {name: mix-7c6e3a, x: {shape: [3, 3, 3, 3, 3, 3, 3], fill: mixed}, y: {shape: [], fill: mixed}, dtype: uint8}
  - {name: mix-45a0e1, x: {shape: [71, 67], fill: mixed, strides: sliced}, y: {shape: [71, 67], fill: sparse, strides: sliced}, dtype: bool}
  - {name: mix-f9fcb0, x: {shape: [3, 2, 2, 2, 2, 2, 1], fill: finite, strides: sliced}, y: {shape: [3, 1, 2, 1, 2, 2, 2], fill: finite, strides: sliced}}
  - {name: mix-794b46, x: {shape: [16, 16, 16], fill: mixed}, y: {shape: [16, 16], fill: mixed, strides: transposed}}
  - {name: mix-e7bf04, x: {shape: [1, 11, 7, 1, 11], fill: finite, strides: transposed}, y: {shape: [11, 7, 11, 11], fill: finite}, dtype: float16}
  - {name: mix-38a30f, x: {shape: [2055], fill: finite}, y: {shape: [], fill: finite}, dtype: bfloat16}
  - {name: mix-97e640, x: {shape: [], fill: mixed}, y: {shape: [2, 5, 2, 37, 3], fill: mixed, strides: transposed}, dtype: int64}
---
op: greater_than
cases:
  - {name: mix-c8754b, x: {shape: [263, 1], fill: finite}, y: {shape: [263, 263], fill: finite, strides: sliced}}
  - {name: mix-925c4b, x: {shape: [8, 8, 8], fill: mixed, strides: sliced}, y: {shape: [8, 8, 8], fill: mixed}, dtype: float16}
  - {name: mix-282cdf, x: {shape: [1, 1, 135, 1], fill: mixed, strides: sliced}, y: {shape: [1, 2, 1, 135, 1], fill: mixed}, dtype: bfloat16}
  - {name: mix-0535d5, x: {shape: [2, 2, 2, 2, 3, 3, 2], fill: mixed}, y: {shape: [2, 2, 1, 3, 1], fill: mixed, strides: transposed}, dtype: float64}
  - {name: mix-0a8599, x: {shape: [5, 1, 7], fill: finite, strides: sliced}, y: {shape: [13, 7], fill: finite}, dtype: int64}
  - {name: mix-8f174b, x: {shape: [1, 1, 1, 1], fill: mixed, strides: transposed}, y: {shape: [8, 8, 4, 4], fill: mixed}, dtype: int32}
  - {name: mix-756fd2, x: {shape: [21, 21], fill: mixed, strides: sliced}, y: {shape: [], fill: mixed}, dtype: int16}
  - {name: mix-139579, x: {shape: [64], fill: mixed}, y: {shape: [64, 64], fill: mixed, strides: transposed}, dtype: bool}
  - {name: mix-ce2819, x: {shape: [2, 2, 2, 2, 3, 3, 2], fill: finite}, y: {shape: [1, 2, 2, 1, 1, 1, 2], fill: finite}, dtype: int8}
  - {name: mix-f98db8, x: {shape: [1, 135, 2], fill: mixed}, y: {shape: [2, 135, 2], fill: mixed, strides: transposed}, dtype: uint8}
  - {name: mix-fdd366, x: {shape: [4, 4, 4, 4, 4], fill: mixed, strides: transposed}, y: {shape: [4, 1, 4, 1], fill: mixed, strides: sliced}}
  - {name: mix-41d2dc, x: {shape: [71, 67], fill: finite, strides: transposed}, y: {shape: [71, 67], fill: finite}, dtype: float16}
  - {name: mix-51f4d8, x: {shape: [], fill: finite}, y: {shape: [2055], fill: finite}, dtype: float64}
  - {name: mix-a26605, x: {shape: [4103, 1, 1], fill: mixed, strides: sliced}, y: {shape: [4103, 3, 1], fill: mixed}, dtype: bfloat16}
  - {name: mix-0c05b5, x: {shape: [1, 1, 4, 4, 4], fill: finite}, y: {shape: [4, 4, 4, 4, 4], fill: finite, strides: sliced}, dtype: int64}
  - {name: mix-54af74, x: {shape: [3, 2, 2, 3, 3, 3, 3], fill: finite}, y: {shape: [1], fill: finite, strides: sliced}, dtype: int32}
---
op: greater_equal
cases:
  - {name: mix-611011, x: {shape: [], fill: finite}, y: {shape: [263, 263], fill: finite}}
  - {name: mix-8189b7, x: {shape: [1, 2, 19, 2, 2, 1, 2], fill: mixed, strides: transposed}, y: {shape: [2, 2, 19, 2, 2, 2, 1], fill: mixed}, dtype: float16}
  - {name: mix-e9cab6, x: {shape: [135, 1, 1, 2, 2], fill: finite, strides: sliced}, y: {shape: [135, 2, 1, 2, 1], fill: finite, strides: transposed}, dtype: bfloat16}
  - {name: mix-83ba36, x: {shape: [5, 5], fill: mixed}, y: {shape: [19, 5, 5], fill: mixed, strides: sliced}, dtype: float64}
  - {name: mix-1b27db, x: {shape: [32, 16], fill: mixed}, y: {shape: [], fill: mixed}, dtype: int64}
  - {name: mix-fa7982, x: {shape: [2, 2, 1, 1], fill: mixed}, y: {shape: [2, 2, 1, 64], fill: mixed, strides: transposed}, dtype: int32}
  - {name: mix-bc9883, x: {shape: [19, 19], fill: mixed, strides: sliced}, y: {shape: [19, 19], fill: mixed}, dtype: int16}
  - {name: mix-4e6d66, x: {shape: [3, 3, 3, 3, 3], fill: finite, strides: sliced}, y: {shape: [3, 3, 3, 3], fill: finite, strides: sliced}, dtype: uint8}
  - {name: mix-da7213, x: {shape: [37], fill: mixed, strides: sliced}, y: {shape: [19, 37], fill: mixed, strides: sliced}, dtype: bool}
  - {name: mix-5a003a, x: {shape: [1, 1, 2], fill: mixed}, y: {shape: [128, 1, 2], fill: mixed, strides: transposed}, dtype: int8}
  - {name: mix-0208a8, x: {shape: [2, 2, 1, 64], fill: finite, strides: sliced}, y: {shape: [1, 1, 1, 1], fill: finite, strides: sliced}, dtype: uint8}
  - {name: mix-e895bc, x: {shape: [2, 263, 3], fill: finite}, y: {shape: [2, 263, 3], fill: finite, strides: transposed}, dtype: float16}
  - {name: mix-e61dee, x: {shape: [8, 8, 8, 8], fill: finite, strides: sliced}, y: {shape: [8, 8, 8, 8], fill: finite}}
  - {name: mix-153487, x: {shape: [37, 75, 1, 1], fill: mixed}, y: {shape: [1, 2], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-333431, x: {shape: [71, 71], fill: finite, strides: sliced}, y: {shape: [71], fill: finite}, dtype: bfloat16}
  - {name: mix-31ca7f, x: {shape: [1, 1, 1], fill: mixed}, y: {shape: [4103, 1, 1], fill: mixed, strides: sliced}, dtype: float64}
  - {name: mix-b8bcd7, x: {shape: [7, 1, 97], fill: huge, strides: transposed}, y: {shape: [7, 5, 97], fill: huge}, dtype: int64}
---
op: logical_and
cases:
  - {name: mix-af93d0, x: {shape: [1, 1, 1, 1, 1], fill: mixed, strides: sliced}, y: {shape: [2, 5, 5, 135, 11], fill: mixed}}
  - {name: mix-a661ce, x: {shape: [8, 8, 8], fill: finite}, y: {shape: [8, 1, 8], fill: finite}, dtype: float16}
  - {name: mix-780e40, x: {shape: [1, 2, 1, 1, 19, 1], fill: finite}, y: {shape: [19, 2, 1, 1, 1, 1], fill: finite}, dtype: bfloat16}
  - {name: mix-d6fb1e, x: {shape: [16, 1, 16], fill: finite, strides: sliced}, y: {shape: [8, 16], fill: finite, strides: transposed}, dtype: float64}
  - {name: mix-712a1f, x: {shape: [263, 2, 1, 1], fill: mixed}, y: {shape: [263, 2, 1, 2], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-fe4b2e, x: {shape: [], fill: mixed}, y: {shape: [16, 16], fill: mixed}, dtype: int32}
  - {name: mix-e04db9, x: {shape: [1, 1, 1, 1, 135], fill: mixed}, y: {shape: [2, 1, 1, 1, 135], fill: mixed, strides: sliced}, dtype: complex128}
  - {name: mix-8afda1, x: {shape: [2, 2, 2, 3, 2, 2, 3], fill: mixed}, y: {shape: [1, 2, 2, 3, 2, 2, 1], fill: mixed, strides: transposed}, dtype: uint8}
  - {name: mix-361b81, x: {shape: [67, 1], fill: finite, strides: sliced}, y: {shape: [67, 67], fill: finite, strides: sliced}, dtype: int8}
  - {name: mix-2594bb, x: {shape: [1, 2, 32, 4], fill: mixed, strides: transposed}, y: {shape: [2, 2, 32, 4], fill: mixed}, dtype: bool}
  - {name: mix-5dbe43, x: {shape: [37, 37], fill: finite}, y: {shape: [], fill: finite}, dtype: int16}
  - {name: mix-a0ef44, x: {shape: [64, 64], fill: mixed}, y: {shape: [64, 64], strides: transposed}, dtype: complex64}
  - {name: mix-df2020, x: {shape: [5, 5, 5, 5, 5], fill: mixed, strides: transposed}, y: {shape: [5, 1, 5, 1], fill: mixed, strides: sliced}}
  - {name: mix-2d9dea, x: {shape: [2, 2055, 2, 1], fill: mixed, strides: sliced}, y: {shape: [2055, 2, 2], fill: mixed, strides: transposed}, dtype: float16}
  - {name: mix-05c74c, x: {shape: [], fill: finite}, y: {shape: [2055], fill: finite}, dtype: float64}
  - {name: mix-60ea8c, x: {shape: [1, 1, 1, 1, 1], fill: mixed}, y: {shape: [2, 2, 2, 3, 2, 2, 3], fill: mixed}, dtype: bfloat16}
  - {name: mix-3b8947, x: {shape: [2, 71, 2], fill: mixed, strides: sliced}, y: {shape: [2, 71, 2], fill: mixed}, dtype: int64}
---
op: logical_or
cases:
  - {name: mix-cebdff, x: {shape: [263, 1], fill: mixed}, y: {shape: [263], fill: mixed}}
  - {name: mix-b0f546, x: {shape: [5, 5], fill: mixed}, y: {shape: [5, 5, 5, 5], fill: mixed, strides: transposed}, dtype: bfloat16}
  - {name: mix-5f090c, x: {shape: [32, 8], fill: mixed}, y: {shape: [32, 8], fill: mixed}, dtype: float16}
  - {name: mix-80613a, x: {shape: [1, 5, 1, 2, 19], fill: finite}, y: {shape: [2, 5, 1, 2, 19], fill: finite}, dtype: int64}
  - {name: mix-b08eda, x: {shape: [4, 1, 3, 1, 4], fill: mixed}, y: {shape: [1, 4, 1, 3, 1], fill: mixed, strides: transposed}, dtype: float64}
  - {name: mix-283626, x: {shape: [19, 19], fill: mixed, strides: sliced}, y: {shape: [19, 19], fill: mixed}, dtype: int8}
  - {name: mix-0bd298, x: {shape: [], fill: mixed}, y: {shape: [16, 16, 1], fill: mixed}, dtype: uint8}
  - {name: mix-c68016, x: {shape: [19, 1, 1, 2, 3, 1], fill: finite}, y: {shape: [3, 19], fill: finite}, dtype: int32}
  - {name: mix-4c6ccf, x: {shape: [2, 2, 2, 2, 2, 2, 2], fill: finite, strides: sliced}, y: [1, 2, 2, 2, 2, 2, 2], dtype: bool}
  - {name: mix-93b474, x: {shape: [5], fill: finite, strides: sliced}, y: [2, 135, 5], dtype: bool}
  - {name: mix-edafc2, x: {shape: [67, 67], fill: mixed}, y: {shape: [67, 67], fill: mixed}}
  - {name: mix-7ecbaa, x: {shape: [1, 5, 1, 5], fill: mixed, strides: transposed}, y: {shape: [5, 5, 5, 5], fill: sparse}, dtype: float16}
  - {name: mix-d0be43, x: {shape: [4, 4, 4, 1, 3], fill: mixed}, y: {shape: [4, 4, 4, 11, 3], fill: mixed}, dtype: bfloat16}
  - {name: mix-1a6a71, x: {shape: [2, 519, 2], fill: mixed}, y: {shape: [2, 519, 2], fill: mixed}, dtype: int64}
  - {name: mix-be1cc1, x: {shape: [71, 67], fill: arange}, y: {shape: [], fill: arange}, dtype: float16}
  - {name: mix-a4224b, x: {shape: [19, 1, 3, 1, 3], fill: rare, strides: transposed}, y: {shape: [1, 3, 1, 3, 1], fill: rare}}
  - {name: mix-bf82e8, x: {shape: [64, 128], fill: finite}, y: {shape: [64, 1], fill: masked, strides: transposed}, dtype: uint8}
---
op: bitwise_and
cases:
  - {name: mix-fb603e, x: {shape: [263], fill: finite}, y: {shape: [263, 263], fill: finite, strides: transposed}, dtype: int64}
  - {name: mix-fd9db3, x: {shape: [8, 8, 8], fill: mixed, strides: sliced}, y: {shape: [8, 8, 8], fill: mixed}, dtype: int32}
  - {name: mix-30b8fc, x: {shape: [2, 3, 19, 1, 2, 19], fill: mixed, strides: transposed}, y: {shape: [1, 3, 19, 2, 2, 19], fill: mixed, strides: transposed}, dtype: int8}
  - {name: mix-995ed8, x: {shape: [], fill: mixed}, y: {shape: [3, 71, 2], fill: mixed, strides: sliced}, dtype: bool}
  - {name: mix-a3583e, x: {shape: [19, 19], fill: mixed, strides: sliced}, y: {shape: [], fill: mixed}, dtype: int16}
  - {name: mix-a5f8ec, x: {shape: [1, 64], fill: finite, strides: transposed}, y: {shape: [64, 64], fill: finite}, dtype: uint8}
  - {name: mix-0ba4bf, x: {shape: [2, 1, 2055], fill: finite, strides: transposed}, y: {shape: [1, 2, 2055], fill: finite}, dtype: int64}
  - {name: mix-dfb571, x: {shape: [1, 1, 1, 1, 1], fill: mixed, strides: sliced}, y: {shape: [4, 1, 519, 1, 1], fill: mixed}, dtype: int32}
  - {name: mix-e99156, x: {shape: [71, 67], fill: mixed}, y: {shape: [71, 67], fill: mixed, strides: transposed}, dtype: bool}
  - {name: mix-96cb2c, x: {shape: [8, 32, 2, 1, 1], fill: masked}, y: {shape: [1, 32, 1, 1, 16], fill: masked, strides: sliced}, dtype: int64}
  - {name: mix-cfac76, x: {shape: [1, 8199, 1, 1], fill: arange, strides: sliced}, y: {shape: [8199, 2, 2], fill: rare}, dtype: int64}
---
op: bitwise_or
cases:
  - {name: mix-25a7e3, x: {shape: [], fill: mixed}, y: {shape: [263, 135, 2], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-acab2d, x: {shape: [4, 1, 4, 1], fill: finite, strides: transposed}, y: {shape: [4, 4, 4, 4], fill: finite}, dtype: int32}
  - {name: mix-e8493b, x: {shape: [3, 2, 3, 2, 2, 2, 2], fill: mixed, strides: sliced}, y: {shape: [1, 2, 3, 2, 2, 1, 2], fill: mixed}, dtype: uint8}
  - {name: mix-08d5e1, x: {shape: [1, 3, 7, 3, 7], fill: finite}, y: {shape: [3, 3, 7, 3, 1], fill: finite, strides: sliced}, dtype: int16}
  - {name: mix-d886ee, x: {shape: [1, 1, 16], fill: finite}, y: {shape: [16, 8, 16], fill: finite, strides: transposed}, dtype: bool}
  - {name: mix-797810, x: {shape: [37, 37], fill: mixed, strides: sliced}, y: {shape: [37, 37], fill: mixed}, dtype: int8}
  - {name: mix-24497f, x: {shape: [16, 16, 8], fill: mixed, strides: transposed}, y: {shape: [16, 16, 8], fill: mixed, strides: transposed}, dtype: int64}
  - {name: mix-bd02ff, x: {shape: [], fill: finite}, y: {shape: [67, 71], fill: finite}, dtype: int32}
  - {name: mix-8305a6, x: {shape: [263, 1, 2, 1], fill: offset, strides: sliced}, y: {shape: [263, 1, 1, 3], fill: offset, strides: sliced}, dtype: int64}
  - {name: mix-1a2fec, x: {shape: [71, 71], fill: finite}, y: {shape: [], fill: finite}, dtype: bool}
  - {name: mix-c1ed2e, x: {shape: [1, 1, 1, 1], fill: mixed, strides: transposed}, y: {shape: [3, 3, 3, 2, 5, 5], fill: mixed}, dtype: uint8}
  - {name: mix-3b6b97, x: {shape: [64, 2, 2, 1], fill: finite}, y: {shape: [1, 2], fill: finite, strides: transposed}, dtype: int8}
  - {name: mix-730703, x: {shape: [2, 2055], fill: mixed, strides: transposed}, y: {shape: [2055], fill: mixed, strides: sliced}, dtype: int16}
  - {name: mix-4c7789, x: {shape: [71, 1, 3, 1, 2], fill: negative, strides: transposed}, y: {shape: [1, 2, 1, 3, 1], fill: negative, strides: transposed}, dtype: int64}
  - {name: mix-5fcf99, x: {shape: [1, 71, 71], fill: huge, strides: sliced}, y: {shape: [2, 71, 71], fill: huge, strides: sliced}, dtype: int8}
---
op: remainder
cases:
  - {name: mix-e1f431, x: {shape: [263, 1], fill: finite}, y: {shape: [263, 263], fill: finite, strides: transposed}}
  - {name: mix-f1f45a, x: {shape: [2, 2, 2, 3, 2, 2, 3], fill: mixed}, y: {shape: [1, 2, 1, 1, 2, 2, 1], fill: mixed}, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-e32f18, x: {shape: [1, 16, 8], fill: finite, strides: transposed}, y: {shape: [8, 16, 8], fill: finite}, dtype: bfloat16, grad: [x, y]}
  - {name: mix-074e78, x: {shape: [1, 21, 2, 3], fill: mixed}, y: {shape: [3, 21, 2, 3], fill: mixed}, dtype: float64, grad: [x, y], dout: {fill: wide, strides: transposed}}
  - {name: mix-82de11, x: {shape: [3, 2, 2, 3, 3, 3], fill: mixed}, y: {shape: [3, 2, 2, 1, 3, 1], fill: mixed}, dtype: int64}
  - {name: mix-4cdebc, x: {shape: [23, 23], fill: mixed, strides: sliced}, y: {shape: [23], fill: mixed, strides: sliced}, grad: [x, y]}
  - {name: mix-4c0f17, x: {shape: [2, 19, 1, 2, 1, 3], fill: finite}, y: {shape: [2, 2, 1], fill: finite}, dtype: int32}
  - {name: mix-b0fcdd, x: {shape: [71], fill: finite}, y: {shape: [71, 71], fill: finite, strides: transposed}, dtype: float16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-43e7bf, x: {shape: [4, 16, 1, 2, 2], fill: mixed, strides: transposed}, y: {shape: [4, 16, 8, 2, 2], fill: negative}, dtype: int16}
  - {name: mix-1283ed, x: {shape: [8, 16, 8], fill: mixed, strides: sliced}, y: {shape: [8, 16, 8], strides: transposed}, dtype: uint8}
  - {name: mix-8ab0ac, x: {shape: [67, 67], fill: mixed}, y: {shape: [67, 67], fill: mixed}, dtype: bfloat16, grad: [x, y], dout: {fill: integers}}
  - {name: mix-b07ca1, x: {shape: [1, 1, 37, 1, 1], fill: arange, strides: sliced}, y: {shape: [11, 1, 37, 7, 1], fill: arange, strides: transposed}, dtype: bfloat16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-5b904e, x: {shape: [], fill: mixed}, y: {shape: [4103], fill: mixed}, dtype: float64, grad: [x, y], dout: {fill: wide, strides: transposed}}
  - {name: mix-8b0144, x: {shape: [263, 3, 2], fill: ends}, y: {shape: [3, 1, 1, 2], fill: offset, strides: sliced}, dtype: float16}
  - {name: mix-6ff3af, x: {shape: [1, 2, 2, 2, 2, 2, 3], fill: finite, strides: sliced}, y: {shape: [2, 2, 2, 2, 2, 2, 3], fill: wide}, grad: [x, y], dout: {fill: wide}}
  - {name: mix-631cae, x: {shape: [16, 16, 16], fill: halves}, y: [16, 16, 1], dtype: float16, grad: [x, y], dout: {fill: ones, strides: sliced}}
---
op: floor_divide
cases:
  - {name: mix-b89c19, x: {shape: [], fill: mixed}, y: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-4c7f7b, x: {shape: [5, 3, 1, 3, 5], fill: finite}, y: {shape: [5, 3, 2, 3, 1], fill: finite}, dtype: float16}
  - {name: mix-248265, x: {shape: [3, 3, 2, 2, 2, 2, 3], fill: mixed}, y: {shape: [1, 1, 2, 2, 1, 2, 1], fill: mixed, strides: sliced}, dtype: bfloat16}
  - {name: mix-a7cfd1, x: {shape: [2, 2, 135], fill: finite, strides: sliced}, y: {shape: [1, 2, 2, 135], fill: finite}, dtype: float64}
  - {name: mix-930c43, x: {shape: [19, 19], fill: mixed}, y: {shape: [], fill: mixed}, dtype: int64}
  - {name: mix-404570, x: {shape: [32, 1, 4], fill: mixed, strides: sliced}, y: {shape: [1, 2, 4], fill: mixed}, dtype: int32}
  - {name: mix-333eb9, x: {shape: [37, 37], fill: mixed, strides: sliced}, y: {shape: [37, 37], strides: sliced}, dtype: int16}
  - {name: mix-372b35, x: {shape: [1, 64], fill: finite, strides: transposed}, y: [64, 1], dtype: int8}
  - {name: mix-c280d4, x: {shape: [1, 7, 7, 11], fill: mixed}, y: {shape: [11, 7, 7, 11], fill: near-one}, dtype: uint8}
  - {name: mix-4cb405, x: {shape: [16, 16, 16], fill: mixed}, y: {shape: [16, 16, 1], fill: mixed, strides: transposed}}
  - {name: mix-730b41, x: {shape: [2055], fill: mixed}, y: {shape: [1, 1], fill: mixed, strides: transposed}, dtype: float16}
  - {name: mix-85951e, x: {shape: [], fill: finite}, y: {shape: [64, 64], fill: finite, strides: transposed}, dtype: bfloat16}
  - {name: mix-18e824, x: {shape: [1, 1, 1, 1, 1, 1], fill: finite, strides: sliced}, y: {shape: [3, 2, 19, 2, 19, 2], fill: finite}, dtype: float64}
  - {name: mix-90a084, x: {shape: [3, 2, 19, 2, 19, 2], fill: integers, strides: sliced}, y: {shape: [19, 1, 19, 1], fill: integers, strides: transposed}, dtype: float16}
  - {name: mix-d53b48, x: {shape: [64, 64], fill: offset, strides: transposed}, y: {shape: [64, 64], fill: negative}, dtype: float16}
---
op: where
cases:
  - {name: mix-9e08f9, y: {shape: [1, 4103, 2, 3], fill: mixed}, condition: {shape: [3, 1, 2, 3], fill: sparse, strides: sliced}, x: 0.0}
  - {name: mix-a2d186, x: {shape: [3, 3], fill: mixed}, y: {shape: [3, 3, 3, 3, 3], fill: mixed}, condition: {shape: [3, 3, 3, 3, 3], fill: sparse}, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-89b445, x: {shape: [3, 1, 37, 3, 1], fill: mixed}, condition: {shape: [3, 3, 37, 1, 1], fill: ends, strides: transposed}, y: -10000.0, dtype: float16, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-cd1dfb, x: {shape: [32, 1, 8], fill: finite, strides: transposed}, y: {shape: [1, 16, 8], fill: finite, strides: transposed}, condition: {shape: [32, 16, 8], fill: masked, strides: sliced}, dtype: bfloat16, grad: [x, y], dout: {strides: sliced}}
  - {name: mix-d414fe, y: {shape: [3, 3, 1, 1, 2, 2, 3], fill: finite}, condition: {shape: [3, 3, 3, 2, 2, 2, 3], fill: ends}, x: -10000.0, dtype: float64, grad: [y], dout: {fill: ones}}
  - {name: mix-606629, x: {shape: [1, 2, 3, 263, 2], fill: finite}, y: {shape: [2, 2, 1, 1, 2], fill: finite}, condition: {shape: [1, 2, 3, 263, 2], fill: ends, strides: transposed}, dtype: int64}
  - {name: mix-9ce146, x: {shape: [1], fill: finite}, y: {shape: [23], fill: finite}, condition: {shape: [19, 23], fill: sparse}, grad: [x, y]}
  - {name: mix-605c0b, x: {shape: [2, 2], fill: mixed, strides: transposed}, y: {shape: [1, 135, 1, 1], fill: mixed, strides: sliced}, condition: {shape: [1, 135, 1, 1], strides: transposed}, dtype: int32}
  - {name: mix-51ad1f, y: {shape: [32, 16], fill: mixed}, condition: [32, 16], x: -30.0, dtype: complex128, grad: [y], dout: {fill: integers}}
  - {name: mix-0287f6, x: {shape: [135, 2, 2], fill: finite}, y: {shape: [135, 2, 2], fill: finite, strides: transposed}, condition: {shape: [135, 1, 1], fill: rare}, dtype: int8}
  - {name: mix-76ceed, x: {shape: [], fill: finite}, condition: {shape: [71, 5, 5], fill: masked, strides: transposed}, y: 3, dtype: int16}
  - {name: mix-65beda, x: {shape: [1], fill: mixed}, y: {shape: [], fill: mixed}, condition: {shape: [519], fill: sparse, strides: sliced}, dtype: uint8}
  - {name: mix-d4745d, y: {shape: [1, 64], fill: mixed, strides: transposed}, condition: {shape: [64, 64], fill: rare}, x: 0.1, dtype: float16}
  - {name: mix-81e927, x: {shape: [16, 8], fill: mixed, strides: transposed}, condition: {shape: [16, 8], fill: rare, strides: transposed}, y: 0.1, dtype: complex64, grad: [x], dout: {fill: ones}}
  - {name: mix-d8a8e3, x: {shape: [19, 19, 19], fill: finite, strides: transposed}, condition: {shape: [19, 19], fill: sparse, strides: sliced}, y: 1.0, dtype: float16}
  - {name: mix-7e019b, y: {shape: [7, 7, 1, 1], fill: mixed}, condition: {shape: [7, 7, 7, 1], fill: masked, strides: transposed}, x: 4.0, dtype: float64, grad: [y], dout: {fill: positive, strides: sliced}}
  - {name: mix-96ff54, x: {shape: [1, 135], fill: mixed, strides: transposed}, y: {shape: [37, 135], strides: sliced}, condition: [37, 135], dtype: bool}
  - {name: mix-5b5718, y: [], condition: {shape: [2055], fill: rare}, x: -10000.0, dtype: complex64, grad: [y], dout: {fill: ones}}
  - {name: mix-c3213f, y: [3, 135, 3], condition: {shape: [], fill: rare}, x: 3, dtype: complex64, grad: [y], dout: {fill: ones}}
  - {name: mix-8e2f28, x: {shape: [1, 1, 1], fill: mixed, strides: transposed}, condition: {shape: [128, 2, 1], fill: rare, strides: transposed}, y: 0.0, dtype: complex64, grad: [x], dout: {fill: ones}}
  - {name: mix-c52289, x: {shape: [1, 2, 3, 263, 2], fill: mixed}, y: {shape: [2, 2, 1, 1, 2], fill: mixed}, condition: {shape: [2, 2, 3, 1, 2], fill: rare}, dtype: float16, grad: [x, y], dout: {fill: integers, strides: transposed}}
  - {name: mix-29323a, x: {shape: [5, 64], fill: mixed}, y: {shape: [5, 64], fill: mixed}, condition: {shape: [5, 64], fill: ends, strides: transposed}, dtype: float64}
  - {name: mix-6e1510, x: {shape: [37, 1], fill: finite, strides: sliced}, y: {shape: [1], fill: finite}, condition: {shape: [7], fill: masked}, dtype: int16}
  - {name: mix-43fdbc, condition: [1, 9, 7, 11], x: 0.0, y: 1.0, dtype: complex128}
  - {name: mix-7d490e, x: {shape: [3, 2, 1], fill: finite, strides: transposed}, y: {shape: [1, 1, 1, 3, 1, 2], fill: finite, strides: sliced}, condition: {shape: [1, 3, 1, 3, 2, 2], fill: rare}, dtype: complex128}
  - {name: mix-961d5a, condition: [263, 3, 1], x: -2.0, y: -10000.0, dtype: complex128}
  - {name: mix-32f17d, x: {shape: [2, 519, 2, 2], fill: mixed}, condition: [2, 1, 2, 2], y: -10000.0, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-ee5a97, y: {shape: [4, 4, 4, 4, 4], fill: mixed}, condition: [4], x: 0.0, dtype: complex128, grad: [y], dout: {fill: integers}}
---
op: masked_fill
cases:
  - {name: mix-ac3e99, x: {shape: [263, 1, 263, 1], fill: finite, strides: sliced}, value: {shape: [], fill: finite}, mask: {shape: [263, 1], strides: sliced}}
  - {name: mix-d92aae, x: {shape: [8, 8, 8], fill: mixed, strides: transposed}, value: {shape: [], fill: mixed}, mask: {shape: [8, 1, 8], strides: sliced}, dtype: float16, grad: [x, value], dout: {fill: ones, strides: transposed}}
  - {name: mix-900791, x: {shape: [2, 3, 2, 2, 2, 2, 2], fill: mixed}, value: {shape: [], fill: mixed}, mask: {shape: [2, 1, 2, 2, 2, 2, 1], fill: masked}, dtype: bfloat16, grad: [x, value], dout: {fill: positive, strides: sliced}}
  - {name: mix-d68e57, x: {shape: [19, 19], fill: mixed}, mask: {shape: [], fill: sparse}, value: 0.0, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-a6724a, x: {shape: [3, 3, 3, 3, 3], fill: finite}, value: {shape: [], fill: finite}, mask: {shape: [3, 3, 3, 3], fill: rare}, dtype: float64, grad: [x, value], dout: {fill: integers}}
  - {name: mix-46eadc, x: {shape: [11, 2, 7, 4], fill: finite}, mask: {shape: [1, 1, 1, 1], fill: rare}, value: -10000.0, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-ea166f, x: {shape: [263], fill: mixed}, value: {shape: [], fill: mixed}, mask: {shape: [], fill: ends}, dtype: int64}
  - {name: mix-f4051b, x: {shape: [71, 19], fill: mixed}, value: {shape: [], fill: mixed}, mask: {shape: [71, 19], fill: sparse, strides: sliced}, dtype: int32}
  - {name: mix-8c36c4, x: {shape: [128, 2, 2], fill: finite}, mask: [128, 2, 2], value: 1.0, dtype: complex64, grad: [x]}
  - {name: mix-eefed3, x: {shape: [71, 23], fill: mixed}, mask: [23], value: 3.33e-07, dtype: complex128, grad: [x], dout: {fill: positive}}
  - {name: mix-eec369, x: {shape: [2, 2, 2, 5, 2, 2, 2], fill: finite}, mask: [2, 2, 2, 1, 1, 2, 2], value: 0.003, grad: [x], dout: {fill: wide}}
  - {name: mix-f87d8a, x: {shape: [16, 16], fill: finite}, mask: {shape: [16], fill: masked}, value: 9.0, dtype: uint8}
  - {name: mix-9c095d, x: {shape: [11, 3, 2, 3, 9], fill: finite}, value: {shape: [], fill: finite}, mask: [1, 3, 1, 1, 1], dtype: bool}
  - {name: mix-9ee52d, x: {shape: [2, 128, 2], fill: finite}, value: {shape: [], fill: finite}, mask: {shape: [2, 128, 2], fill: rare, strides: transposed}, dtype: int16}
  - {name: mix-24ddd5, x: {shape: [256], fill: mixed}, mask: [1], value: 3, dtype: int8}
  - {name: mix-3a3ee4, x: {shape: [67, 67], fill: mixed}, mask: {shape: [67, 67], fill: masked}, value: 3, dtype: bfloat16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-36b77c, x: {shape: [2055], fill: mixed}, mask: {shape: [], fill: masked}, value: 9007199254740993, dtype: float64, grad: [x], dout: {fill: positive}}
  - {name: mix-48f480, x: {shape: [5, 5, 9, 8], fill: mixed}, mask: {shape: [5, 5, 9, 1], fill: sparse}, value: -10000.0, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-e42d22, x: {shape: [519], fill: mixed}, mask: {shape: [519], fill: sparse}, value: -inf, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-63f3d8, x: {shape: [19, 3, 3, 1, 3, 2], fill: mixed}, mask: {shape: [3, 2], fill: sparse}, value: 1.0, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: transposed}}
---
op: pow
cases:
  - {name: mix-efeb37, x: {shape: [37, 2055], fill: finite}, y: {shape: [2055], fill: finite}}
  - {name: mix-e1ad51, x: {shape: [1, 1, 1, 1, 1], fill: mixed, strides: sliced}, y: {shape: [263, 2, 1, 1, 1], fill: mixed, strides: sliced}, dtype: bfloat16, grad: [x, y]}
  - {name: mix-436735, x: {shape: [16, 16], fill: near-one}, y: 469, dtype: float64, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-df70aa, x: {shape: [], fill: mixed}, y: {shape: [19, 19], fill: mixed, strides: sliced}, dtype: float16, grad: [x, y]}
  - {name: mix-ab96a4, x: {shape: [135, 1, 1], fill: mixed, strides: transposed}, y: {shape: [3, 3], fill: mixed}, dtype: uint8}
  - {name: mix-a2e530, x: {shape: [16, 16], fill: wide, strides: transposed}, y: 2.0, grad: [x], dout: {fill: wide}}
  - {name: mix-7f83ce, x: {shape: [71, 71], fill: mixed, strides: transposed}, y: {shape: [71, 71], fill: mixed}, dtype: float64}
  - {name: mix-b60984, x: {shape: [1, 1, 135, 4], fill: mixed}, y: 1, dtype: int32}
  - {name: mix-fdd5cf, x: {shape: [1, 5, 8], fill: mixed, strides: sliced}, y: {shape: [8, 5, 8], fill: arange}, dtype: int16}
  - {name: mix-c81865, x: {shape: [1, 3, 19, 3, 1], fill: masked}, y: {shape: [19, 3, 1, 3, 1], fill: masked, strides: sliced}, dtype: float16, grad: [x, y], dout: {fill: positive, strides: sliced}}
  - {name: mix-1e7fe0, x: {shape: [16, 8, 8], fill: finite, strides: transposed}, y: 0.5, dtype: float16}
  - {name: mix-f5cb3c, x: {shape: [71, 71], fill: near-one, strides: sliced}, y: -1, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-9df638, x: {shape: [1], fill: mixed}, y: {shape: [2055], fill: tiny}, dtype: int64}
  - {name: mix-12cc5a, x: {shape: [2, 3, 3, 2, 3, 2], fill: finite}, y: 1.5, dtype: bfloat16, grad: [x]}
  - {name: mix-9ade0c, x: {shape: [64, 1], fill: finite}, y: {shape: [64], fill: finite}, grad: [x, y], dout: {fill: integers}}
  - {name: mix-4c7693, x: {shape: [2, 4103, 1], fill: finite}, y: {shape: [2, 4103, 2], fill: finite, strides: sliced}, dtype: bfloat16}
  - {name: mix-c7034e, x: {shape: [2055], fill: mixed}, y: -2, dtype: float64, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-0ebf44, x: {shape: [2, 1, 3, 19, 19], fill: finite, strides: sliced}, y: {shape: [], fill: finite}, dtype: int16}
