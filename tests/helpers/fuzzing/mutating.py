"""Edits that keep most of a text's structure, so that a reader gets past its syntax."""

import re

_TOKEN = re.compile(rb'"(?:[^"\\\n]|\\.)*"|-?[\w.:]+|\[[^][\n]*\]|\{[^{}\n]*\}')
_ODD = [
    *b"0 1 -1 2 63 64 65 1200 4097 2147483648 -2147483649 9223372036854775808 1.0 1e999".split(),
    *b'true false null nan [] {} [[]] [1] [1,2,3] "" "x" ":" "../x" "height" "a:b"'.split(),
    *(b'"\\u0000"', b'"\\ud800"', '"\u00e9\u202e"'.encode(), b"\xff", b"9" * 5000, b"[" * 5000),
]


def mutated(data, chance):
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        data = chance.choice([_token, _token, _token, _line, _bytes])(data, chance)
    return data


def _token(data, chance):
    start = chance.randrange(len(data) + 1)
    if not (found := _TOKEN.search(data, start)):
        return _bytes(data, chance)
    others = _TOKEN.findall(data) if chance.random() < 0.4 else _ODD
    return data[: found.start()] + chance.choice(others) + data[found.end() :]


def _line(data, chance):
    lines = data.splitlines(keepends=True) or [b""]
    place = chance.randrange(len(lines))
    lines[place : place + chance.randint(0, 1)] = chance.choices(lines, k=chance.randint(0, 1))
    return b"".join(lines)


def _bytes(data, chance):
    start = chance.randrange(len(data) + 1)
    length = chance.choice([0, 1, 1, 1, 4, len(data)])
    return data[:start] + chance.randbytes(chance.choice([length % 5, 0])) + data[start + length :]
