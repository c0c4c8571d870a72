"""An index behind a token in its address, on a server that gzips all that it sends."""

import gzip
import http.server
import threading
from pathlib import Path
from urllib.parse import unquote

import pytest

from kit import FLAT, error, install, landwright, parts_of, report, script, step, write_mod
from landwright.base.home import Home
from landwright.mods.installing.offers import Offers
from made_art import png
from mod_index import built, enabled, release, serving
from signed_index import Site

TOKEN = "token=s3cret/"


class Guard(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        file = Path(unquote(path[1:]))
        if query != self.server.query or not file.is_file():
            self.send_error(403)
        elif self.server.mirror and file.suffix == ".zip":
            self.send_response(302)
            self.send_header("Location", self.server.mirror + path)
            self.end_headers()
        else:
            self.send_response(200)
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(gzip.compress(file.read_bytes()))

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Guard) as made:
        made.query, made.mirror, made.url = TOKEN, None, f"http://127.0.0.1:{made.server_port}"
        threading.Thread(target=made.serve_forever, args=(0.01,), daemon=True).start()
        yield made
        made.shutdown()


@pytest.mark.parametrize("form", ["/index.json?{}", "/?{}#top", "?{}", "/index.html?{}"])
def test_the_list_its_signature_and_its_zips_are_asked_for_with_the_query(server, form):
    (site := Site()).release("lava")
    site.publish()
    plan = install("lava", "--index", f"{server.url}/site{form.format(TOKEN)}")["plan"]
    assert [one["source"] for one in plan] == [f"{server.url}/site"]


def test_so_are_its_pictures(server):
    Path("index").mkdir()
    mod = write_mod("molten", manifest='icon = "icon.png"', files={"icon.png": png((9, 9, 9))})
    report("mod", "pack", mod, "-o", "index/lava.zip")
    built()
    (found,) = Offers(Home.find(), [f"{server.url}/index?{TOKEN}"]).search(["molten"])
    ((_, data),) = found.art()[0].files().items()
    assert data.startswith(b"\x89PNG")


def test_the_token_is_in_no_message_and_in_no_file_but_the_list_of_indexes(server, home):
    (site := Site()).release("lava")
    site.publish()
    zipped = release("loose").relative_to(Path.cwd()).as_posix()
    results = [
        landwright("index", "add", f"{server.url}/site/?{TOKEN}"),
        landwright("index", "list", "--json"),
        landwright("mod", "install", "lava", f"{server.url}/{zipped}?{TOKEN}", "-y"),
        landwright("mod", "install", f"{server.url}/{zipped}?{TOKEN}#sha256=0", status=2),
        landwright("mod", "install", f"{server.url}/site/index.json?{TOKEN}", status=2),
        landwright("mod", "search", "--index", f"{server.url}/gone?{TOKEN}", status=1),
        landwright("index", "remove", f"{server.url}/gone?{TOKEN}", status=2),
        landwright("profile", "export", "-o", "a.lock"),
        landwright("run", script(step("lava:go"), **FLAT), "-o", "a.lw"),
    ]
    server.query = "another"
    results.append(landwright("mod", "search"))
    assert [one for one in results if "s3cret" in one.stdout + one.stderr] == []
    files = [one for one in Path().rglob("*") if one.is_file()]
    assert [one.name for one in files if b"s3cret" in one.read_bytes()] == ["indexes.txt"]
    assert b"s3cret" not in b"".join(parts_of("a.lw").values())


@pytest.mark.posix("file modes")
def test_only_the_player_can_read_that_list(server, home):
    Site().publish()
    landwright("index", "add", f"{server.url}/site?{TOKEN}")
    assert (home / "indexes.txt").stat().st_mode & 0o077 == 0


def test_a_redirect_does_not_take_the_token_along(server):
    release("lava")
    built()
    with serving(".") as mirror:
        server.mirror = mirror.url
        install("lava", "--index", f"{server.url}/index?{TOKEN}")
    assert mirror.asked == ["/index/lava-1.0.zip"]


def test_a_new_token_keeps_the_pin_and_the_updates(server):
    (site := Site()).release("lava")
    site.publish()
    report("index", "add", f"{(address := f'{server.url}/site')}?{TOKEN}")
    install("lava", "--index", address)  # which has the added index's query
    site.release("lava", "2.0")
    site.publish()
    server.query = "token=new"
    assert report("mod", "update", "--dry-run", "--index", f"{address}?token=new")["plan"]
    assert report("index", "add", f"{address}?token=new")["indexes"] == [address]
    report("mod", "update", "-y")
    assert enabled() == {"lava": "2.0"}
    site.publish_unsigned()
    server.query = "token=newer"
    assert error("index", "add", f"{address}?token=newer", status=2)["kind"] == "untrusted"
    assert report("index", "remove", address)["details"] == []
