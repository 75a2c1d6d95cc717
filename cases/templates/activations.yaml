# Combinations of types, shapes, parameters and data, from `conformance cover`.
op: relu
cases:
  - {name: mix-850d57, x: {shape: [263, 263], fill: finite, strides: transposed}}
  - {name: mix-97a167, x: {shape: [1, 1, 263, 1, 1], fill: finite}, dtype: float16, grad: [x], dout: {fill: wide}}
  - {name: mix-d5463d, x: {shape: [7, 7, 7], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: integers}}
  - {name: mix-7d7720, x: {shape: [19, 32], fill: mixed}, grad: [x], dout: {fill: wide}}
  - {name: mix-00ba18, x: {shape: [71, 71], fill: masked}, dtype: float16, grad: [x], dout: {fill: positive, strides: transposed}}
  - {name: mix-0e1826, x: {shape: [1, 4103, 1], fill: mixed, strides: transposed}, dtype: float16}
  - {name: mix-ab16e5, x: {shape: [2, 3, 2, 3, 2, 2, 2], fill: finite}, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-43cc2f, x: {shape: [19, 37, 2, 1, 2], fill: mixed, strides: sliced}, dtype: bfloat16}
  - {name: mix-f439b3, x: {shape: [4103], fill: offset, strides: sliced}, grad: [x], dout: {fill: wide}}
  - {name: mix-89a90a, x: {shape: [1031, 2, 2], fill: near-one}}
---
op: relu6
cases:
  - {name: mix-2f0b44, x: {shape: [263, 263], fill: mixed, strides: transposed}}
  - {name: mix-e57a46, x: {shape: [19, 19], fill: finite}, dtype: float16, grad: [x], dout: {fill: wide}}
  - {name: mix-716b0d, x: {shape: [3, 19, 3, 1, 3, 1], fill: mixed, strides: sliced}, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-290640, x: {shape: [2, 519, 2], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: wide}}
  - {name: mix-fb680d, x: {shape: [263], fill: finite}, grad: [x], dout: {fill: wide}}
  - {name: mix-1ac751, x: {shape: [7, 2, 11, 5], fill: finite}, dtype: float16, grad: [x], dout: {fill: wide}}
  - {name: mix-5caf77, x: {shape: [19, 19, 2, 3, 1, 3, 2], fill: near-one, strides: sliced}, dtype: float16}
  - {name: mix-e58d3f, x: {shape: [2, 4103, 3], fill: positive, strides: transposed}}
---
op: leaky_relu
cases:
  - {name: mix-228b07, x: {shape: [263, 263], fill: mixed, strides: transposed}, negative_slope: 1.0}
  - {name: mix-6c6b92, x: {shape: [3, 3, 3, 3, 3], fill: finite}, negative_slope: 0.0, dtype: float64, grad: [x], dout: {fill: wide}}
  - {name: mix-149678, x: {shape: [263], fill: mixed, strides: sliced}, negative_slope: -0.000555, dtype: float64, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-efc304, x: {shape: [16, 16, 8], fill: finite}, negative_slope: 1.0, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-848f82, x: {shape: [2, 135, 1, 1], fill: finite, strides: transposed}, negative_slope: -0.5, dtype: bfloat16, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-d56c7e, x: {shape: [37, 37], fill: finite}, dtype: float16, grad: [x], dout: {fill: wide}}
  - {name: mix-95399c, x: {shape: [8, 8, 8], fill: mixed, strides: sliced}, negative_slope: 0.0, dtype: float64, grad: [x], dout: {fill: wide, strides: sliced}}
  - {name: mix-bde62a, x: {shape: [1031], fill: finite, strides: sliced}, negative_slope: 1, grad: [x], dout: {fill: integers}}
  - {name: mix-fdad46, x: {shape: [67, 67], fill: mixed, strides: sliced}, negative_slope: 1.0, dtype: bfloat16, grad: [x]}
  - {name: mix-d55bdf, x: {shape: [1, 263, 19, 2, 1], fill: near-one, strides: transposed}, negative_slope: 0.0, dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
---
op: elu
cases:
  - {name: mix-938b3f, x: {shape: [263, 263], fill: positive}}
  - {name: mix-29c454, x: {shape: [16, 16], fill: finite}, alpha: 1.6732632, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-df9b28, x: {shape: [1, 3, 19, 1, 2, 3], fill: mixed, strides: sliced}, alpha: -0.5, dtype: float64, grad: [x], dout: {fill: wide}}
  - {name: mix-b85330, x: {shape: [3, 2, 2, 3, 2, 2, 2], fill: mixed}, grad: [x], dout: {fill: ones}}
  - {name: mix-f30c2b, x: {shape: [64, 64], fill: finite}, dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-b58892, x: {shape: [2, 1, 2055, 2, 1], fill: finite}, alpha: 0.0, dtype: bfloat16}
  - {name: mix-28e810, x: {shape: [67, 67], fill: positive, strides: transposed}, alpha: -0.5, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-0044f2, x: {shape: [64, 8], fill: mixed, strides: sliced}, alpha: 0.0, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-7f5640, x: {shape: [4103], fill: special, strides: sliced}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-c1d5cd, x: {shape: [2055, 2], fill: near-one, strides: transposed}, alpha: 40.0, dtype: float64, grad: [x], dout: {fill: integers, strides: transposed}}
---
op: hardsigmoid
cases:
  - {name: mix-8eea1a, x: {shape: [263, 263], fill: mixed, strides: transposed}, slope: 0.125}
  - {name: mix-7e1637, x: {shape: [64, 64], fill: mixed, strides: sliced}}
  - {name: mix-fb4da2, x: {shape: [1, 4103, 1, 1], fill: mixed, strides: transposed}, dtype: float64}
  - {name: mix-e6fdc2, x: {shape: [4103], fill: special, strides: sliced}, slope: 0.2, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: sliced}}
  - {name: mix-3657bc, x: {shape: [3, 2, 3, 3, 2, 2], fill: huge}, slope: 5.0}
  - {name: mix-eac6ea, x: {shape: [2, 1031, 3], fill: rare}, slope: 0.244}
  - {name: mix-6f0ea8, x: {shape: [71, 71], fill: sparse}, slope: 0.2, offset: 0.25, dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-2c263e, x: {shape: [1, 1, 263, 2], fill: arange, strides: sliced}, slope: 0.125}
  - {name: mix-286bf9, x: {shape: [3, 3, 3, 3, 3], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: wide}}
  - {name: mix-dc07b9, x: {shape: [4103], fill: near-one}, slope: 0.2}
  - {name: mix-30731f, x: {shape: [8, 16, 8, 8], fill: positive}, slope: 0.0015, dtype: float64}
  - {name: mix-4c1830, x: {shape: [0, 3], fill: special}, slope: 0.2}
  - {name: mix-06b477, x: {shape: [11, 37], fill: finite}, slope: 0.2, dtype: bfloat16, grad: [x], dout: {fill: wide}}
---
op: hardswish
cases:
  - {name: mix-b2e835, x: {shape: [1, 263, 1, 1], fill: finite}, grad: [x], dout: {fill: integers}}
  - {name: mix-27c3a8, x: {shape: [256], fill: finite}, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-4d2f15, x: {shape: [263, 263], fill: positive}}
  - {name: mix-86a584, x: {shape: [3, 2, 3, 2, 2, 2, 2], fill: finite}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-56c6ff, x: {shape: [19, 19], fill: mixed}, dtype: float16, grad: [x]}
  - {name: mix-fc0e42, x: {shape: [67, 71], fill: rare, strides: sliced}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-4dfb44, x: {shape: [4103], fill: finite}, dtype: bfloat16}
  - {name: mix-1a2e82, x: {shape: [1, 5, 1, 263, 5], fill: special, strides: transposed}, dtype: float16, grad: [x], dout: {fill: positive}}
---
op: silu
cases:
  - {name: mix-b8b7dd, x: {shape: [4103, 1, 1], fill: finite, strides: transposed}, dtype: float64, grad: [x], dout: {fill: ones}}
  - {name: mix-390e18, x: {shape: [16, 16], fill: finite, strides: sliced}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-7ceccd, x: {shape: [4, 4, 4, 4], fill: mixed}, dtype: float64, grad: [x], dout: {fill: wide}}
  - {name: mix-ea2abc, x: {shape: [2, 2, 2, 2, 2, 3, 2], fill: finite}, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-802041, x: {shape: [19, 19], fill: finite}, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-7bdca5, x: {shape: [2, 263, 5], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-565650, x: {shape: [4103], fill: finite}, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-721cda, x: {shape: [2, 1, 1, 1, 1031], fill: mixed, strides: transposed}, dtype: bfloat16}
---
op: gelu
cases:
  - {name: mix-9956bb, x: {shape: [2, 2, 32, 2], fill: mixed, strides: transposed}, approximate: "none", dtype: float64, grad: [x], dout: {fill: integers}}
  - {name: mix-3f2b7f, x: {shape: [16, 16], fill: finite}, approximate: tanh, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-71d4c6, x: {shape: [3, 1, 2, 3, 2, 19], fill: finite}, approximate: "none", dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-fe49b9, x: {shape: [16, 16], fill: mixed}, grad: [x], dout: {fill: wide}}
  - {name: mix-b06e80, x: {shape: [2, 519, 2], fill: finite}, approximate: "none", dtype: float16, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-b85e71, x: {shape: [71, 71], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: integers}}
  - {name: mix-adc8ce, x: {shape: [2, 2, 2, 3, 2, 2, 2], fill: finite, strides: transposed}, approximate: tanh, dtype: float64, grad: [x], dout: {strides: transposed}}
  - {name: mix-5b05d5, x: {shape: [1031, 1, 1, 2, 2], fill: finite, strides: sliced}, approximate: "none", grad: [x], dout: {fill: integers}}
---
op: mish
cases:
  - {name: mix-142d09, x: {shape: [64, 64], fill: finite}, dtype: float64, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-2dcd7d, x: {shape: [1, 2, 3, 19, 3], fill: finite}, grad: [x], dout: {fill: wide}}
  - {name: mix-5e1f5f, x: {shape: [2, 2, 3, 2, 2, 3, 2], fill: mixed}, dtype: float64, grad: [x], dout: {fill: integers, strides: transposed}}
  - {name: mix-c7b0d4, x: {shape: [263, 263], fill: positive, strides: sliced}}
  - {name: mix-4ee02e, x: {shape: [8, 8, 8], fill: finite, strides: transposed}, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-73155d, x: {shape: [1, 1, 19, 2, 2, 19, 3], fill: mixed, strides: sliced}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-6a4325, x: {shape: [4103], fill: finite}, grad: [x], dout: {fill: positive, strides: sliced}}
  - {name: mix-839ede, x: {shape: [67, 67], fill: offset, strides: transposed}, dtype: float16, grad: [x], dout: {fill: ones, strides: transposed}}
---
op: softplus
cases:
  - {name: mix-f82116, x: {shape: [1031], fill: mixed, strides: sliced}, beta: 1031, threshold: 2, dtype: float64, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-15fd3c, x: {shape: [4, 4, 4, 4], fill: mixed, strides: sliced}, threshold: 4, dtype: float64, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-8e8986, x: {shape: [263, 263], fill: positive, strides: sliced}, beta: 4, threshold: 262}
  - {name: mix-221d13, x: {shape: [16, 16], fill: mixed}, beta: 400.0, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-1ce5dc, x: {shape: [2, 3, 2, 3, 3, 3, 3], fill: finite, strides: transposed}, beta: 2, threshold: 0.5, dtype: bfloat16, grad: [x], dout: {fill: integers}}
  - {name: mix-a0ee07, x: {shape: [135, 2, 3], fill: finite}, beta: 5, grad: [x], dout: {fill: wide}}
  - {name: mix-b6cdf5, x: {shape: [3, 3, 135, 2], fill: mixed, strides: sliced}, beta: 0.3, threshold: 3, dtype: float16, grad: [x], dout: {fill: positive}}
  - {name: mix-9e1ea0, x: {shape: [64, 64], fill: finite}, beta: 0.0009, threshold: 15.0, dtype: bfloat16, grad: [x], dout: {strides: sliced}}
  - {name: mix-9987c5, x: {shape: [2, 2, 2, 3, 2, 2, 2], fill: finite, strides: transposed}, threshold: 5, grad: [x], dout: {fill: integers}}
  - {name: mix-399972, x: {shape: [1, 2055, 2], fill: huge}, dtype: bfloat16, grad: [x], dout: {fill: ones, strides: sliced}}
  - {name: mix-e40903, x: {shape: [2, 3, 2, 3, 3, 2, 3], fill: mixed}, beta: 3, threshold: 0.5, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-5f5d03, x: {shape: [1, 2, 171, 5, 5], fill: special}, beta: 9, threshold: 300, dtype: float16, grad: [x], dout: {fill: positive, strides: transposed}}
---
op: prelu
cases:
  - {name: mix-95395b, x: {shape: [263, 263], fill: special}, weight: {shape: [263], fill: special}, dtype: float16}
  - {name: mix-bf3cd4, x: {shape: [9, 9, 4, 19, 11], fill: offset, strides: sliced}, weight: {shape: [9], fill: masked}, data_format: NCDHW}
  - {name: mix-ba2f2b, x: {shape: [16, 16], fill: mixed}, weight: {shape: [16], fill: mixed}, grad: [x, weight], dout: {fill: wide}}
  - {name: mix-4249dd, x: {shape: [8, 8, 8], fill: mixed, strides: sliced}, weight: {shape: [8], fill: mixed}, dtype: bfloat16, grad: [x, weight], dout: {fill: ones}}
  - {name: mix-f62295, x: {shape: [2, 64, 2, 2], fill: finite}, weight: {shape: [64], fill: finite}, data_format: NCL, dtype: float64, grad: [x, weight]}
  - {name: mix-787d92, x: {shape: [7, 64], fill: mixed, strides: sliced}, weight: {shape: [64], fill: mixed}, dtype: float16, grad: [x, weight], dout: {fill: wide, strides: transposed}}
  - {name: mix-8119ff, x: {shape: [64, 64], fill: masked}, weight: {shape: [64], fill: positive}, data_format: NLC, dtype: bfloat16, grad: [x, weight], dout: {fill: positive, strides: sliced}}
  - {name: mix-b66a22, x: {shape: [4103, 1, 1], fill: huge}, weight: {shape: [1], fill: huge}, data_format: NCL, dtype: float64, grad: [x, weight], dout: {fill: wide}}
  - {name: mix-42b90c, x: {shape: [2, 4103, 1, 1], fill: positive, strides: transposed}, weight: {shape: [4103], fill: offset, strides: sliced}, data_format: NC, dtype: float16}
  - {name: mix-7eb18f, x: {shape: [1, 1031], fill: negative}, weight: {shape: [1031], fill: negative}, data_format: NDHWC, grad: [x, weight], dout: {strides: transposed}}
  - {name: mix-a3e33f, x: {shape: [4103], fill: rare}, weight: {shape: [], fill: rare}, data_format: NHWC, dtype: float16}
  - {name: mix-c065c2, x: {shape: [3, 3, 2, 3, 3, 2, 2], fill: tiny}, weight: {shape: [3], fill: tiny}, grad: [x, weight], dout: {fill: wide, strides: transposed}}
  - {name: mix-ad46fa, x: {shape: [2, 263, 1], strides: sliced}, weight: {shape: [263], fill: integers}, dtype: bfloat16, grad: [x, weight], dout: {fill: ones}}
  - {name: mix-e4b343, x: {shape: [2, 64, 9], fill: near-one, strides: sliced}, weight: {shape: [64], fill: near-one}, dtype: float64}
  - {name: mix-adf816, x: {shape: [19, 19], fill: finite, strides: transposed}, weight: {shape: [19], fill: finite}, data_format: NCDHW, grad: [x, weight], dout: {fill: integers, strides: transposed}}
  - {name: mix-bb00bb, x: {shape: [2, 2, 2055, 5], fill: sparse}, weight: {shape: [5], fill: sparse}, data_format: NLC, dtype: bfloat16}
  - {name: mix-cd1dfb, x: {shape: [37, 37], fill: tiny, strides: transposed}, weight: {shape: [37], fill: tiny}, data_format: NCDHW, dtype: float64}
  - {name: mix-af1f42, x: {shape: [64, 64], fill: ends, strides: transposed}, weight: {shape: [1], fill: arange}, data_format: NC}
  - {name: mix-09fe25, x: {shape: [1, 19, 1, 19, 2], fill: wide}, weight: {shape: [], fill: wide}, data_format: NCDHW, dtype: float16, grad: [x, weight], dout: {fill: positive}}
  - {name: mix-10f453, x: {shape: [1031], fill: special}, weight: {shape: [1], fill: halves}, data_format: NHWC, dtype: bfloat16, grad: [x, weight], dout: {fill: wide}}
  - {name: mix-a34ea2, x: {shape: [2, 37, 5], fill: finite}, weight: {shape: [37], fill: finite}, data_format: NC, dtype: float64, grad: [x, weight]}
  - {name: mix-82fba7, x: {shape: [2, 4, 5, 64], fill: huge}, weight: {shape: [64], fill: huge}, data_format: NHWC, dtype: float16}
  - {name: mix-289ad4, x: {shape: [1, 71, 1], fill: halves}, weight: [71], data_format: NCL, dtype: float64}
  - {name: mix-d9e11a, x: {shape: [4103], fill: positive}, weight: {shape: [], fill: positive}, dtype: float64, grad: [x, weight], dout: {fill: integers}}
  - {name: mix-fa65c5, x: {shape: [2, 5, 263], fill: integers}, weight: {shape: [263], fill: integers}, data_format: NDHWC, dtype: float16}
  - {name: mix-f165ae, x: {shape: [64, 64], fill: arange}, weight: [64], dtype: float64, grad: [x, weight], dout: {fill: wide}}
---
op: sigmoid
cases:
  - {name: mix-4f0d8e, x: {shape: [263, 263], fill: mixed, strides: sliced}}
  - {name: mix-ace9c6, x: {shape: [8, 64], fill: finite}, dtype: float16, grad: [x], dout: {fill: ones}}
  - {name: mix-254862, x: {shape: [1, 1, 1, 71, 1, 19, 1], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-4bf573, x: {shape: [4, 4, 4, 4], fill: mixed, strides: transposed}, dtype: float64, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-3148f9, x: {shape: [2, 2, 3, 2, 2, 3, 2], fill: mixed, strides: sliced}, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-327b1b, x: {shape: [2, 3, 3, 7, 7], fill: mixed}, dtype: float16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-2c99b5, x: {shape: [64, 64], fill: finite}, dtype: bfloat16, grad: [x], dout: {fill: positive}}
  - {name: mix-65133a, x: {shape: [2055], fill: finite}, dtype: float64, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-90ab66, x: {shape: [3, 263, 3], fill: finite}, grad: [x], dout: {fill: wide}}
---
op: swiglu
cases:
  - {name: mix-cd58bd, x: {shape: [1, 19, 1, 38], fill: finite, strides: sliced}, grad: [x], dout: {fill: wide}}
  - {name: mix-bb02d7, x: {shape: [64, 2, 2], fill: finite}, dtype: float64, grad: [x]}
  - {name: mix-3782ec, x: {shape: [19, 19], fill: mixed}, y: {shape: [19, 19], fill: mixed, strides: sliced}, grad: [x, y]}
  - {name: mix-59b222, x: {shape: [270, 270], fill: halves, strides: sliced}, dtype: float16}
  - {name: mix-8ad95e, x: {shape: [19, 5, 5, 5, 5, 6], fill: masked, strides: transposed}}
  - {name: mix-9748ac, x: {shape: [71, 1, 7, 1, 1], fill: mixed}, y: {shape: [71, 1, 7, 1, 1], fill: mixed}, dtype: float16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-ec1e36, x: {shape: [2, 2055, 1], fill: integers}, y: {shape: [2, 2055, 1], fill: rare}, dtype: bfloat16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-2512ed, x: {shape: [16, 32], fill: mixed}, dtype: bfloat16, grad: [x], dout: {fill: wide, strides: transposed}}
  - {name: mix-afb09e, x: {shape: [8, 8, 16], fill: near-one, strides: transposed}, y: {shape: [8, 8, 16], fill: near-one}, dtype: float16, grad: [x, y], dout: {fill: ones}}
  - {name: mix-be6c51, x: {shape: [1, 2, 1, 2, 2055], fill: arange, strides: sliced}, y: {shape: [1, 2, 1, 2, 2055], fill: positive, strides: transposed}, dtype: float16, grad: [x, y], dout: {fill: positive}}
  - {name: mix-5bb659, x: {shape: [64, 64], fill: offset}, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-ff9d50, x: {shape: [2, 2, 2, 2, 3, 2, 2], fill: special, strides: sliced}, y: {shape: [2, 2, 2, 2, 3, 2, 2], fill: wide, strides: sliced}, dtype: float64, grad: [x, y], dout: {fill: wide}}
  - {name: mix-3829d7, x: {shape: [263, 1, 1, 3], fill: finite}, y: {shape: [263, 1, 1, 3], fill: finite}, dtype: float64}
  - {name: mix-b635c9, x: {shape: [71, 67], fill: rare}, y: {shape: [71, 67], fill: negative, strides: sliced}}
  - {name: mix-826fac, x: {shape: [1, 2, 128, 1, 2], fill: mixed}, dtype: bfloat16}
  - {name: mix-9738e1, x: {shape: [8, 8, 8, 8], fill: positive}, dtype: bfloat16, grad: [x], dout: {fill: ones}}
  - {name: mix-5d5cee, x: {shape: [1, 1, 3, 3, 135, 1], fill: huge}, y: {shape: [1, 1, 3, 3, 135, 1], fill: huge, strides: transposed}}
  - {name: mix-ce21ba, x: {shape: [3, 1, 1, 256, 1], fill: mixed}, y: {shape: [3, 1, 1, 256, 1], fill: mixed}, dtype: bfloat16}
  - {name: mix-a51819, x: {shape: [3, 1031, 2], fill: halves, strides: sliced}, dtype: float16, grad: [x], dout: {fill: ones, strides: transposed}}
  - {name: mix-d41396, x: {shape: [4, 4, 4, 4, 4], fill: ends}, y: {shape: [4, 4, 4, 4, 4], fill: ends}, grad: [x, y], dout: {strides: sliced}}
  - {name: mix-a1438f, x: {shape: [16398], fill: positive}, grad: [x], dout: {fill: integers, strides: sliced}}
  - {name: mix-66975e, x: {shape: [2055, 1], fill: offset, strides: transposed}, y: {shape: [2055, 1], fill: arange}, dtype: float64, grad: [x, y], dout: {fill: wide}}
  - {name: mix-57bf21, x: {shape: [2, 2, 2, 74], fill: finite}, dtype: float16, grad: [x], dout: {fill: wide}}
  - {name: mix-333e89, x: {shape: [19, 38], fill: sparse}, dtype: bfloat16}
  - {name: mix-d66634, x: {shape: [1, 64, 128], fill: wide}, dtype: float16, grad: [x], dout: {fill: positive, strides: transposed}}
  - {name: mix-bd7dc9, x: {shape: [1, 519, 1, 4], fill: special, strides: transposed}, dtype: float64, grad: [x], dout: {fill: wide, strides: sliced}}
