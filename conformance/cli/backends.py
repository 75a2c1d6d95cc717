"""`conformance backends`."""

import json
import os
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from conformance.cli import shared
from conformance.errors import UsageError
from conformance.ops.registry import Operators
from conformance.report.layout import WIDTH, field, printable
from conformance.runner.backend_session import BackendSession
from conformance.runner.settings import Settings
from conformance.workers.backend import OPTIONS, Backend
from conformance.workers.finding import by_name, find_backends, known_names
from conformance.workers.manifest import KEYS


def main(args: Namespace) -> int:
    if args.keys:
        print(_keys("The keys of backend.yaml, all optional:", KEYS), end="\n\n")
        print(_keys("Options, for `options` there or for --option LABEL.KEY=VALUE:", OPTIONS))
        return 0
    settings, operators = shared.prepare(args)
    own = {each.name: each for each in settings.find_backends()}
    if args.name and args.name not in (*own, *known_names()):
        (own[args.name],) = find_backends([args.name])
    describe = partial(_describe, own, replace(settings, known=()), operators)
    if args.name:
        details = _details(own.get(args.name) or by_name(args.name, args.name))
        print("\n".join([describe(args.name), *details]))
        return 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for text in pool.map(describe, dict.fromkeys([*known_names(), *own])):
            print(text, flush=True)
    return 0


def _keys(title: str, meanings: Mapping[str, str]) -> str:
    return "\n".join([title, *(f"  {key}\n{field('', text)}" for key, text in meanings.items())])


def _details(backend: Backend) -> Iterator[str]:
    if backend.argument:  # it counts as ready, so nothing has shown this yet
        yield field("get it", backend.install)
    if backend.imports:
        yield field("extends", ", ".join(folder.name for folder in backend.imports))
    for key, value in backend.changed_options.items():
        text = " ".join(value.split()) if isinstance(value, str) else json.dumps(value, default=str)
        yield field("option", f"{key}={text}")
    for reason in dict.fromkeys(limit.reason for limit in backend.limits):
        yield field("limit", reason)
    for paragraph in filter(None, backend.description.splitlines()):
        yield "\n" + textwrap.fill(printable(paragraph), WIDTH, break_on_hyphens=False)


def _describe(own: dict[str, Backend], settings: Settings, operators: Operators, name: str) -> str:
    notes: dict[str, str] = {}
    try:
        backend = own.get(name) or by_name(name, name)
        notes |= {"about": backend.about, "note": backend.note}
        if backend.argument and name not in own:
            state = f"ready, as {name}:{backend.argument}"
        else:
            state = _state(own.get(name) or find_backends([name])[0], settings, operators, notes)
    except UsageError as error:  # a stranger's entry point or manifest
        state, notes["why"] = "missing", str(error)
    lines = [field(label, text) for label, text in notes.items() if text]
    return "\n".join([printable(f"{name}: {state}"), *lines])


def _state(
    backend: Backend, settings: Settings, operators: Operators, notes: dict[str, str]
) -> str:
    """Start the backend and run its proof, but build nothing."""
    if backend.environment and not backend.environment.built:
        packages = " ".join(backend.environment.packages)
        command = f"conformance run -b {backend.spec} --tag smoke"
        notes["get it"] = f"`{command}` installs {packages} in an environment of its own."
        return "not built"
    try:
        session = BackendSession(backend, operators, settings)
    except UsageError as error:
        why = str(error).partition("cannot start: ")[2] or str(error)
        notes |= {"why": why.split("\n")[0], "get it": backend.install}
        return "missing"
    session.close()
    facts = session.client.facts
    return ", ".join(["ready", *(facts[key] for key in ("version", "device") if key in facts)])
