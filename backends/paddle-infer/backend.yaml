about: A saved inference model, run by `paddle.inference` with oneDNN off.
extends: paddle-static
