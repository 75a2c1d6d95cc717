"""`conformance ops`."""

import re
import textwrap
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import conformance
from conformance.cli import catalog, shared
from conformance.errors import UsageError, suggest
from conformance.ops import features
from conformance.ops.operator import Operator
from conformance.ops.registry import Operators
from conformance.report.layout import WIDTH, printable

LONGEST_LABEL = 32
SYMBOLS = "`u` is the unit roundoff of the type that a kernel computes in."


def main(args: Namespace) -> int:
    _, operators = shared.prepare(args)
    print("\n".join(_named(args.name, operators) if args.name else _listing(operators)))
    return 0


def _named(name: str, operators: Operators) -> Iterator[str]:
    families, causes = catalog.by_family(operators), catalog.causes(operators)
    if name in operators:
        yield from operator_lines(operators[name], operators)
    elif name in families:
        yield from _rows({op.name: catalog.definition(op)[0] for op in families[name]}, "")
    elif texts := {text: ops for (cause, text), ops in causes.items() if cause == name}:
        for text, ops in texts.items():
            yield _filled(f"{name}: the kernel {text}", "", "  ")
            yield from _rows({"operators": ", ".join(ops)})
    else:
        fix = suggest(name, [*operators, *families, *(cause for cause, _ in causes)])
        if fix.startswith("choose from"):  # of hundreds
            like = [each for each in sorted(operators) if name.lower() in each.lower()]
            fix = f"see {', '.join(like)}" if like else "`conformance ops` lists the operators"
        raise UsageError(f"no operator, family or cause is named {name!r}; {fix}")


def _listing(operators: Operators) -> Iterator[str]:
    families = catalog.by_family(operators)
    yield from _rows({k: ", ".join(op.name for op in ops) for k, ops in families.items()}, "")
    yield f"\n{len(operators)} operators. `conformance ops NAME` shows one, a family or a cause."


def operator_lines(op: Operator, operators: Operators) -> Iterator[str]:
    yield _filled(catalog.signature(op), "", "    ")
    words = catalog.definition(op)
    for each in [*words, *[SYMBOLS] * any(each.startswith("Bound:") for each in words)]:
        lines = each.splitlines()
        yield "\n" + "\n".join(_filled(line, "  ", "  ") for line in lines)
    typed = any(slot.dtypes for slot in op.inputs.values())
    sections = {
        "inputs" + " (other types are left open)" * typed: {
            name: catalog.of_input(slot) for name, slot in op.inputs.items()
        },
        "parameters": {k: catalog.of_param(v) for k, v in op.params.items() if k not in op.inputs},
        "rules (a call is invalid if)": op.rules,
        "features (so is each parameter)": _features(op, operators),
        "causes (the kernel)": {c.name: c.text for c in op.causes if not catalog.is_common(c)},
    }
    for title, rows in sections.items():
        if rows:
            yield from (f"\n{title}", *_rows(rows))
    if common := [each.name for each in op.causes if catalog.is_common(each)]:
        yield "\ncauses of precision and storage (`conformance ops CAUSE` shows one)"
        yield _filled(", ".join(dict.fromkeys(common)), "  ", "  ")
    family = next(k for k, ops in catalog.by_family(operators).items() if op in ops)
    facts = {
        "gradient": ", ".join(catalog.differentiable(op, operators)) or "none",
        "family": family,
        "source": _source(op),
    }
    yield from ("", *_rows({label: text for label, text in facts.items() if text}, ""))


def _features(op: Operator, operators: Operators) -> dict[str, str]:
    alike = defaultdict(list)
    for name, meaning in catalog.own_features(op, operators).items():
        alike[meaning].append(name)
    general = {"as for every operator": ", ".join(" ".join(features.GENERAL).split())}
    return {", ".join(names): meaning for meaning, names in alike.items()} | general


def _source(op: Operator) -> str:
    if not (code := getattr(op.formula, "__code__", None)):
        return op.source
    path, root = Path(code.co_filename), Path(conformance.__file__).parents[1]
    return f"{path if op.source else path.relative_to(root)}:{code.co_firstlineno}"


def _filled(text: object, first: str, rest: str) -> str:
    """A formula in backticks stays on one line, if it is short enough."""
    kept = re.sub("`[^`]*`", _unbreakable, printable(text))
    return textwrap.fill(
        kept,
        WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_on_hyphens=False,
        break_long_words=False,
    ).replace("\0", " ")


def _unbreakable(span: re.Match[str]) -> str:
    return span[0].replace(" ", "\0") if len(span[0]) < WIDTH // 2 else span[0]


def _rows(rows: Mapping[str, str], indent: str = "  ") -> Iterator[str]:
    """Two columns. A long label gets a line of its own."""
    width = max((len(label) for label in rows if len(label) <= LONGEST_LABEL), default=0) + 2
    for label, text in rows.items():
        if len(label) > LONGEST_LABEL:
            yield _filled(label, indent, indent)
            label = ""
        yield _filled(text or "-", indent + printable(label).ljust(width), indent + " " * width)
