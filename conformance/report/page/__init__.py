"""A view as one HTML page that needs no other file and no network."""

import base64
import hashlib
import json
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from conformance.report.graphs import graph_tables
from conformance.report.layout import printable
from conformance.report.page.data import page_data
from conformance.report.shelf import Shelf
from conformance.report.view import View

_SCRIPTS = (
    *("dom", "address", "results", "filters", "grid", "pictures", "causes", "cases", "sweep"),
    *("errors", "neighbours", "models", "timing", "main"),
)
_DATA = "\0"  # stands for the data in the page; no printable text holds it


def render(view: View) -> Iterator[str]:
    def read(name: str) -> str:
        return (files(__name__) / name).read_text(encoding="utf-8")

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["text"] = printable
    script = "\n".join(['"use strict";', *(read(f"{name}.js") for name in _SCRIPTS)])
    page = environment.from_string(read("page.html.jinja")).render(
        view=view,
        tables=[*graph_tables(view), *view.tables],
        style=read("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=_DATA,
    )
    start, _, end = page.rpartition(_DATA)
    yield start
    for piece in _json(page_data(view)):
        yield piece.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")
    yield end


def _json(data: Mapping[str, Any]) -> Iterator[str]:
    """The items of a list come one by one, so that the whole text is never in memory."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    for place, (key, value) in enumerate(data.items()):
        yield f"{',' if place else '{'}{encode(key)}:"
        if isinstance(value, list | Shelf):
            yield "["
            yield from ("," * bool(k) + encode(item) for k, item in enumerate(value))
            yield "]"
        else:
            yield encode(value)
    yield "}"
