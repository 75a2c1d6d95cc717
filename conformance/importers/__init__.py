"""Cases from other people's work: running programs, saved models, call lists and node tests.

found              what every source yields: a Found call, or why there is none
binding            a call of Paddle's Python API -> Found
plain_numbers, subscripts, promotion  the same for `2 - x`, `x[1:3]` and mixed types
drafting, fills, scaling  Found -> a case, valid or not, at its size or scaled down
collection, casefile  the distinct cases and what was left out; the file that holds them
sources            which reader a SOURCE needs: call_lists, paddle_models, onnx_models, onnx_tests
model_graphs       a model with its weights as a graph that is run: onnx_graph, paddle_graph
paddle_units, paddle_outputs  its nodes and tensors; where running needs more than a case does
paddle_files       its files, read and cut: paddle_json, paddle_pdmodel, paddle_weights, paddle_wire
children/, hook/   what runs beside Paddle, on an interpreter that may lack this package
"""
