"""The command line. Nothing heavy is imported here, so that `--help` is quick."""

import argparse
import textwrap
from collections.abc import Callable

import conformance
from conformance import flags

_WRONG = "the call, a file or the set-up is wrong"
_UNJUDGED = "a backend judged no case, or a case was skipped for memory"
# By command: when it exits 0, when 1, and when 2 besides _WRONG.
EXITS = {
    "": ("the gate holds, or the command did its job", "the gate does not hold", ""),
    "run": (
        "the gate holds",
        "a case fails or has lost coverage, --require or --strict is not met, or the run stopped "
        "early",
        _UNJUDGED,
    ),
    "diff": (
        "they agree, are wrong alike, or differ with neither to blame",
        "they disagree, a backend was stuck, or with --time B is slower",
        "no case was judged on both, a model was not, or a case was skipped for memory; with "
        "--time, nothing was timed or a call failed while it was timed",
    ),
    "regress": (
        "nothing regressed",
        "something regressed",
        "a run is unfinished, a shard is missing, the old run judged no case, or a case is "
        "undecided",
    ),
    "bisect": ("a change was found", "none was found", "fewer than two backends judged the case"),
    "report": (
        "the runs' gates hold; for a diff, as diff",
        "a gate does not hold",
        f"a run is unfinished, a shard is missing, {_UNJUDGED}",
    ),
    "list": ("done", "", "the selection leaves no case"),
    "export": ("done", "", "the selection leaves no case"),
    "explain": (
        "the case passes, is open, or was explained",
        "",
        "the backend does not support the case, or --repro cannot be written",
    ),
    "accept": ("the ledger covers the run", "", "the run is unfinished, or is a baseline"),
    "search": (
        "the ledger explains all that was found",
        "a divergence is unexplained, or is in a new type",
        "no case was judged",
    ),
    "sweep": ("the gate holds", "a case fails", _UNJUDGED),
}


_count = flags.count


def _exits(command: str) -> str:
    if command not in EXITS:
        return ""
    held, failed, more = EXITS[command]
    lines = [
        textwrap.fill(text, 78, initial_indent=f"  {code}  ", subsequent_indent=" " * 5)
        for code, text in enumerate((held, failed, f"{_WRONG}; {more}" if more else _WRONG))
        if text
    ]
    return "\n".join(["\n\nexit codes:", *lines])


def _jobs(text: str) -> int:
    return 0 if text == "auto" else _count(text)


def _add(parser: argparse.ArgumentParser, *tables: flags.Flags) -> None:
    for table in tables:
        for flag, settings in table.items():
            parser.add_argument(*["-b"] * (flag == "--backend"), flag, **settings)


def _add_paths(parser: argparse.ArgumentParser) -> None:
    text = (
        "case files, folders or models; `shipped:` is the shipped suite, and the default; "
        "`shipped:NAME` is one of its folders"
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help=text)
    _add(parser, flags.INPUTS)


def _add_selection(parser: argparse.ArgumentParser) -> None:
    _add_paths(parser)
    text = (
        "cases whose id, parameter values, dtype or tags contain these words, joined by and, or, "
        "not and parentheses; `linear` also finds `bilinear`"
    )
    parser.add_argument(
        "-k", dest="keywords", action="append", default=[], metavar="TEXT", help=text
    )
    _add(parser, flags.SELECT, flags.OPERATORS)


def _add_jobs(parser: argparse.ArgumentParser) -> None:
    text = (
        "processes, at most a backend's `workers` (default: one for each 300 cases, up to the "
        "cores or 16; up to 2 if its device is not cpu)"
    )
    parser.add_argument("-n", dest="jobs", type=_jobs, metavar="N", help=text)


def _add_show(parser: argparse.ArgumentParser, *more: str) -> None:
    formats = ("table", "markdown", "html", "junit", "csv", *more)
    parser.add_argument(
        "--format", choices=formats, default="table", help="the report's format (default: table)"
    )
    text = "write the report here (default: standard output)"
    parser.add_argument("-o", dest="output", metavar="FILE", help=text)


def _add_comparisons(command: Callable[[str, str, str], argparse.ArgumentParser]) -> None:
    tuning = {flag: flags.BACKENDS[flag] for flag in ("--option", "--timeout")}
    diff = command(
        "diff", "show where two backends disagree, and which is right", "paddle torch -k bicubic"
    )
    diff.add_argument("a", metavar="A", help="a backend")
    diff.add_argument("b", metavar="B", help="another, or another build of the same")
    _add_selection(diff)
    _add_show(diff)
    diff.add_argument("--exact", action="store_true", help="fail on any bit that differs")
    text = "also time both; without cases, at the shapes of real models"
    diff.add_argument("--time", action="store_true", help=text)
    text = "with --time, fail when B takes more than RATIO times as long as A (default: 1.2)"
    diff.add_argument("--slower", type=flags.positive, metavar="RATIO", help=text)
    _add(diff, tuning, {"--known": flags.BACKENDS["--known"], "--out": flags.GATE["--out"]})
    _add(diff, {"--thorough": flags.GATE["--thorough"]})
    _add_jobs(diff)

    regress = command(
        "regress",
        "show what a change broke, mended, moved or stopped covering",
        "main.jsonl change.jsonl --format markdown",
    )
    regress.add_argument("old", metavar="OLD", help="a run file, or a folder of shards")
    text = "the same, after the change; without it, OLD is a diff, whose sides are compared"
    regress.add_argument("new", metavar="NEW", nargs="?", help=text)
    _add_show(regress)
    text = "a ledger of the changes that are meant"
    regress.add_argument("--allow", action="append", default=[], metavar="LEDGER", help=text)
    _add(regress, flags.MAXIMA)

    bisect = command(
        "bisect",
        "find the first version or build on which a case's verdict differs",
        "'interpolate/unit-output[mode=bilinear]' -b paddle@3.1.1 paddle@3.2.2 paddle",
    )
    bisect.add_argument("id", metavar="ID", help="a case id, or a model")
    _add_paths(bisect)
    bisect.add_argument(
        "-b",
        "--backend",
        dest="builds",
        action="extend",
        nargs="+",
        default=[],
        metavar="BACKEND",
        help="the versions or builds, in order",
    )
    _add(bisect, tuning, flags.OPERATORS)
    bisect.add_argument("--check", choices=("forward", "gradient"), help="only this check")
    bisect.add_argument(
        "--git",
        choices=("broke", "mended"),
        help="judge one build for `git bisect run`, which seeks the commit that did this",
    )

    report = command(
        "report", "render run files; shards merge", "shards/ --format html -o run.html"
    )
    report.add_argument("runs", nargs="+", metavar="RUN", help="run files, or folders of them")
    _add_show(report, "baseline")
    _add(report, flags.SHOWING, flags.MAXIMA)


def _add_importers(command: Callable[[str, str, str], argparse.ArgumentParser]) -> None:
    record = command(
        "record",
        "run a Paddle program, and write the calls that it makes as cases",
        "-o cases.yaml train.py --epochs 1",
    )
    text = "the program, and then its own arguments; or `-- -m MODULE`"
    record.add_argument("script", nargs=argparse.REMAINDER, metavar="SCRIPT", help=text)
    record.usage = "%(prog)s -o CASES [OPTION...] SCRIPT [ARG...]"
    imports = command(
        "import",
        "write cases from a saved model, a list of calls or ONNX's node tests",
        "model.onnx --shape image=1,3,224,224 -o cases.yaml",
    )
    text = (
        "a Paddle model (.json, .pdmodel), an ONNX model, a PaddleAPITest list, a folder of "
        "lists or of ONNX node tests, or `onnx:` for those of the installed onnx"
    )
    imports.add_argument("source", metavar="SOURCE", help=text)
    imports.add_argument(
        "--shape",
        dest="shapes",
        action="append",
        default=[],
        metavar="[NAME=]N,N,...",
        help="the shape of a model's dynamic input",
    )
    for each in (record, imports):
        each.add_argument(
            "-o", dest="output", metavar="CASES", required=True, help="the YAML file to write"
        )
        text = "make oversized cases smaller, instead of tagging them heavy"
        each.add_argument("--scale-down", action="store_true", help=text)
        each.add_argument("--python", help="an interpreter that has Paddle (default: this one)")
        _add(each, flags.OPERATORS)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="conformance",
        description="Judge deep-learning kernels against their definition, and name the cause.",
        epilog=f"example:\n  conformance run -b paddle --tag smoke{_exits('')}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=conformance.__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str, example: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=text,
            description=f"{text[0].upper()}{text[1:]}.",
            epilog=f"example:\n  conformance {name} {example}".rstrip() + _exits(name),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    run = command("run", "judge backends against the reference", "-b ./my_kernels.py -k bilinear")
    _add_selection(run)
    _add(run, flags.BACKENDS, flags.GATE)
    _add_jobs(run)
    _add_comparisons(command)
    _add_importers(command)

    _add_selection(command("list", "print case ids, one a line", "--where mode=area --tag smoke"))
    ops = command("ops", "list the operators, or show one's definition and causes", "softmax")
    ops.add_argument("name", nargs="?", metavar="NAME", help="an operator, a family or a cause")
    _add(ops, flags.OPERATORS)
    backends = command(
        "backends", "show the backends, and how to get those that are missing", "paddle-onednn"
    ).add_mutually_exclusive_group()
    backends.add_argument(
        "name", nargs="?", metavar="BACKEND", help="show this one in full, with its limits"
    )
    backends.add_argument(
        "--keys", action="store_true", help="show a manifest's keys, and every backend's options"
    )
    schema = command(
        "schema",
        "print the JSON Schema of case files, ledgers or run files",
        "cases > cases.schema.json",
    )
    kinds = ("cases", "ledger", "run")
    text = "the kind of file (default: cases)"
    schema.add_argument("kind", nargs="?", choices=kinds, default="cases", help=text)
    _add(schema, flags.OPERATORS)

    export = command(
        "export",
        "write the cases' inputs as plain files, for a board without Python",
        "--tag smoke -o board",
    )
    _add_selection(export)
    export.add_argument("-o", dest="output", metavar="DIR", required=True, help="a new folder")
    export.add_argument(
        "--generic", action="store_true", help="call every operator through conformance_find()"
    )

    explain = command(
        "explain",
        "show one failure's cause, its smallest case and a script",
        "'interpolate/unit-output[mode=bilinear]' -b paddle --repro bug.py",
    )
    explain.add_argument("id", metavar="ID", help="a case id, or a model")
    _add_paths(explain)
    _add(explain, flags.BACKENDS, flags.OPERATORS)
    explain.add_argument(
        "--repro", metavar="FILE", help="write the script here, and its files beside it"
    )

    accept = command("accept", "record a run's failures as known", "run.jsonl --known known.yaml")
    accept.add_argument("run", metavar="RUN", help="a run file")
    accept.add_argument("--known", metavar="FILE", required=True, help="the ledger to add to")
    accept.add_argument("--reason", metavar="TEXT", help="the reason to give in the new entries")
    _add(accept, flags.MAXIMA)

    search = command(
        "search",
        "hunt for divergences that no case has yet",
        "-b paddle --seconds 60 -o found.yaml",
    )
    _add(search, flags.BACKENDS, flags.OPERATORS)
    search.add_argument("--op", action="append", default=[], help="only this operator, or `graph`")
    search.add_argument(
        "--seconds", type=flags.positive, default=60, metavar="S", help="how long (default: 60)"
    )
    search.add_argument("--count", type=_count, metavar="N", help="stop after N cases at most")
    search.add_argument(
        "--seed", type=int, default=0, metavar="N", help="seeds the random calls (default: 0)"
    )
    search.add_argument("-o", dest="output", metavar="CASES", help="write the finds as a case file")

    cover = command(
        "cover",
        "write cases for the combinations that an operator's cases lack",
        "my_cases.yaml --operator my_operator.py --op my_op -o more.yaml",
    )
    _add_paths(cover)
    _add(cover, flags.OPERATORS)
    cover.add_argument("--op", action="append", required=True, help="an operator")
    text = "scales the time that the cases take (default: 1)"
    cover.add_argument("--effort", type=flags.positive, default=1, metavar="X", help=text)
    cover.add_argument(
        "-o", dest="output", metavar="CASES", required=True, help="the YAML file to write"
    )

    sweep = command(
        "sweep", "judge every pair of input and output length", "-b paddle --up-to 64 -k bicubic"
    )
    _add(sweep, flags.BACKENDS, flags.OPERATORS, {"--out": flags.GATE["--out"]})
    _add_jobs(sweep)
    sweep.add_argument(
        "--up-to", type=_count, default=32, metavar="N", help="the longest (default: 32)"
    )
    sweep.add_argument("--axis", type=_count, default=1, help="counted from the last, which is 1")
    sweep.add_argument("--dtype", default="float32", help="the type of the data (default: float32)")
    sweep.add_argument("-k", dest="keywords", default="", metavar="TEXT", help="only these modes")
    return parser
