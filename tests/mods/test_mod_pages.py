"""A mod's icon, pictures and tags: in its manifest, in an index, and on the index's page."""

import json
from pathlib import Path

import pytest
from PIL import Image
from selenium.webdriver.common.by import By

from kit import error, landwright, report, sha256, write_mod
from mod_index import built, release, serving
from swatches import CYAN, MAGENTA, swatch

TAG = '"><img src=x>'
SMUGGLED = b"<script>smuggled</script>"


def isles():
    manifest = f"""
        icon = 'art\\icon.png'
        pictures = ["art/wide.webp", "art/bad.png", "../outside.png"]
        tags = ["Eye candy", '{TAG}']
    """
    files = {
        "art/icon.png": swatch(MAGENTA, (512, 512), tail=SMUGGLED),
        "art/wide.webp": swatch(CYAN, (2000, 1000), "WEBP"),
        "art/bad.png": SMUGGLED,
    }
    Path("outside.png").write_bytes(swatch(CYAN))
    release("isles", manifest=manifest, files=files)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('tags = "water, fire"', "'tags' must be a list"),
        ('tags = [" "]', "a word or two"),
        (f"tags = {[str(n) for n in range(17)]}", "at most 16"),
        (f"pictures = {[f'{n}.png' for n in range(9)]}", "at most 8"),
        ('icon = ""', "the path of a picture"),
    ],
)
def test_a_mistake_in_the_manifest_is_named(line, words):
    found = error("mod", "pack", write_mod("a", manifest=line), "-o", "a.zip", status=2)
    assert words in found["message"]


def test_an_index_publishes_pixels_and_none_of_a_mods_own_bytes():
    isles()
    bad, outside = report("index", "build", "index")["warnings"]
    assert "isles cannot use art/bad.png" in bad
    assert "../outside.png: it is not in the mod" in outside
    listing = Path("index/index.json").read_bytes()
    icon, picture = json.loads(listing)["mods"][0]["art"]
    for listed, size, colour in ((icon, (128, 128), MAGENTA), (picture, (1600, 800), CYAN)):
        data = (path := Path("index", listed["file"])).read_bytes()
        assert (sha256(data), SMUGGLED in data) == (listed["sha256"], False)
        with Image.open(path) as image:
            assert (image.size, image.getpixel((9, 9))[:3]) == (size, pytest.approx(colour, abs=4))

    path.write_bytes(b"spoilt")
    built()
    assert (Path("index/index.json").read_bytes(), path.read_bytes()) == (listing, data)


def test_search_finds_tags_and_wrongly_listed_art_hides_no_release():
    release("isles", manifest='tags = ["Eye candy"]')
    index = built()
    table = json.loads(Path("index/index.json").read_text())
    table["mods"][0]["art"] = [{"role": "icon", "file": "../secret.png"}, 5]
    Path("index/index.json").write_text(json.dumps(table))
    (found,) = report("mod", "search", "CANDY", *index)["mods"]
    assert (found["id"], found["tags"]) == ("isles", ["Eye candy"])
    landwright("index", "yank", "index", "isles", "1.0")
    assert not any("secret" in page.read_text("utf-8") for page in Path("index").rglob("*.html"))


def test_the_page_shows_pictures_and_searches_in_a_browser(browser):
    def shown():
        mods = browser.find_elements(By.CLASS_NAME, "card")
        return [mod.get_attribute("id") for mod in mods if mod.is_displayed()]

    isles()
    release("plain", manifest='description = "No candy for the nose."')
    built()
    with serving("index") as server:
        images = "Promise.all([...document.images].map(i => i.decode().then(() => i.naturalWidth)))"
        for path, widths in (("mods/isles.html", [128, 1600]), ("", [128])):
            browser.get(f"{server.url}/{path}")
            assert browser.execute_script(f"return {images}") == widths
    box = browser.find_element(By.ID, "search-box")
    for keys, mods in (("CANDY", ["isles", "plain"]), (" nose", ["plain"]), ("s", [])):
        box.send_keys(keys)
        assert shown() == mods
    box.send_keys("\b" * 11)
    browser.find_element(By.CSS_SELECTOR, f"button[value='{TAG}']").click()
    assert shown() == ["isles"]
