"""Translations and fonts for tests."""

import io
import json

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from kit import write_mod


def po(entries, rule=None):
    """A key is a message, or a message and its plural. Then its value is a list of forms."""

    def quoted(text):
        return json.dumps(text, ensure_ascii=False)

    lines = ['msgid ""', f'msgstr "Plural-Forms: {rule}\\n"'] if rule else []
    for source, text in entries.items():
        if isinstance(source, str):
            lines += [f"msgid {quoted(source)}", f"msgstr {quoted(text)}"]
        else:
            lines += [f"msgid {quoted(source[0])}", f"msgid_plural {quoted(source[1])}"]
            lines += [f"msgstr[{n}] {quoted(form)}" for n, form in enumerate(text)]
    return "\n".join(lines) + "\n"


def local_mod(mod_id, files):
    folder = write_mod(mod_id, manifest='scope = "local"', files=files)
    (folder / "plugin.py").unlink()
    return folder


def block_font(characters, advance=1000):
    """A font in which each of the characters is a solid block, `advance` thousandths wide."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (advance, 800), (advance, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "block"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "block": (advance, 0)})
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(stream := io.BytesIO())
    return stream.getvalue()
