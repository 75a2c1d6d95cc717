about: The default `paddle.inference` predictor, with oneDNN on. Results say whether oneDNN ran.
adapter: paddle_onednn_adapter.py
extends: paddle-infer
