import hashlib
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from graphbench.data.download import fetch_to
from graphbench.errors import GraphbenchError

BODY = b"0 1\n" * 5000
SHA = hashlib.sha256(BODY).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path == "/missing":
            return self.send_error(404)
        if self.path == "/busy" and len(self.server.requests) < 3:
            return self.send_error(503)
        self.send_response(200)
        self.send_header("Content-Length", str(len(BODY)))
        self.end_headers()
        if self.path == "/slow":
            time.sleep(1.5)
        self.wfile.write({"/cut": BODY[:100], "/wrong": BODY[::-1]}.get(self.path, BODY))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests, running.url = [], f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def test_a_file_is_downloaded_once(server, tmp_path):
    for _ in range(2):
        assert fetch_to(tmp_path / "set/edges", f"{server.url}/ok", SHA).read_bytes() == BODY
    assert server.requests == ["/ok"]


@pytest.mark.parametrize(
    ("route", "cause"), [("cut", "cut off"), ("wrong", "wrong checksum"), ("missing", "404")]
)
def test_a_bad_download_names_its_cause_and_leaves_no_file(server, tmp_path, route, cause):
    with pytest.raises(GraphbenchError, match=cause) as raised:
        fetch_to(tmp_path / "edges", f"{server.url}/{route}", SHA)
    for part in (server.url, str(tmp_path / "edges"), "graphbench data=synthetic"):
        assert part in str(raised.value)
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".lock"] == []


def test_a_passing_failure_is_tried_again_and_a_lasting_one_is_not(server, tmp_path):
    assert fetch_to(tmp_path / "edges", f"{server.url}/busy", SHA).read_bytes() == BODY
    with pytest.raises(GraphbenchError, match="404"):
        fetch_to(tmp_path / "other", f"{server.url}/missing", SHA)
    assert server.requests == ["/busy"] * 3 + ["/missing"]


def test_a_server_that_stalls_is_not_called_no_connection(server, tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.downloaders.DEFAULT_TIMEOUT", 0.1)
    with pytest.raises(GraphbenchError, match="stopped answering"):
        fetch_to(tmp_path / "edges", f"{server.url}/slow", SHA)


def test_no_server_is_no_connection(server, tmp_path):
    server.shutdown()
    server.server_close()
    with pytest.raises(GraphbenchError, match=r"no connection \(Connection refused\)"):
        fetch_to(tmp_path / "edges", f"{server.url}/ok", SHA)


def test_a_folder_that_holds_the_file_is_only_read(server, tmp_path):
    (tmp_path / "edges").write_bytes(BODY)
    fetch_to(tmp_path / "edges", f"{server.url}/ok", SHA)
    (tmp_path / "edges").write_bytes(b"edited")
    with pytest.raises(GraphbenchError, match="checksum"):
        fetch_to(tmp_path / "edges", f"{server.url}/ok", SHA)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"edited"]
    assert server.requests == []


def test_two_processes_share_one_download(server, tmp_path):
    code = (
        "from pathlib import Path; from graphbench.data.download import fetch_to;"
        f"fetch_to(Path('edges').resolve(), '{server.url}/slow', '{SHA}')"
    )
    both = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [each.wait() for each in both] == [0, 0]
    assert (tmp_path / "edges").read_bytes() == BODY
    assert server.requests == ["/slow"]
