"""How `h1` normalises text files. Mod hashes depend on every detail, so this is frozen.

Only h1.py may use it. To read a text file, use `base.documents.decoded`.
"""

import codecs
import re


def to_utf8(data: bytes) -> bytes:
    """UTF-8 with LF line ends and no BOM.

    UTF-16 and UTF-32 are converted first. Data that fails to convert, or still holds a NUL
    afterwards, is binary and is returned unchanged.
    """
    text = data
    if encoding := _wide_encoding(data):
        try:
            text = data.decode(encoding).encode()
        except UnicodeError:
            return data
    if b"\0" in text:
        return data
    unmarked = text[marks.end() :] if (marks := re.match(rb"(\xef\xbb\xbf)+", text)) else text
    if _wide_encoding(unmarked):  # a second pass must change nothing
        return data
    return re.sub(rb"(?<!\r)\r+\n", b"\n", unmarked) if b"\r" in unmarked else unmarked


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(data) >= 2 and data[:2].count(0) == 1:
        return "utf-16-le" if data[0] else "utf-16-be"
    return None
