"""The command line. Nothing heavy is imported here, so that `--help` is quick."""

import argparse

import conformance
from conformance import flags

_EXITS = "Exit 0: the gate holds. 1: it does not. 2: the call, a file or the set-up is wrong."


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive integer")
    return int(text)


def _jobs(text: str) -> int:
    return 0 if text == "auto" else _count(text)


def _add(parser: argparse.ArgumentParser, *tables: flags.Flags) -> None:
    for table in tables:
        for flag, settings in table.items():
            parser.add_argument(*["-b"] * (flag == "--backend"), flag, **settings)


def _add_paths(parser: argparse.ArgumentParser) -> None:
    text = "case files or folders; `shipped:` is the shipped suite, and the default"
    parser.add_argument("paths", nargs="*", metavar="PATH", help=text)


def _add_selection(parser: argparse.ArgumentParser) -> None:
    _add_paths(parser)
    text = "cases whose id or parameter values match, with and, or, not"
    parser.add_argument(
        "-k", dest="keywords", action="append", default=[], metavar="TEXT", help=text
    )
    _add(parser, flags.SELECT, flags.OPERATORS)


def _add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-n", dest="jobs", type=_jobs, metavar="N", help="processes (default: auto)"
    )


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="conformance",
        description="Judge deep-learning kernels against their definition, and name the cause.",
        epilog=_EXITS,
    )
    parser.add_argument("--version", action="version", version=conformance.__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, text: str, example: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=text,
            description=f"{text[0].upper()}{text[1:]}.",
            epilog=f"example:\n  conformance {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    run = command("run", "judge backends against the reference", "-b ./my_kernels.py -k bilinear")
    _add_selection(run)
    _add(run, flags.BACKENDS, flags.GATE)
    _add_jobs(run)

    _add_selection(command("list", "print case ids, one a line", "--where mode=area --tag smoke"))
    command("backends", "show the backends, and how to get those that are missing", "")

    export = command(
        "export",
        "write the cases' inputs as plain files, for a board without Python",
        "--tag smoke -o board",
    )
    _add_selection(export)
    export.add_argument("-o", dest="output", metavar="DIR", required=True, help="a new folder")

    explain = command(
        "explain",
        "show one failure's cause, its smallest case and a script",
        "'interpolate/unit-output[mode=bilinear]' -b paddle --repro bug.py",
    )
    explain.add_argument("id", metavar="ID", help="a case id")
    _add_paths(explain)
    _add(explain, flags.BACKENDS, flags.OPERATORS)
    explain.add_argument("--repro", metavar="FILE", help="write the script here")

    accept = command("accept", "record a run's failures as known", "run.jsonl --known known.yaml")
    accept.add_argument("run", metavar="RUN", help="a run file")
    accept.add_argument("--known", metavar="FILE", required=True, help="the ledger to add to")
    accept.add_argument("--reason", metavar="TEXT", help="the reason to give in the new entries")

    search = command(
        "search",
        "hunt for divergences that no case has yet",
        "-b paddle --seconds 60 -o found.yaml",
    )
    _add(search, flags.BACKENDS, flags.OPERATORS)
    search.add_argument("--op", action="append", default=[], help="only this operator")
    search.add_argument("--seconds", type=flags.positive, default=60, metavar="S", help="(60)")
    search.add_argument("--count", type=_count, metavar="N", help="stop after N cases at most")
    search.add_argument("--seed", type=int, default=0, metavar="N", help="(0)")
    search.add_argument("-o", dest="output", metavar="CASES", help="write the finds as a case file")

    sweep = command(
        "sweep", "judge every pair of input and output length", "-b paddle --up-to 64 -k bicubic"
    )
    _add(sweep, flags.BACKENDS, flags.OPERATORS, {"--out": flags.GATE["--out"]})
    _add_jobs(sweep)
    sweep.add_argument("--up-to", type=_count, default=32, metavar="N", help="the longest (32)")
    sweep.add_argument("--axis", type=_count, default=1, help="counted from the last, which is 1")
    sweep.add_argument("--dtype", default="float32", help="(float32)")
    sweep.add_argument("-k", dest="keywords", default="", metavar="TEXT", help="only these modes")
    return parser
