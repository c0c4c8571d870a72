"""Names, each made from a number."""

from landwright_sdk import Cells, Stream

_STARTS = "Ash Bram Cold Dun Elm Fern Gold Hazel Ivy Lark Mill Nettle Oak Reed Stone Thorn Wren"
_ENDS = "ford mere wick by stead combe holm ley"
_FIRSTS = "Al Bran Cor Ed Fen Gar Hal Id Jor Kel Lin Mar Ned Or Per Ros Sel Tam Ul Wyn"
_LASTS = "ric ia an ith o a mund wen ek ra"  # men's and women's, by turns


def of_village(number: int) -> str:
    return _joined(_STARTS, _ENDS, number)


def of_person(number: int) -> str:
    return _joined(_FIRSTS, _LASTS, number)


def unused(rng: Stream, taken: Cells) -> int:
    """A village's number."""
    count = len(_STARTS.split()) * len(_ENDS.split())
    free = sorted({*range(count)} - {*taken.tolist()}) or [0]
    return int(free[rng.integers(0, len(free))])


def _joined(starts: str, ends: str, number: int) -> str:
    first, last = starts.split(), ends.split()
    return first[number // len(last) % len(first)] + last[number % len(last)]
