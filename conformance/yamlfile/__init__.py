"""Reading YAML and JSON as plain data that remembers its line numbers."""

from collections.abc import Collection
from pathlib import Path

import yaml

from conformance.errors import Faults
from conformance.yamlfile.builder import Builder
from conformance.yamlfile.maps import Map, as_maps, listed
from conformance.yamlfile.syntax import explained
from conformance.yamlfile.tidy import LOADER, tidied
from conformance.yamlfile.words import as_known, scalar

__all__ = ["Map", "as_known", "as_maps", "listed", "read_documents", "scalar", "tidied"]


def read_documents(
    path: Path,
    wanted: str,
    texts: Collection[str] = (),
    faults: Faults | None = None,
    text: str | None = None,
) -> list[Map]:
    """The file's documents, less the empty ones. Nothing in it is ever executed.

    `wanted` is the message for a document that is no mapping. Under the keys `texts`, what looks
    like a number is text. Given `faults`, those that leave the file readable go there, for the
    caller to report with its own. `text` is a part of the file, to be read in its place.
    """
    found = Faults() if faults is None else faults
    text = tidied(path, texts) if text is None else text
    try:
        documents = Builder(path, texts, found).documents(yaml.parse(text, LOADER), wanted)
    except yaml.YAMLError as error:
        raise explained(error, path, text) from None
    if faults is None:
        found.check()
    return documents
