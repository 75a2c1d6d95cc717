"""Pooling in Paddle's API."""

from paddle_api import Api

APIS: dict[str, Api] = {}
