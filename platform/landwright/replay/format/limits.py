"""The limits of a replay file, which both the reader and the writer enforce."""

MAX_TICKS = 72_000_000  # 1,000 hours
MAX_LINE_BYTES = 2**20
MAX_ATTACHMENT_BYTES = 2**26

MAX_JSON_VALUES = 1_200_000
MAX_LISTING_BYTES = 2**21
MAX_CHAPTERS = 10_000
MAX_HISTORY = 2**30  # bytes, of all the earlier chapters together
MAX_KEYFRAMES = 48
MAX_KEYFRAME_BYTES = 2**30  # of one, and the writer keeps all of them together to about that

_MAX_PART_BYTES = {
    ".json": 2**24,
    ".jsonl": 2**34,
    ".bin": 2**32,
    ".zip": 2**29,
    ".dat": MAX_ATTACHMENT_BYTES,
    ".file": 2**29,
    ".lw": MAX_HISTORY,
}


def max_bytes(part: str) -> int:
    return _MAX_PART_BYTES[part[part.rindex(".") :]]


def max_unwrapped_bytes(wrapper_bytes: int) -> int:
    """Of a save in a zip or a gzip. Most of a save is deflated already, and shrinks no further."""
    return min(2**24 + 50 * wrapper_bytes, 2**32)


def has_too_many_values(json: bytes) -> bool:
    """Checked before parsing, as a parsed value can take a hundred times its size in the file."""
    return sum(map(json.count, (b",", b"[", b"{"))) > MAX_JSON_VALUES
