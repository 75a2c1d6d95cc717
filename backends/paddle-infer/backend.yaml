about: A saved inference model, run by `paddle.inference` with oneDNN off.
adapter: paddle_infer_adapter.py
extends: paddle-static
