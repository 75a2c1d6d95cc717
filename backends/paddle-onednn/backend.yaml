about: The default `paddle.inference` predictor, with oneDNN on. Results say whether oneDNN ran.
extends: paddle-infer
