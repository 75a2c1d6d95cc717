about: A saved inference model, run by `paddle.inference` with oneDNN off.
description: >-
  Each call is saved as a model and loaded by the predictor, without gradients. Weights are inputs
  of that model too. The ledger was measured on 3.3.1.

  The option `format` is `json` or `pdmodel`, and a case's `saved_as` overrides it. It takes
  `device` as `paddle` does. Any other option is a method of the predictor's `Config`, with its
  argument or a list of them: `switch_ir_optim=false`, `delete_pass=NAME`, `enable_use_gpu=[256, 0,
  Half]`. `true` calls a method that takes none. `enable_memory_optim` makes every `.json` model
  fail to load, unless `enable_new_executor` is set too.

  It reads whole `.json` (from Paddle 3.0) and `.pdmodel` models through the predictor's handles,
  and can name the passes that the predictor logs. Handles take no bfloat16, int16 or complex
  numbers, so a model with such an input is run on tensors. As an output of any other model,
  bfloat16 comes back as float32 and int16 is refused.

  On a device, a graph case with a node that has no kernel there is unsupported. A model is judged
  as deployed, so the predictor may run such a node on the CPU.
adapter: paddle_infer_adapter.py
extends: paddle-static
