"""Indexes for tests, in a folder or on a loopback server that can misbehave."""

import functools
import http.server
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

from kit import report, verb_mod


def release(mod_id, version="1.0", manifest="", body=None, index="index", **more):
    """Put a mod's zip in the index's folder. Its verb adds its major version to the land."""
    body = body or f"height += {version.partition('.')[0]}"
    folder = verb_mod(mod_id, body, version=version, manifest=manifest, **more)
    Path(index).mkdir(exist_ok=True)
    return Path(shutil.make_archive(f"{index}/{folder.name}", "zip", folder))


def requires(kind="requires", **ranges):
    return f"[{kind}]\n" + "".join(f'{other} = "{text}"\n' for other, text in ranges.items())


def built(index="index"):
    report("index", "build", index)
    return "--index", index


def enabled():
    """The versions of the enabled mods that are not bundled."""
    mods = report("mod", "list")["mods"]
    return {m["id"]: m["version"] for m in mods if m["enabled"] and m["source"] != "bundled"}


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        trouble = (
            self.server.troubles.pop(0) if self.server.troubles and ".zip" in self.path else None
        )
        if trouble == "stall":
            self.server.over.wait(30)
        elif trouble == "cut":
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 300\r\n\r\nPK")
        elif trouble:
            self.send_error(trouble)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Each of the server's `troubles` fails one request for a zip: a status, 'cut' or 'stall'."""
    handler = functools.partial(_Handler, directory=str(Path(folder).absolute()))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.troubles, server.over = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.over.set()
            server.shutdown()
