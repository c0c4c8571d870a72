"""HTTP downloads: limits, retries, redirects, proxies, certificates and credentials."""

import base64
import email.utils
import gzip
import http.server
import re
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import truststore

from certificates import self_signed
from landwright.base.errors import DownloadFailed, InvalidInput
from landwright.mods import download

OK = b"HTTP/1.0 200 OK\r\nContent-Length: 5\r\n\r\nhello"
CUT = b"HTTP/1.0 200 OK\r\nContent-Length: 300\r\n\r\nPK"
REMOTE = "mods.invalid"


def status(code, *headers):
    return "\r\n".join([f"HTTP/1.0 {code} X", *headers, "", ""]).encode()


def endless(code):
    def reply(stream):
        stream.write(status(code))
        while True:
            stream.write(b"x")
            threading.Event().wait(0.02)

    return reply


def silent(stream):
    threading.Event().wait(1)


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        reply = self.server.replies.pop(0)
        with suppress(OSError):
            reply(self.wfile) if callable(reply) else self.wfile.write(reply)

    def do_CONNECT(self):
        self.do_GET()


@pytest.fixture
def serve(monkeypatch):
    """Starts loopback servers that give these replies in turn. `REMOTE` resolves to them too."""
    resolve = socket.getaddrinfo

    def only_loopback(host, *arguments, flags=0):
        return resolve(host if flags else "127.0.0.1", *arguments, flags=flags)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setenv("no_proxy", "")

    def start(*replies, tls=None):
        server = stack.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        server.asked, server.replies = [], list(replies)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(server.shutdown)
        return server

    with ExitStack() as stack:
        yield start


def failure(url):
    with pytest.raises(DownloadFailed) as caught:
        download.fetch(url, 1000)
    return str(caught.value).removeprefix(f"{url} could not be downloaded: ")


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (status(503, "Retry-After: soon"), "the server said 503"),
        (endless(500), "the server said 500"),
        (CUT, "it was cut off"),
        (endless(200), "it came too slowly"),
        (silent, "timed out"),
        (b"", "Remote end closed connection without response"),
    ],
)
def test_a_passing_fault_gets_three_tries(serve, monkeypatch, reply, why):
    monkeypatch.setenv("LANDWRIGHT_NET_TIMEOUT", "0.3")
    server = serve(reply, reply, reply, OK)
    assert failure(server.url) == f"{why}. Check the connection, and try again."
    assert server.replies == [OK]


def test_faults_of_every_kind_share_the_three_tries(serve):
    server = serve(status(429), CUT, OK, CUT, status(502), b"", OK)
    assert download.fetch(server.url, 5) == b"hello"
    failure(server.url)
    assert server.replies == [OK]


@pytest.mark.linux("a socket that stops listening")
def test_a_refused_connection_is_named():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.shutdown(socket.SHUT_RD)  # it keeps the port, and stops listening
        message = failure(f"http://127.0.0.1:{listener.getsockname()[1]}")
    assert message.endswith("] Connection refused. Check the connection, and try again.")


@pytest.mark.parametrize(
    "reply", [status(404), status(304), status(302, "Location: file:///x"), status(302)]
)
def test_a_lasting_fault_gets_one_try(serve, reply):
    assert failure(serve(reply).url) == f"the server said {int(reply[9:12])}. Check the address."


def test_a_download_stops_at_its_size_limit(serve):
    with pytest.raises(InvalidInput, match="4 bytes"):
        download.fetch(serve(endless(200)).url, 4)


def test_redirects_are_followed_up_to_a_limit(serve):
    hops = [status(302, f"Location: /{n} é") for n in range(11)]
    server, seen = serve(*hops[:10], OK, *hops), []
    assert download.fetch(server.url, 5, lambda *progress: seen.append(progress)) == b"hello"
    assert (server.asked[-1][0], seen) == ("/9%20%C3%A9", [(5, 5)])
    assert failure(server.url) == "the server said 302. Check the address."


def test_neither_a_netrc_password_nor_a_cookie_is_sent(serve):
    Path.home().mkdir()
    (Path.home() / ".netrc").write_text("default login me password dummy")
    server = serve(status(302, "Location: /next", "Set-Cookie: a=b"), OK)
    download.fetch(server.url, 5)
    for _, headers in server.asked:
        assert {*headers} - {"Connection"} == {"Host", "User-Agent", "Accept-Encoding"}


@pytest.mark.parametrize("scheme", ["http://", ""])
def test_each_hop_chooses_its_proxy_and_only_the_proxy_gets_the_password(
    serve, monkeypatch, scheme
):
    local = serve()
    remote = f"http://{REMOTE}:{local.server_port}/a"
    proxy = serve(status(302, f"Location: {local.url}"))
    local.replies += [status(302, f"Location: {remote}"), OK, OK]
    monkeypatch.setenv("http_proxy", proxy.url.replace("http://", f"{scheme}me:dum%40my@"))
    assert download.fetch(local.url, 5) == b"hello"
    monkeypatch.setenv("no_proxy", REMOTE)
    assert download.fetch(remote, 5) == b"hello"
    ((path, headers),) = proxy.asked
    password = f"Basic {base64.b64encode(b'me:dum@my').decode()}"
    assert (path, headers["Proxy-Authorization"]) == (remote, password)
    assert ["Proxy-Authorization" in headers for _, headers in local.asked] == [False] * 3


def test_https_is_tunnelled_and_no_message_shows_the_proxys_password(serve, monkeypatch):
    proxy = serve(*[status(407)] * 3)
    target = f"{REMOTE}:{proxy.server_port}"
    monkeypatch.setenv("https_proxy", proxy.url.replace("//", "//me:dummy@"))
    assert failure(f"https://{target}/a").startswith("Tunnel connection failed: 407")
    assert (proxy.asked[0][0], "Proxy-Authorization" in proxy.asked[0][1]) == (target, True)
    monkeypatch.setenv("https_proxy", "http://me:dummy@127.0.0.1:port")
    assert "dummy" not in failure(f"https://{target}/a")


def test_all_proxy_serves_a_scheme_that_has_no_proxy_of_its_own(serve, monkeypatch):
    proxy, direct = serve(OK), serve(OK)
    monkeypatch.setenv("ALL_PROXY", proxy.url)
    download.fetch(url := f"http://{REMOTE}:{direct.server_port}/a", 5)
    monkeypatch.setenv("ALL_PROXY", proxy.url.replace("http", "socks5"))
    download.fetch(url, 5)
    assert (len(proxy.asked), len(direct.asked)) == (1, 1)


@pytest.mark.parametrize(
    ("made", "trusted", "why", "fix"),
    [
        ({}, None, "", "set SSL_CERT_FILE"),
        ({}, "gone.pem", "", "SSL_CERT_FILE names no file"),
        ({"days_left": -1}, "cert.pem", "expired", "clock"),
        ({"address": "127.0.0.2"}, "cert.pem", "mismatch", "Check the address"),
    ],
)
def test_a_bad_certificate_is_named_and_gets_one_try(serve, monkeypatch, made, trusted, why, fix):
    tls, greetings = self_signed(**made), []
    tls.sni_callback = lambda *_: greetings.append(1)
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", trusted or "")
    message = failure(serve(OK, OK, OK, tls=tls).url)
    assert message.startswith("its certificate was not accepted")
    assert (why in message, fix in message, len(greetings)) == (True, True, 1)


def test_the_system_vouches_for_a_certificate_unless_a_file_is_named(serve, monkeypatch):
    server = serve(OK, OK, tls=self_signed())
    monkeypatch.setenv("SSL_CERT_FILE", "cert.pem")
    assert download.fetch(server.url, 5) == b"hello"
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    # No test may add to the real store, so this one has the certificate in it from the start.
    (system := truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)).load_verify_locations("cert.pem")
    monkeypatch.setattr(truststore, "SSLContext", lambda protocol: system)
    assert download.fetch(server.url, 5) == b"hello"


@pytest.mark.parametrize("code", [429, 503])
def test_a_short_retry_after_is_waited_for(serve, monkeypatch, code):
    monkeypatch.setattr(time, "sleep", (slept := []).append)
    monkeypatch.setattr(time, "time", lambda: 1e9)
    date = email.utils.formatdate(1e9 + 12, usegmt=True)
    server = serve(status(code, "Retry-After: 7"), status(code, f"Retry-After: {date}"), OK)
    assert (download.fetch(server.url, 5), slept) == (b"hello", [7, 12])


@pytest.mark.parametrize(
    ("header", "words"),
    [("60", "60 seconds"), ("3600", "60 minutes"), ("Fri, 01 Jan 2999 00:00:00 GMT", "over a day")],
)
def test_a_long_retry_after_is_named_and_not_sat_out(serve, header, words):
    server = serve(status(429, f"Retry-After: {header}"), OK)
    assert failure(server.url) == (
        f"the server is busy (429), and asks for a wait of {words}. Try again after that."
    )
    assert server.replies == [OK]


GZIPPED = status(200, "Content-Encoding: gzip")


def test_the_size_limit_is_of_a_gzipped_replys_own_bytes(serve):
    server = serve(GZIPPED + gzip.compress(b"hello"), GZIPPED + gzip.compress(bytes(2**24)))
    assert download.fetch(server.url, 5) == b"hello"
    assert server.asked[0][1]["Accept-Encoding"] == "gzip"
    with pytest.raises(InvalidInput, match="100,000 bytes"):
        download.fetch(server.url, 100_000)


def test_gzip_that_is_damaged_or_never_gives_a_byte_is_named(serve, monkeypatch):
    def empty_members(stream):
        stream.write(GZIPPED)
        while True:
            stream.write(gzip.compress(b"") * 100)

    assert failure(serve(*[GZIPPED + b"hello"] * 3).url).startswith("its compression is damaged")
    monkeypatch.setenv("LANDWRIGHT_NET_TIMEOUT", "0.2")
    assert re.match("it came too slowly|timed out", failure(serve(*[empty_members] * 3).url))


def test_the_http_library_is_imported_only_for_a_download():
    code = "import sys, landwright.mods.installing.installer; sys.exit('urllib3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
