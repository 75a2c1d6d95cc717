"""`conformance backends`."""

from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor

from conformance.cli import shared
from conformance.errors import UsageError
from conformance.report.terminal import field, printable
from conformance.workers.backend import Backend, shipped_names
from conformance.workers.backend import find_backends as find
from conformance.workers.client import Client


def main(args: Namespace) -> int:
    settings, _ = shared.prepare(args)
    backends = {each.name: each for each in [*find(shipped_names()), *settings.find_backends()]}
    with ThreadPoolExecutor() as pool:
        print("\n\n".join(pool.map(_describe, backends.values())))
    return 0


def _describe(backend: Backend) -> str:
    client = Client(backend, [], [], timeout=60)
    notes = {"about": backend.about, "note": backend.note}
    try:
        client.start()
        facts = [client.facts[key] for key in ("version", "device") if key in client.facts]
        state = ", ".join(["ready", *facts])
    except UsageError as error:
        state = "missing"
        why = str(error).partition("cannot start: ")[2].split("\n")[0]
        notes |= {"why": why, "get it": backend.install}
    finally:
        client.close()
    lines = [field(label, text) for label, text in notes.items() if text]
    return "\n".join([printable(f"{backend.name}: {state}"), *lines])
