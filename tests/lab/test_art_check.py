"""`mod check` finds bad art, wherever a mod names it."""

from kit import report, write_mod
from made_art import RED, png, tone, tower

PLUGIN = """
    def ring(deed):
        deed.cue(Sound("art/" + "built.wav"), Sound("art/good.wav"))
        deed.cue(Shake(900))
        if deed.tick < 0:
            deed.cue(Sound(["art/good.wav", "art/rare.ogg"]))
    @hookimpl
    def landwright_verbs(): return [Verb("ring", ring, icon="art/bell.png")]
    @hookimpl
    def landwright_entities():
        return [EntityType(name, look=Model(f"art/{name}.gltf")) for name in ("good", "broken")]
"""


def test_each_bad_file_is_an_error_and_each_unsteady_one_a_warning():
    files = {
        "art/good.wav": tone(440),
        "art/good.gltf": tower().text(),
        "art/broken.gltf": b"{",
        "art/bel.png": png(RED),
        "license-plate.png": png(RED),
        "words/notes.obj": "v 0 0 0\n",
        ".gitattributes": "*.obj -text\r\n",
        "words/de.po": 'msgid "a"\n',
    }
    folder = write_mod("bells", PLUGIN, files=files, manifest='pictures = ["art/page.png"]')
    findings = report("mod", "check", folder, status=1)["findings"]
    expected = [
        ("error", "wrong cue, which is not played: 'cue.strength' must be from 0 to 100"),
        ("error", "cannot use art/page.png: it is not in the mod"),
        ("error", "cannot use art/broken.gltf: it is not glTF"),
        ("error", "cannot use art/bell.png: it is not in the mod. Did you mean 'art/bel.png'?"),
        ("error", "cannot use art/built.wav"),
        ("error", "cannot use art/rare.ogg"),
        ("warning", "license-plate.png has a name that a mod's hash leaves out"),
        ("warning", "art/good.gltf is text, but its line ends count"),
        ("warning", "words/de.po is text"),
        ("warning", "words/de.po is never read"),
    ]
    for severity, words in expected:
        assert [one["severity"] for one in findings if words in one["message"]] == [severity], words
    assert len(findings) == len(expected)  # and a verb that only gives cues has an effect
