"""Backends, and the supervised processes that run them.

    runner ── client ══ host ══ worker (serve) ── adapter

The host outlives its workers: it times them, drains what they print, and forks a new one after
a crash. `host`, `serve` and `wire` run in the backend's interpreter and need only NumPy.
"""
