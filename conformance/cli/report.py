"""`conformance report`."""

from argparse import Namespace

from conformance.cli.show import check_target, show
from conformance.errors import UsageError
from conformance.report.formats import render_run
from conformance.report.merge import merge, run_files
from conformance.report.origins import origin_line


def main(args: Namespace) -> int:
    paths = run_files(args.runs)
    check_target(args.output, paths, args.format)
    run = merge(paths)
    gaps = run.header["incomplete"]
    text, conclusion, code = render_run(run, args.format)
    if not (gaps and args.format == "baseline"):  # a part is worth reading, but is no baseline
        show(text, conclusion, args.output, args.format, origin_line(run))
    if gaps:
        raise UsageError("\n".join(gaps))
    return code
