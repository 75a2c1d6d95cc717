"""What each status means and looks like, and the status of a case's gradient."""

from collections import Counter
from collections.abc import Iterator, Sequence

from conformance.report import diff, regress
from conformance.report.layout import printable
from conformance.report.view import Row, Status, View, worst
from conformance.values import GAPS, JUDGED

# The statuses of one tone take its marks in turn, and the colours that page.css has for them.
_MARKS = {"fail": "✕▲▼■!≠±", "known": "◆◈", "note": "?◐≈", "pass": "✓+=", "skip": "○⊘…"}
_MEANINGS = {
    "fail": "Wrong, and no ledger excuses it. This fails the gate.",
    "known": "Wrong, as a ledger of known bugs has recorded. The gate holds.",
    "pass": "Within what the definition allows.",
    "open": "It ran, but the definition allows any result. Neither a pass nor a failure.",
    "unsupported": "Not tested: the backend lacks it.",
    "skipped": "Not tested: memory was short, or a gradient had no right output to start from.",
    "neither is right": "Both backends are wrong, in different ways.",
    "failing, and not compared": "A crash, a hang, lost coverage or a model's fault, on one side.",
    "both wrong alike": "Both backends give the same wrong answer.",
    "open, with different answers": "The answers differ, and the definition allows any.",
    "both are right": "The answers differ, and the definition allows both.",
    "agree": "Both are right, with the same answer up to rounding.",
    "not compared": "Not tested on at least one of the two.",
    "newly failing": "It passed in the old run.",
    "failing differently": "It failed in the old run too, in another way.",
    "newly judged and failing": "The old run did not judge it.",
    "coverage lost": "The old run judged it, and the new one does not.",
    "undecided": "It fails in both runs. Only --thorough can tell whether alike.",
    "allowed": "A change for the worse that a ledger allows.",
    "half mended": "One check is mended, and another still fails.",
    "mended": "It failed in the old run, and passes now.",
    "drift": "It still passes, with other bits.",
    "failing as before": "Wrong in both runs, in the same way.",
    "newly judged and passing": "The old run did not judge it.",
    "unchanged": "It passes in both runs.",
    "hidden by a failure": "Not tested now, since the forward call is wrong.",
    "never judged": "Not tested in either run.",
}
_ENDINGS = {
    " is right": "The other backend is wrong.",
    " is slower": "The answers are right, but a call is slower than the limit allows.",
}


def described(statuses: Sequence[Status]) -> Iterator[dict[str, str]]:
    turns: Counter[str] = Counter()
    for each in statuses:
        marks = _MARKS[each.tone]
        turn = turns[each.tone] % len(marks)
        turns[each.tone] += 1
        endings = (text for ending, text in _ENDINGS.items() if each.label.endswith(ending))
        yield {
            "label": printable(each.label),
            "tone": each.tone,
            "colour": f"{each.tone}-{turn}",
            "mark": marks[turn],
            "meaning": _MEANINGS.get(each.label) or next(endings, ""),
        }


def gradient_status(view: View, row: Row) -> Status | None:
    """None if the case has no gradient to test."""
    if not any(
        each and (each.features.get("grad") or each.state("gradient")) for each in row.sides
    ):
        return None
    own = [
        each
        for each in row.points
        if each.aspect.startswith("gradient") and each.status.tone != "skip"
    ]
    if own:
        return worst(own, view.statuses, own[0].status)
    states = [each.state("gradient") if each else "" for each in row.sides]
    if len(states) == 1:
        verdict = row.result.verdict
        label = states[0] or (verdict if verdict in GAPS else "skipped")
        return next(each for each in view.statuses if each.label == label)
    ran = [each in (*JUDGED, "open") for each in states]
    if "old" not in view.sides:
        return (
            (diff.UNJUDGED if "open" in states else diff.AGREE) if all(ran) else diff.NOT_COMPARED
        )
    if states[1] == "open":
        return regress.OPEN
    if ran[1]:
        return regress.SAME if ran[0] else regress.GAINED
    return regress.HIDDEN if ran[0] else regress.NEVER
