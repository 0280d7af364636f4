import hashlib
import pickle
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from cscore import InputError
from cscore.catalogue.download import Downloads, RemoteFile

BODY = b"ghar\thi\tNOUN\n"


def remote(path):
    return RemoteFile("owner/repo", "abc", path, hashlib.sha256(BODY).hexdigest())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/owner/repo/abc/")
        body = {"my%20data.tsv": BODY, "corrupt": BODY.upper(), "cut": BODY[:4]}.get(name)
        if name == "stalls":
            body = BODY if self.server.resumed.is_set() else BODY[:4]
        if name == "busy":
            body = None if self.server.refusals else BODY
        status = self.server.refusals.pop(0) if self.server.refusals else 200 if body else 404
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "7")
        self.send_header("Content-Length", str(len(BODY) if body else 0))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")
        if name == "stalls":
            self.server.stalled.set()
            self.server.resumed.wait(30)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.stalled, server.resumed = threading.Event(), threading.Event()
        server.refusals = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def downloads(server, tmp_path):
    host = f"http://127.0.0.1:{server.server_port}"
    return Downloads(tmp_path / "cache", tmp_path / "mirror", host)


def mirror(downloads, name, body):
    (downloads.mirror / "owner/repo").mkdir(parents=True)
    (downloads.mirror / "owner/repo" / name).write_bytes(body)


def test_a_download_is_verified_and_a_damaged_cache_is_replaced(downloads):
    downloads.fetch(remote("my data.tsv")).write_bytes(b"damaged")
    assert downloads.fetch(remote("my data.tsv")).read_bytes() == BODY


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "HTTP 404.*CSCORE_MIRROR"), ("corrupt", "SHA-256"), ("cut", "not be fetched")],
)
def test_a_failure_is_explained_and_leaves_no_file(downloads, name, message):
    with pytest.raises(InputError, match=message):
        downloads.fetch(remote(name))
    assert [path for path in downloads.cache.rglob("*") if path.is_file()] == []


def test_a_killed_download_leaves_no_file_of_its_name_and_the_next_succeeds(downloads, server):
    script = "import pickle, sys; d, file = pickle.load(sys.stdin.buffer); d.fetch(file)"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as fetching:
        fetching.stdin.write(pickle.dumps((downloads, remote("stalls"))))
        fetching.stdin.close()
        assert server.stalled.wait(30)
        fetching.kill()
    server.resumed.set()
    assert not list(downloads.cache.rglob("stalls"))
    assert downloads.fetch(remote("stalls")).read_bytes() == BODY


def test_a_busy_server_is_asked_again_when_it_says(downloads, server, monkeypatch):
    monkeypatch.setattr("time.sleep", (waits := []).append)
    server.refusals += [429, 503]
    assert downloads.fetch(remote("busy")).read_bytes() == BODY
    assert waits == [7, 2]
    server.refusals += [429] * 5
    with pytest.raises(InputError, match="HTTP 429"):
        downloads.fetch(remote("my data.tsv"))


def test_the_mirror_comes_before_the_network(downloads):
    mirror(downloads, "corrupt", BODY)
    assert downloads.fetch(remote("corrupt")).read_bytes() == BODY


def test_a_mirrored_file_is_verified_too(downloads):
    mirror(downloads, "absent", b"edited")
    with pytest.raises(InputError, match=r"mirror.*SHA-256"):
        downloads.fetch(remote("absent"))


def test_corpora_can_be_reached_only_if_every_file_can(downloads):
    mirror(downloads, "local", BODY)
    assert downloads.can_reach([remote("local"), remote("my data.tsv")])
    assert not downloads.can_reach([remote("local"), remote("absent")])


def test_a_relative_mirror_starts_at_the_real_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))
    monkeypatch.setenv("CSCORE_MIRROR", "../corpora")
    assert Downloads.of_workspace().mirror == tmp_path / "../corpora"
