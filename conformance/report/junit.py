"""A view as JUnit XML: a suite for each backend or pair, and a test for each case."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from conformance.report.failures import explain_command
from conformance.report.graphs import gist_of
from conformance.report.layout import printable
from conformance.report.timings import line_of
from conformance.report.view import Row, View

_MARKS = {"fail": "failure", "known": "skipped", "skip": "skipped"}


def render(view: View) -> str:
    root = Element("testsuites", name=printable(view.title))
    suites, origin = {}, view.origin
    for column, profiles in view.columns.items():
        suites[column] = SubElement(root, "testsuite", name=printable(column))
        properties = SubElement(suites[column], "properties")
        if origin:
            SubElement(properties, "property", name="origin", value=origin)
        for profile in profiles:
            for label, text in [("backend", profile.title), *profile.remarks]:
                name = f"{profile.backend['name']}.{label}"
                SubElement(properties, "property", name=printable(name), value=printable(text))
    for row in view.rows:
        _add_case(suites[row.column], view, row)
    if view.exit == 2 or (view.exit and not any(row.status.tone == "fail" for row in view.rows)):
        # Whoever reads only this file must not see green where no one case is at fault.
        gate = SubElement(
            SubElement(root, "testsuite", name="gate"), "testcase", classname="gate", name="gate"
        )
        _mark(
            gate, "error" if view.exit == 2 else "failure", "gate", view.conclusion, view.warnings
        )
    for each in [root, *root]:
        for key, tag in {
            "tests": "testcase",
            "failures": "failure",
            "errors": "error",
            "skipped": "skipped",
        }.items():
            each.set(key, str(sum(1 for _ in each.iter(tag))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_case(suite: Element, view: View, row: Row) -> None:
    result = row.result
    names = {"classname": f"{row.column}.{result.op}", "name": result.case}
    case = SubElement(suite, "testcase", {key: printable(name) for key, name in names.items()})
    lines = []
    for point in row.points:
        said = (f"{point.aspect}: {point.status.label}", point.name.title, point.name.text)
        lines += [": ".join(filter(None, said)), *filter(None, [point.detail])]
        if point.failure and point.status.tone == "fail":
            lines.append(explain_command(view.header_of(point), point.result, point.failure))
    for role, each in zip(view.sides, row.sides, strict=True):
        if each and each.coverage:
            side = each.backend if role in ("a", "b") else role
            lines += [": ".join(filter(None, [side, *said])) for said in gist_of(each)]
    lines += map(line_of, row.timings)
    if row.status.tone in _MARKS:
        titles = dict.fromkeys(point.name.title for point in row.points)
        message = ": ".join(filter(None, [row.status.label, "; ".join(titles)]))
        _mark(case, _MARKS[row.status.tone], row.status.label, message, lines)
    elif lines:
        SubElement(case, "system-out").text = "\n".join(map(printable, lines))


def _mark(case: Element, tag: str, kind: str, message: str, lines: Sequence[str]) -> None:
    mark = SubElement(case, tag, type=printable(kind), message=printable(message))
    mark.text = "\n".join(map(printable, lines))
