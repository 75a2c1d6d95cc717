"""Saying what is wrong with a file that is not YAML, and the likely fix."""

import re
from pathlib import Path

import yaml

from conformance.errors import UsageError

# Slips that the parser notices only later, or only once, so every line is searched for them.
_SLIPS = {
    r"^[ -]*\t": "a tab; indent with spaces, not tabs",
    r"^[ -]*(\w+:)?[\u00a0\u3000]": "a no-break or wide space; type a plain one",
    r"^```": "a Markdown fence; remove the line",
    r"^ *//": "a comment starts with #, not //",
    r"^(<{7}|>{7}) ": "a mark of a merge conflict; resolve it",
    r"^[ -]*\w+\uff1a": "a full-width colon; write `key: value`",
}
# For the line at fault.
_FIXES = {
    r"^[\s-]*\w+(:[^\s]|\s*=)": "write `key: value`, with a colon and a space",
    r":\s+[>|*&!%@`]": "put the value in quotes",
    r"^[\s-]*\w+: [^\s\[{'\"].*:(\s|$)": "put a value that holds ': ' in quotes",
    r"[\[{,].*/[^\s'\"\[]*\[": "put an id that holds brackets in quotes",
    r'"[^"]*\\': "within double quotes, write a backslash twice",
}
_CONTROL = re.compile(r"[^\t\n\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_LONGEST_SEARCHED = 500


def explained(error: yaml.YAMLError, path: Path, text: str) -> UsageError:
    if not isinstance(error, yaml.MarkedYAMLError):
        found = _CONTROL.search(text)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        what = f"the control character U+{ord(found[0]):04X}" if found else "a control character"
        return UsageError(f"{path}:{line}: holds {what}; remove it, or save the file as UTF-8")
    slips = {}
    for pattern, slip in _SLIPS.items():
        line, place = 1, 0
        for match in re.finditer(pattern, text, re.M):
            line, place = line + text.count("\n", place, match.start()), match.start()
            slips[line] = slip
    line, fix = _place_and_fix(error, text)
    if not slips.keys() & {
        line - 1,
        line,
    }:  # then they stand within texts or brackets, and are none
        return UsageError(f"{path}:{line}: not valid YAML: {error.problem}; {fix}")
    return UsageError("\n".join(f"{path}:{n}: not valid YAML: {slips[n]}" for n in sorted(slips)))


def _place_and_fix(error: yaml.MarkedYAMLError, text: str) -> tuple[int, str]:
    lines = text.rstrip("\n").split("\n")
    noticed = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    began = min(error.context_mark.line if error.context_mark else noticed, noticed)
    context = error.context or ""
    if re.search("flow (seq|map)|quoted", context):
        what = "quote" if "quoted" in context else "bracket"
        fix = f"close the {what} that opens on line {began + 1}"
        fix += ", and put commas between its values" * (what == "bracket")
    else:
        fix = "check that this line is indented like its neighbours"
    line = began if "simple key" in context else noticed
    # A key without its space reads as text that runs on into the next line.
    above = [line - 1] if line and "mapping values" in str(error.problem) else []
    for number, fixes in [(line, _FIXES), *((each, list(_FIXES)[:1]) for each in above)]:
        shown = lines[number][:_LONGEST_SEARCHED]
        if pattern := next((each for each in fixes if re.search(each, shown)), None):
            line, fix = number, _FIXES[pattern]
            break
    return line + 1, fix
