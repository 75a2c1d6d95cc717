"""A view as one HTML page that needs no other file and no network."""

import base64
import hashlib
import json
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from conformance.report.graphs import graph_tables
from conformance.report.layout import printable
from conformance.report.page.data import page_data
from conformance.report.view import View

_SCRIPTS = (
    *("dom", "address", "results", "filters", "grid", "pictures", "causes", "cases", "sweep"),
    *("errors", "neighbours", "models", "timing", "main"),
)


def render(view: View) -> str:
    def read(name: str) -> str:
        return (files(__name__) / name).read_text(encoding="utf-8")

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["text"] = printable
    script = "\n".join(['"use strict";', *(read(f"{name}.js") for name in _SCRIPTS)])
    data = json.dumps(page_data(view), separators=(",", ":"))
    for unsafe in "<>&":
        data = data.replace(unsafe, f"\\u{ord(unsafe):04x}")
    return environment.from_string(read("page.html.jinja")).render(
        view=view,
        tables=[*graph_tables(view), *view.tables],
        style=read("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=data,
    )
