import io
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from chilefire import ChilefireError, area


def zipped(content, name="forestfires.csv"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.writestr("forestfires.names", "About the table")
    return buffer.getvalue()


@pytest.fixture
def server(monkeypatch, montesinho_file):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            local.requests += 1
            self.send_response(local.status)
            self.end_headers()
            self.wfile.write(local.content)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.requests, local.status, local.content = 0, 200, zipped(montesinho_file.read_bytes())
        monkeypatch.setenv("CHILEFIRE_MONTESINHO_URL", f"http://127.0.0.1:{local.server_port}/forest+fires.zip")
        threading.Thread(target=local.serve_forever, args=(0.01,)).start()
        yield local
        local.shutdown()


def test_it_is_downloaded_once_with_credit(server, cli):
    first, second = (cli("area", "compare", "--model", "linear", "--runs", 1) for _ in range(2))
    assert "517 fires" in first.stdout
    assert first.stdout == second.stdout
    assert ("Cortez" in first.stderr, second.stderr, server.requests) == (True, "", 1)


def test_a_damaged_cache_is_downloaded_again(server, tmp_path):
    (tmp_path / "forestfires.csv").write_text("X,Y\n1,2\n")
    assert len(area.montesinho(folder=tmp_path)) == 517
    assert len((tmp_path / "forestfires.csv").read_text().splitlines()) == 518


def test_a_cache_that_cannot_be_written_does_not_stop_the_work(server, tmp_path):
    (tmp_path / "file").touch()
    assert len(area.montesinho(folder=tmp_path / "file" / "folder")) == 517


@pytest.mark.parametrize(
    "wrong",
    [
        lambda table: b"<html>Sign in to the network</html>",
        lambda table: zipped(table, "other.csv"),
        lambda table: zipped(table)[:3000],
        lambda table: zipped(b"\n".join(table.splitlines()[:-1])),
        lambda table: zipped(table.replace(b"1090.84", b"109.84")),
    ],
)
def test_anything_else_is_refused_and_not_cached(server, montesinho_file, tmp_path, wrong):
    server.content = wrong(montesinho_file.read_bytes())
    with pytest.raises(ChilefireError, match="is not the Montesinho table"):
        area.montesinho()
    assert not (tmp_path / "cache").exists()


def test_a_server_s_error_is_told_as_being_offline(server):
    server.status = 404
    with pytest.raises(ChilefireError, match="Cannot download"):
        area.montesinho()


def test_offline_the_message_gives_the_address_and_how_to_pass_the_file(cli, closed_address):
    result = cli("area", "compare")
    assert result.exit_code == 2
    assert re.search(f"{re.escape(closed_address)}.*pass forestfires.csv as FILE", result.stderr)
