# Rows that a kernel splits into lanes or blocks, whose parts it must put together again.
cases:
  - {name: half-far-index, x: {shape: [8, 4099], fill: wide}, dtype: float16, axis: 1, matrix: {op: [argmax, argmin]}}
  - {name: idle-lanes, op: max, x: {shape: [3, 45], fill: negative}, axis: 1}
  - {name: idle-lanes, op: min, x: {shape: [3, 45], fill: positive}, axis: 1}
  - {name: largest-in-the-last-block, x: {shape: [8, 1100], fill: ends}, dtype: float32, matrix: {op: [softmax, log_softmax]}}
  - {name: many-ones, op: sum, x: {shape: [5000], fill: ones}, matrix: {dtype: [bool, int32, int64]}}
  - {name: many-from-each-block, op: topk, x: [2, 2100], k: 150}
