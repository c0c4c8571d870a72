"""Building an index, and downloading from one."""

import json
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest

from kit import error, install, landwright, report, sha256
from mod_index import built, enabled, release, requires, serving


def test_a_version_can_never_get_other_bytes():
    zipped = release("base")
    first = Path(built()[1], "index.json").read_bytes()
    assert Path(built()[1], "index.json").read_bytes() == first
    release("base", body="height -= 1")
    assert "new version" in error("index", "build", "index", status=2)["message"]
    assert Path("index/index.json").read_bytes() == first
    zipped.unlink()
    assert report("index", "build", "index")["mods"] == []
    release("base", "1.0.0")
    assert "other bytes" in error("index", "build", "index", status=2)["message"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.text += data


def test_the_page_keeps_text_as_text_and_never_replaces_someone_elses():
    attack = "<script>alert(1)</script><img src=x>"
    about = f"name = '{attack}'\ndescription = '{attack}'\nurl = 'javascript:alert(1)'\n"
    release("base", manifest=about).rename("index/a #b.zip")
    Path("index/index.html").write_text("mine")
    assert "--overwrite" in error("index", "build", "index", status=2)["message"]
    report("index", "build", "index", "--overwrite")
    report("index", "yank", "index", "base", "1.0", "--reason", attack)
    page = Page("index/mods/base.html")
    assert page.text.count(attack) == 5
    assert not {"script", "img"} & {*page.tags}
    assert page.links == ["data:,", "site.css", "../index.html", "../a%20%23b.zip"]
    with serving("index") as server:
        assert (
            install("base==1.0", "--index", f"{server.url}/index.html")["mods"][0]["id"] == "base"
        )


def test_a_download_is_tried_again_after_an_error_a_cut_or_a_stall():
    release("a")
    release("b")
    built()
    with serving("index") as server:
        server.troubles += [503, "cut", None, "stall"]
        command = "mod", "install", "a", "b", "--index", server.url, "-y"
        landwright(*command, env={"LANDWRIGHT_NET_TIMEOUT": "0.5"})
    assert (len(server.asked), sorted(enabled())) == (6, ["a", "b"])


@pytest.mark.parametrize(
    ("harm", "status", "words"),
    [
        (lambda server: server.troubles.extend([None, 404]), 1, "said 404"),
        (lambda server: server.troubles.extend([None, 500, 500, 500]), 1, "try again"),
        (lambda _: release("b", body="height -= 1"), 2, "b-1.0.zip"),
        (lambda _: Path("index/b-1.0.zip").write_bytes(b"x" * 99_999), 2, "does not match"),
        (
            lambda _: edit_index(lambda entry: entry["manifest"].pop("requires")),
            2,
            "does not match",
        ),
        (
            lambda _: edit_index(lambda entry: entry.update(hash="h1:" + "0" * 64)),
            2,
            "does not match",
        ),
        (
            lambda _: edit_index(lambda entry: entry.update(file="../b-1.0.zip")),
            1,
            "neither installed",
        ),
        (
            lambda _: edit_index(lambda entry: entry.update(file="http://127.0.0.1/b.zip")),
            1,
            "neither",
        ),
        (lambda _: Path("index/index.json").write_text("<html>"), 2, "not a Landwright index"),
        (lambda _: Path("index/index.json").write_text('{"format": 2}'), 2, "newer format"),
    ],
)
def test_if_any_download_is_wrong_nothing_is_installed(harm, status, words, home):
    release("a")
    release("b", manifest=requires(a="*"))
    built()
    with serving("index") as server:
        harm(server)
        found = error("mod", "install", "a", "b", "--index", server.url, "-y", status=status)
    assert words in found["message"]
    assert not home.exists()


def edit_index(change):
    table = json.loads(Path("index/index.json").read_text())
    change(table["mods"][-1])
    Path("index/index.json").write_text(json.dumps(table))


def test_a_url_is_checked_against_the_hash_at_its_end():
    zipped = release("a")
    with serving("index") as server:
        url = f"{server.url}/{zipped.name}"
        assert (
            "does not match"
            in error("mod", "install", f"{url}#sha256=00", "-y", status=2)["message"]
        )
        (mod,) = install(f"{url}#sha256={sha256(zipped.read_bytes())}")["mods"]
        assert install(f"{url}#{mod['hash']}")["mods"] == install(url)["mods"] == [mod]


def test_the_first_index_with_a_mod_wins_and_one_that_is_gone_stops_nothing():
    release("a", "1.0", index="first")
    release("a", "9.0", index="second")
    for name in ("first", "second"):
        report("index", "add", built(name)[1])
    assert install("a")["mods"][0]["version"] == "1.0"
    shutil.rmtree("first")
    assert "out of reach" in landwright("mod", "install", "rain", "-y").stderr
    assert report("mod", "update", "-y")["notes"] == ["a 1.0 stays, as its index is out of reach."]
    assert "first" in error("mod", "install", "a>1", "-y", status=2)["message"]
    assert len(report("index", "remove", "first")["indexes"]) == 1
