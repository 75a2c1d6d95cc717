"""Changes to a valid input. Most keep its syntax, so as to reach what lies behind the parser."""

import copy
import json
import re

import yaml

ODD_VALUES = (
    *(None, True, False, 0, 1, -1, 2, 3, 7, 255, 2**31, -(2**31) - 1, 2**63, 10**30, 10**400),
    *(0.0, -0.0, 0.5, -1.5, 1e-320, 1e308, float("nan"), float("inf"), float("-inf")),
    *(
        "",
        " ",
        "a",
        "1",
        "any",
        "é名",
        "\ud800",
        "\0",
        "\x1b[2J",
        "a\nb",
        "../..",
        "*",
        "[",
        "%s{}",
    ),
    *("x" * 5000, [], [[]], [0], [None], [-1, 0], [1.5], ["a"], [[1], [2, 3]], [1] * 70),
    *([{}], [{"a": 1}], {}, {"a": None}, {"": 1}, {"tensor": []}, {"tensor": 2}, {"shape": [1]}),
)
ODD_TEXTS = (
    *(bytes([byte]) for byte in b"\0\t\r\n \"'#%&*,-.:<=>?@[\\]`{|}!()\x7f\x85\xff"),
    *(b"\xef\xbb\xbf", b"\xe2\x80\xa8", b"\xc2\xa0", b"\n---\n", b"<<: ", b"&a ", b"*a", b"!!set "),
    *(
        b"nan",
        b"1e999",
        b"-0",
        b"0x1F",
        b"1_000",
        b"9" * 5000,
        b"[" * 3000,
        b"(" * 3000,
        b"\\ud800",
    ),
)
_TOKEN = re.compile(rb"[\w.]+|[^\w\s]")


def mutated(name, data, rng):
    if rng.random() < 0.65 and name.endswith((".yaml", ".json", ".jsonl")):
        return structure(name, data, rng)
    return text(data, rng)


def text(data, rng):
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        data = rng.choice((_token, _token, _token, _line, _bytes))(data, rng)
    return data


def _token(data, rng):
    tokens = list(_TOKEN.finditer(data))
    if not tokens:
        return rng.choice(ODD_TEXTS)
    old = rng.choice(tokens)
    odd = json.dumps(rng.choice(ODD_VALUES)).encode()
    new = rng.choice((b"", odd, odd, rng.choice(ODD_TEXTS), rng.choice(tokens)[0], old[0].upper()))
    return data[: old.start()] + new + data[old.end() :]


def _line(data, rng):
    lines = data.split(b"\n")
    at = rng.randrange(len(lines))
    line = lines[at]
    lines[at : at + 1] = rng.choice(([], [line, line], [b" " + line], [rng.choice(lines), line]))
    return b"\n".join(lines)


def _bytes(data, rng):
    at = rng.randrange(len(data) + 1)
    head, tail = data[:at], data[at:]
    return rng.choice(
        (head, tail, head + rng.randbytes(1) + tail[1:], head + rng.choice(ODD_TEXTS) + tail)
    )


def structure(name, data, rng):
    if name.endswith(".jsonl"):
        lines = [json.loads(line) for line in data.splitlines()]
        return "".join(f"{json.dumps(line)}\n" for line in changed(lines, rng)).encode()
    if name.endswith(".json"):
        return json.dumps(
            changed([json.loads(data)], rng)[0], indent=rng.choice((None, 1))
        ).encode()
    documents = changed(list(yaml.load_all(data, yaml.CSafeLoader)), rng)
    return yaml.safe_dump_all(documents, sort_keys=False, default_flow_style=None).encode()


def changed(roots, rng):
    """Replace, drop, wrap or move a few values within these documents."""
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        places = list(_places(roots))
        owner, key = rng.choice(places)
        other, other_key = rng.choice(places)
        donor, kind = copy.deepcopy(other[other_key]), rng.random()
        if kind < 0.12 and owner is not roots:
            del owner[key]
        elif kind < 0.24 and isinstance(owner, dict) and isinstance(other, dict):
            owner[other_key] = donor
        elif kind < 0.4:
            owner[key] = rng.choice((donor, donor, [owner[key]], str(owner[key])))
        else:
            owner[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    return roots


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
