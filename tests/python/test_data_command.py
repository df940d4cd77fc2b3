"""`recaudit data`, against a local server that stands in for GroupLens."""

import functools
import hashlib
import http.server
import threading
import zipfile
from types import SimpleNamespace

import pytest
import recaudit
from recaudit.commands.data import fetch

README = (
    "Summary\n=======\n\nSome ratings.\n\nUsage License\n=============\n\nBe kind.\n\nCitation\n========\n\nCite us.\n"
)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    folder, requests = tmp_path / "site", []
    folder.mkdir()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    def publish(ratings, checksum_line="MD5 (ml-20m.zip) = {}\n"):
        with zipfile.ZipFile(folder / "ml-20m.zip", "w") as archive:
            archive.writestr("ml-20m/README.txt", README)
            archive.writestr("ml-20m/ratings.csv", ratings)
        checksum = hashlib.md5((folder / "ml-20m.zip").read_bytes()).hexdigest()
        (folder / "ml-20m.zip.md5").write_text(checksum_line.format(checksum))

    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        get = functools.partial(fetch, folder=tmp_path / "data", site=f"http://127.0.0.1:{server.server_port}")
        yield SimpleNamespace(publish=publish, fetch=get, requests=requests, data=tmp_path / "data")
        server.shutdown()


@pytest.mark.parametrize("checksum_line", ["MD5 (ml-20m.zip) = {}\n", "{}  ml-20m.zip\n"])
def test_unpacks_the_archive_and_shows_the_licence(site, checksum_line):
    site.publish("rows", checksum_line)
    message = site.fetch("ml-20m")
    assert (site.data / "ml-20m/ratings.csv").read_text() == "rows"
    assert "Be kind." in message
    assert "Some ratings." not in message
    assert "Cite us." not in message
    assert f"recaudit build {site.data}/ml-20m/ratings.csv --items " in message


def test_asks_for_nothing_while_the_archive_is_there(site):
    site.publish("old")
    site.fetch("ml-20m")
    site.requests.clear()
    site.publish("new")
    site.fetch("ml-20m")
    assert site.requests == []
    (site.data / "ml-20m.zip").unlink()
    site.fetch("ml-20m")
    assert (site.data / "ml-20m/ratings.csv").read_text() == "new"


@pytest.mark.parametrize(("checksum_line", "message"), [("0" * 32, "doesn't match"), ("<html>", "holds no checksum")])
def test_keeps_nothing_that_is_not_checked(site, checksum_line, message):
    site.publish("rows", checksum_line)
    with pytest.raises(recaudit.Error, match=message):
        site.fetch("ml-20m")
    assert [path.name for path in site.data.iterdir()] == ["ml-20m.zip.md5"]


def test_names_the_address_that_failed(site):
    with pytest.raises(recaudit.Error, match=r"Can't download .*ml-1m\.zip"):
        site.fetch("ml-1m")


def test_lists_the_names(site):
    with pytest.raises(recaudit.Error, match="ml-20m, ml-25m, ml-1m, ml-100k, ml-latest-small"):
        site.fetch("ml-30m")
    assert not site.requests
