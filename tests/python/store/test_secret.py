import errno
import os
import shutil
import tarfile
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT

from slotbook._errors import DamagedError, NotFoundError, SlotbookError
from slotbook._store import StoreOnDisk


@pytest.fixture
def store(tmp_path):
    """As an earlier release wrote it, so with no secret."""
    with tarfile.open(ROOT / "tests/python/releases/2d2ecaf.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    [settings] = tmp_path.glob("*/store.json")
    return StoreOnDisk(settings.parent)


def test_the_secret_is_one_private_file_that_verify_accepts(store):
    files, verified = set(store.path.iterdir()), store.verify()
    assert len(store.redaction_secret()) == 32
    [added] = set(store.path.iterdir()) - files
    assert (added.name, added.stat().st_mode & 0o777) == ("redaction.key", 0o600)
    assert store.verify() == verified


def test_a_copy_has_the_same_secret_and_another_store_its_own(store, tmp_path):
    other = StoreOnDisk(shutil.copytree(store.path, tmp_path / "other"))
    secret = store.redaction_secret()
    assert StoreOnDisk(shutil.copytree(store.path, tmp_path / "copy")).redaction_secret() == secret
    assert other.redaction_secret() != secret


def test_simultaneous_first_uses_agree(store, monkeypatch):
    all_have_drafts, link = threading.Barrier(4), os.link

    def link_together(*paths):
        all_have_drafts.wait(60)
        link(*paths)

    monkeypatch.setattr(os, "link", link_together)
    with ThreadPoolExecutor(4) as pool:
        secrets = set(pool.map(lambda _: StoreOnDisk(store.path).redaction_secret(), range(4)))
    assert secrets == {store.redaction_secret()}


@pytest.mark.parametrize(
    "harm",
    [
        lambda line: b"",
        lambda line: line[:40],
        lambda line: (b"1" if line.startswith(b"0") else b"0") + line[1:],
        lambda line: b"0" * 64,
        lambda line: b"\xff" * len(line),
    ],
)
def test_a_damaged_secret_is_neither_used_nor_replaced(store, harm):
    store.redaction_secret()
    path = store.path / "redaction.key"
    path.write_bytes(harmed := harm(path.read_bytes()))
    with pytest.raises(DamagedError, match=r"redaction\.key.* is (empty|damaged)\. Restore it"):
        store.redaction_secret()
    assert path.read_bytes() == harmed


def test_a_secret_saved_on_windows_is_the_same(store):
    secret, path = store.redaction_secret(), store.path / "redaction.key"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert store.redaction_secret() == secret


def test_a_read_only_store_needs_its_secret_already(store, tmp_path, monkeypatch):
    """Permissions would not stop root, who runs the tests in a container."""

    def refuse(**_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    without = StoreOnDisk(shutil.copytree(store.path, tmp_path / "without"))
    secret = store.redaction_secret()
    monkeypatch.setattr(tempfile, "NamedTemporaryFile", refuse)
    assert store.redaction_secret() == secret
    with pytest.raises(SlotbookError, match=r"cannot write one to .*redaction\.key: Read-only file system"):
        without.redaction_secret()


def test_no_secret_is_left_where_there_is_no_store(tmp_path):
    with pytest.raises(NotFoundError):
        StoreOnDisk(tmp_path).redaction_secret()
    assert list(tmp_path.iterdir()) == []
