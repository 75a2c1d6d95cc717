"""The words that every format uses for a backend, a count or a run's conclusion."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from conformance.report.counts import Counts, counted
from conformance.report.layout import first_few, printable
from conformance.report.view import Status
from conformance.values import VERDICTS, Run


def titled(backend: Mapping[str, Any]) -> str:
    name, version = backend["name"], backend.get("version", "")
    return printable(name if name.endswith(f"@{version}") else f"{name} {version}".strip())


def with_device(backend: Mapping[str, Any]) -> str:
    device = f" on {backend['device']}" if "device" in backend else ""
    device += f" of {backend['host']}" if "host" in backend else ""
    commit = f", commit {backend['commit'][:10]}" if "commit" in backend else ""
    return titled(backend) + device + commit


def cases(count: int) -> str:
    return f"{count} case{'s' * (count != 1)}"


def first_sentence(reason: str) -> str:
    return reason.split(". ")[0].removesuffix(".")


def named_or_counted(backends: Collection[str]) -> str:
    return ", ".join(backends) if len(backends) < 4 else f"{len(backends)} backends"


def by_count(counts: Mapping[str, int]) -> str:
    ranked = sorted(counts, key=lambda text: (-counts[text], text))
    return "; ".join(first_few([f"{text} in {cases(counts[text])}" for text in ranked]))


def by_status(counts: Counter[Status], statuses: Sequence[Status]) -> str:
    return ", ".join(f"{counts[each]} {each.label}" for each in statuses if counts[each])


def totals(counts: Counter[str]) -> str:
    return ", ".join(
        f"{counts[each]} {each}" for each in VERDICTS if counts[each] or each == "fail"
    )


def percent(part: int, whole: int) -> str:
    """Rounded down, so that only all is 100%."""
    return f"{100 * part // max(whole, 1)}%"


def share_judged(counts: Counts) -> str:
    whole, gradients = counts.share("cases"), counts.share("gradients")
    said = f"{percent(*whole)} judged"
    if counts.models:
        judged, total = (sum(r.coverage[key] for r in counts.models) for key in ("judged", "total"))
        nodes = f"{judged} of {total} nodes"
        said = f"{nodes} judged" if len(counts.models) == whole[1] else f"{said}, {nodes}"
    return f"{said}, gradients {percent(*gradients)}." if gradients[1] else f"{said}."


def conclusion(run: Run) -> str:
    counts = counted(run.results)
    stated, share = totals(counts.totals), share_judged(counts)
    if run.footer is None:
        return f"The run did not finish: {stated} so far. {share}"
    if run.stopped:
        return (
            f"The gate fails, and stopped early, since {printable(run.stopped)}: {stated} so far."
        )
    if run.footer["exit"] != 2:
        return f"The gate {'fails' if run.footer['exit'] else 'holds'}: {stated}. {share}"
    if skipped := counts.totals["skipped"]:
        return f"Memory was too short for {cases(skipped)}. In all: {stated}. {share}"
    where = f" on {', '.join(counts.idle())}" * (len(run.header["backends"]) > 1)
    fix = " Check the selection and the adapter's functions." * bool(counts.totals["unsupported"])
    return f"No case was judged{where}: {stated}.{fix} {share}"


def mended_entries(run: Run) -> list[str]:
    mended = counted(run.results).mended.most_common()
    return [f"{title}, in {cases(count)} on {backend}" for (backend, title), count in mended]


def stale_entries(run: Run) -> list[str]:
    entries = {key: e for each in run.header["backends"] for key, e in each["ledger"].items()}
    return [f"{key}: {entries[key]['title']}" for key in (run.footer or {}).get("stale", ())]


def unmet_cases(run: Run) -> list[str]:
    parts = {"gradient": "the gradient of ", "nodes": "some nodes of "}
    return [
        f"{parts.get(each.get('check'), '')}{each['case']} on {each['backend']}"
        for each in (run.footer or {}).get("unmet", ())
    ]
