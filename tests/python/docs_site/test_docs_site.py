"""`slotbook docs`. The site is made once, in a cache of its own."""

import http.client
import json
import os
import pty
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

import slotbook
from slotbook._docs_site import site
from slotbook._store.dbt_process import cached_copy
from slotbook._store.lock import is_pinned, locked


def get(url, path, **headers):
    with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response, response.read()


@pytest.fixture(scope="module")
def cache(small, tmp_path_factory):
    """It starts with the saved parse alone, so that the columns come from the store, which has a record."""
    folder, usual = (
        tmp_path_factory.mktemp("cache"),
        cached_copy(small.workspace.store.project(), small.workspace.folder),
    )
    shutil.copytree(usual, folder / "slotbook" / usual.name, ignore=shutil.ignore_patterns("docs-*", "blank-*"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        yield folder


@pytest.fixture(scope="module")
def url(small, cache):
    with slotbook.Store(small.workspace.store.path).docs(port=0) as server:
        yield server.url


def test_the_site_has_types_descriptions_sql_and_lineage_and_no_record(url, small):
    page, manifest, catalog = (get(url, path)[1] for path in ("/", "/manifest.json?cb=1", "/catalog.json"))
    assert b'ng-app="dbt"' in page
    for private in (b"archive/batches/0", b"jobs.jsonl", json.dumps(str(small.workspace.store.path)).encode()[1:-1]):
        assert private not in manifest + catalog
    manifest, key = json.loads(manifest), "model.slotbook.job_costs"
    assert json.loads(catalog)["nodes"][key]["columns"]["cost"]["type"].startswith("DECIMAL")
    model = manifest["nodes"][key]
    assert model["description"].startswith("What did each job cost?") and '"int_charges"' in model["compiled_code"]
    assert manifest["parent_map"][key] == ["model.slotbook.int_charges"]
    assert "doc.slotbook.__overview__" in manifest["docs"]
    assert manifest["metadata"]["send_anonymous_usage_stats"] is False


def test_it_serves_only_its_own_files_and_only_by_its_own_name(url):
    assert urlsplit(url).hostname == "127.0.0.1"
    for path in ("/warehouse.duckdb", "/../store.json", "/%2e%2e/dbt_project.yml", "/compiled/", "/run_results.json"):
        assert get(url, path)[0].status == 404
    assert get(url, "/manifest.json", Host="elsewhere.example")[0].status == 403
    response, _ = get(url, "/", Host="localhost:1")
    assert response.status == 200 and response.headers["Content-Security-Policy"].startswith("default-src 'self' ")


def test_it_holds_no_lock(url, small, monkeypatch):
    monkeypatch.setenv("SLOTBOOK_LOCK_TIMEOUT", "0")
    store = small.workspace.store
    with locked(store.path, exclusive=True, stop=store.stop):
        assert not is_pinned(store.path / "warehouse.duckdb") and get(url, "/")[0].status == 200


def test_a_port_in_use_is_named(url, small):
    port = urlsplit(url).port
    assert f"Cannot listen on port {port} of 127.0.0.1: Address already in use" in small.refusal("docs", "--port", port)


def test_the_cache_spares_dbt_unless_it_is_damaged(url, cache, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(shutil.copytree(cache, tmp_path / "cache")))
    monkeypatch.setattr(site, "_generate", lambda *_: ({"index.html": b"anew"}, False))
    store = slotbook.Store(tmp_path / "no-store")
    with store.docs(port=0) as server:
        assert get(server.url, "/")[1] == get(url, "/")[1]
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    [kept] = tmp_path.glob("cache/slotbook/*/docs-*")
    kept.write_bytes(kept.read_bytes()[:-500])
    with store.docs(port=0) as server:
        assert get(server.url, "/")[1] == b"anew"
    assert not (tmp_path / "no-store").exists()


def test_an_analysts_project_shows_even_if_it_cannot_be_compiled_and_is_never_run(cache, workspace, caplog):
    hook = f"copy (select 1) to '{workspace.folder / 'ran'}'"
    workspace.write("mine/dbt_project.yml", {"name": "mine", "profile": "slotbook", "on-run-start": hook})
    workspace.write(
        "mine/models/my_mart.sql", "{% if execute %}{{ exceptions.raise_compiler_error('No rows') }}{% endif %}"
    )
    workspace.write("store/store.json", {"format": 2, "project_dir": str(workspace.folder / "mine")})
    with slotbook.Store(workspace.store.path).docs(port=0) as server:
        assert "model.mine.my_mart" in json.loads(get(server.url, "/manifest.json")[1])["nodes"]
    assert "lacks the columns' types" in caplog.text and "No rows" in caplog.text
    assert not list(cache.glob(f"slotbook/{workspace.store.project().fingerprint}/docs-*"))
    assert not (workspace.folder / "ran").exists()


@pytest.mark.parametrize(("stop", "is_terminal"), [(signal.SIGTERM, False), (signal.SIGINT, True)])
def test_the_command_prints_its_url_opens_it_only_at_a_terminal_and_stops_cleanly(url, workspace, stop, is_terminal):
    browser = workspace.write("browser", '#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o700)
    reading, writing = pty.openpty() if is_terminal else os.pipe()
    process = subprocess.Popen(
        [sys.executable, "-m", "slotbook", "docs", "--port", "0"],
        env=workspace.environment | {"BROWSER": str(browser)},
        stdout=writing,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),  # pytest may run in the background
    )
    os.close(writing)
    with os.fdopen(reading) as output:
        try:
            printed = output.readline().strip()
            assert get(printed, "/")[0].status == 200
            if is_terminal:
                assert output.readline().strip() == f"opened {printed}"
        finally:
            process.send_signal(stop)
            _, errors = process.communicate()
        assert is_terminal or output.read() == ""
    assert process.returncode == 0 and "There is no store" in errors and "Traceback" not in errors
