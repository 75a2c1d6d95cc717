about: The default `paddle.inference` predictor, with oneDNN on. Results say whether oneDNN ran.
description: >-
  It is `paddle-infer` with oneDNN left on, and takes the same options and models. The fact `oneDNN`
  says whether oneDNN's log shows a kernel other than a reorder. The ledger was measured on 3.2.2
  and 3.3.1.

  In 3.3.1, `predictor.run(tensors)` leaves a `.pdmodel`'s convolved output in oneDNN's layout. The
  output handles are right and the adapter reads those, so no case shows this.
adapter: paddle_onednn_adapter.py
extends: paddle-infer
