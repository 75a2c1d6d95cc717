"""Run files and baselines. What the reader accepts must serve every command that takes one."""

import codecs
import contextlib
import importlib
import io
import json
import re
import zlib
from functools import cache
from xml.etree import ElementTree

from commands import adapter, command
from support import ROOT

from conformance.cli.parser import build_parser
from conformance.errors import UsageError
from conformance.report.runfile import read_run
from fuzz import mutate

QUICK = 250
FORMATS = ("table", "markdown", "html", "junit", "csv")

CASES = """
op: interpolate
cases:
  - {name: a, x: [1, 1, 2], mode: linear, grad: true, matrix: {size: [[2], [3]]}}
  - {name: b, x: [1, 1, 3], mode: linear, matrix: {size: [[2], [4], [5], [6], [7]]}}
  - {name: crash, x: [1, 1, 2], mode: linear, size: [8]}
  - {name: loose, x: [1, 1, 2], mode: linear, size: [9], tolerance: {atol: 9}}
  - {name: invalid, x: [1, 1, 2], mode: linear, size: [-1], expect: {error: true}}
  - {name: limited, x: [1, 1, 2], mode: linear, size: [3], dtype: float64}
"""
MANIFEST = """
note: A model.
limits: [{unless: {dtype: float32}, reason: float32 only}]
"""
SLIPS = """
from types import SimpleNamespace
if size[0] < 0: return x
if size[0] == 4: raise RuntimeError('no kernel for 4')
if size[0] == 8: __import__('os').abort()
if size[0] == 9: return SimpleNamespace(result=linear(x, 9), facts={'kernel': 'slow'})
if size[0] > 4: return linear(x, size[0]) + np.float32(size[0] / 7)
"""
SETUP = "def setup():\n    return {'version': '1.2', 'commit': 'abc', 'device': 'cpu'}\n"
LEDGER = """
known:
  - {cause: asymmetric-coordinates, check: forward, reason: An old convention.}
  - {cause: border-zero, reason: Mended long ago.}
"""
ALLOWED = """
known:
  - {cause: asymmetric-coordinates, where: {mode: linear}, reason: Meant}
  - {error: no *, op: interpolate, versions: ">=1", reason: Meant}
"""
SWEPT = "linear and not bilinear and not trilinear"
# The file that each seed is merged with, or compared with.
PARTNERS = {"shard.jsonl": "other-shard", "sweep.jsonl": "whole-sweep"}


def seeds(folder):
    (folder / "k").mkdir()
    for name, text in {
        "cases.yaml": CASES,
        "known.yaml": LEDGER,
        "allowed.yaml": ALLOWED,
        "k/backend.yaml": MANIFEST,
        "k/adapter.py": adapter(0, 0, SLIPS) + SETUP,
        "near.py": adapter().replace(
            "size[0], 0.5)\n", "size[0], 0.5) * np.float32(1 + 1e-7)\n", 1
        ),
    }.items():
        (folder / name).write_text(text)

    def made(name, *args):
        command(folder, *args, "-o" if "report" in args else "--out", name, exits=(0, 1))
        header, *lines = map(json.loads, (folder / name).read_text().splitlines())
        # Or most changes would fall on the texts of causes that no result names.
        header["causes"] = {k: v for k, v in header.get("causes", {}).items() if k in str(lines)}
        data = "".join(json.dumps(line) + "\n" for line in [header, *lines]).encode()
        (folder / name).write_bytes(data)
        return data

    run = ["run", "cases.yaml", "-b", "./k", "--known", "known.yaml", "--require", "limited"]
    whole = made("whole", *run)
    made("other-shard", *run, "--shard", "2/2")
    few = ["cases.yaml", "-k", "a["]
    made("other-backend", "run", *few, "-b", "near.py")
    first, *rest = (ROOT / "tests/data/first-release.jsonl").read_bytes().splitlines(keepends=True)
    return [
        ("run.jsonl", whole),
        ("run.jsonl", b"".join(whole.splitlines(keepends=True)[:4])),
        ("run.jsonl", b"".join([re.sub(rb',"causes":.*', b"}", first), *rest])),
        ("shard.jsonl", made("shard", *run, "--shard", "1/2")),
        ("baseline.jsonl", made("baseline", "report", "whole", "--format", "baseline")),
        ("diff.jsonl", made("diff", "diff", "./k", "near.py", "cases.yaml", "-k", "a[ or 4")),
        ("diff.jsonl", made("exact", "diff", "reference", "near.py", *few, "--exact")),
        ("sweep.jsonl", made("whole-sweep", "sweep", "-b", "./k", "--up-to", 2, "-k", SWEPT)),
    ]


def mutated(name, data, rng):
    """Besides the usual changes, those of editors, shells and crashes."""
    if rng.random() < 0.95:
        data = mutate.mutated(name, data, rng)
    if rng.random() < 0.9:
        return data
    text = data.decode(errors="replace").replace("\n", rng.choice(("\n", "\r\n")))
    data = rng.choice(
        (
            text.encode("utf-8-sig"),
            text.encode("utf-16"),
            codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        )
    )
    return rng.choice((data, data[: rng.randrange(len(data))] + bytes(rng.choice((0, 1, 4096)))))


_parser = cache(build_parser)


def _command(*words):
    """What it prints. A refusal is no fault, and must not keep the input from the next command."""
    args, out = _parser().parse_args(list(map(str, words))), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.suppress(UsageError):
        code = importlib.import_module(f"conformance.cli.{args.command}").main(args)
        assert code in (0, 1, 2)
    text = out.getvalue()
    if "html" not in words:
        assert text.replace("\n", "").isprintable()
    if "junit" in words and text:
        ElementTree.fromstring(text.encode())
    return text.encode()


def feed(path):
    """One format for each input, since all five would take five times as long."""
    read_run(path)
    turn = zlib.crc32(path.read_bytes())
    shown = ["--format", FORMATS[turn % len(FORMATS)]]
    partner, scratch = path.with_name(PARTNERS.get(path.name, "whole")), path.with_name("scratch")
    files = [path, partner] if path.name == "shard.jsonl" else [path]
    if turn & 512 and path.name != "diff.jsonl":
        files.append(path.with_name("other-backend"))
    _command("report", *files[:: 1 if turn & 256 else -1], *shown)

    scratch.unlink(missing_ok=True)
    if (further := (turn >> 16) % 4) == 0:
        _command("accept", path, "--known", scratch)
    elif further == 1 and (baseline := _command("report", *files, "--format", "baseline")):
        scratch.write_bytes(baseline)
        try:
            read_run(scratch)
        except UsageError as error:
            raise AssertionError("a baseline must open") from error
    else:
        partner = path.with_name("shard") if path.name == "shard.jsonl" else partner
        sides = [path, partner][:: 1 if further == 2 else -1]
        _command(
            "regress", *sides, *shown, *["--allow", path.with_name("allowed.yaml")] * (turn & 1)
        )
