"""A view as JUnit XML: a suite for each backend or pair, and a test for each case.

A part of a case that was not judged is a skipped test of its own, so that it counts as no pass.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance.report.failures import explain_command
from conformance.report.graphs import coverage_of, gist_of, is_judged_in_part
from conformance.report.layout import printable
from conformance.report.shelf import Shelf
from conformance.report.timings import line_of
from conformance.report.view import Row, View

_MARKS = {"fail": "failure", "known": "skipped", "skip": "skipped"}
_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


class _Suite:
    """Its counts come before its tests, so those wait on a shelf."""

    def __init__(self, name: str, shelf: Shelf[str]) -> None:
        self.name, self.tags = name, Counter[str]()
        self._shelf, self._places = shelf, array("q")

    def add(self, element: Element) -> None:
        self.tags.update(each.tag for each in element.iter())
        indent(element, level=2)
        self._places.append(len(self._shelf))
        self._shelf.append(f"    {tostring(element, encoding='unicode')}\n")

    def pieces(self) -> Iterator[str]:
        yield f"  {_opening('testsuite', self.name, self.tags)}\n"
        yield from map(self._shelf.__getitem__, self._places)
        yield "  </testsuite>\n"


def _opening(tag: str, name: str, tags: Counter[str]) -> str:
    counts = {key: str(tags[each]) for key, each in _COUNTS.items()}
    element = Element(tag, {"name": printable(name), **counts})
    return tostring(element, encoding="unicode").removesuffix(" />") + ">"


def render(view: View) -> Iterator[str]:
    shelf: Shelf[str] = Shelf()
    columns, origin = {column: _Suite(column, shelf) for column in view.columns}, view.origin
    for column, profiles in view.columns.items():
        properties = Element("properties")
        if origin:
            SubElement(properties, "property", name="origin", value=origin)
        for profile in profiles:
            for label, text in [("backend", profile.title), *profile.remarks]:
                name = f"{profile.backend['name']}.{label}"
                SubElement(properties, "property", name=printable(name), value=printable(text))
        columns[column].add(properties)
    for row in view.rows:
        columns[row.column].add(_case(view, row))
        for part, said in _unjudged_parts(row):
            test = _test(row, f" ({part})")
            _mark(test, "skipped", "not judged", said, [])
            columns[row.column].add(test)
    suites = list(columns.values())
    if view.exit == 2 or (view.exit and not any(each.tags["failure"] for each in suites)):
        # Whoever reads only this file must not see green where no one case is at fault.
        gate = Element("testcase", classname="gate", name="gate")
        tag = "error" if view.exit == 2 else "failure"
        _mark(gate, tag, "gate", view.conclusion, view.warnings)
        suites.append(_Suite("gate", shelf))
        suites[-1].add(gate)
    yield '<?xml version="1.0" encoding="utf-8"?>\n'
    yield _opening("testsuites", view.title, sum((each.tags for each in suites), Counter())) + "\n"
    for suite in suites:
        yield from suite.pieces()
    yield "</testsuites>\n"


def _unjudged_parts(row: Row) -> Iterator[tuple[str, str]]:
    if reasons := [each.name.title for each in row.points if each.is_untested_gradient]:
        yield "gradient", f"gradient not judged: {'; '.join(dict.fromkeys(reasons))}"
    if shares := [coverage_of(each) for each in row.sides if each and is_judged_in_part(each)]:
        yield "the rest", f"judged only in part: {' and '.join(shares)} nodes"


def _test(row: Row, part: str = "") -> Element:
    names = {"classname": f"{row.column}.{row.result.op}", "name": row.result.case + part}
    return Element("testcase", {key: printable(name) for key, name in names.items()})


def _case(view: View, row: Row) -> Element:
    case, points = _test(row), [each for each in row.points if not each.is_untested_gradient]
    lines = []
    for point in points:
        said = (f"{point.aspect}: {point.status.label}", point.name.title, point.name.text)
        lines += [": ".join(filter(None, said)), *filter(None, [point.detail])]
        if point.failure and point.status.tone == "fail":
            lines.append(explain_command(view.header_of(point), point.result, point.failure))
    for role, each in zip(view.sides, row.sides, strict=True):
        if each and each.coverage:
            side = each.backend if role in ("a", "b") else role
            lines += [": ".join(filter(None, [side, *said])) for said in gist_of(each)]
    lines += [
        line_of(timing, *(each.backend for each in row.sides if each)) for timing in row.timings
    ]
    unjudged = row.status.tone == "note" and not row.result.judged
    if tag := "skipped" if unjudged else _MARKS.get(row.status.tone):
        titles = dict.fromkeys(point.name.title for point in points)
        message = ": ".join(filter(None, [row.status.label, "; ".join(titles)]))
        _mark(case, tag, row.status.label, message, lines)
    elif lines:
        SubElement(case, "system-out").text = "\n".join(map(printable, lines))
    return case


def _mark(case: Element, tag: str, kind: str, message: str, lines: Sequence[str]) -> None:
    mark = SubElement(case, tag, type=printable(kind), message=printable(message))
    mark.text = "\n".join(map(printable, lines))
