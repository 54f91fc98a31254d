"""The key of a store's pseudonyms."""

import codecs
import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from slotbook._errors import DamagedError, SlotbookError
from slotbook._store.disk import flush

_FILE = "redaction.key"
_KEY_BYTES = 32


def read_or_make_secret(store: Path) -> bytes:
    path = store / _FILE
    if not os.path.lexists(path):
        _make(path)
    try:
        with path.open("rb") as file:
            line = file.read(1024).removeprefix(codecs.BOM_UTF8).strip()
    except OSError as error:
        raise SlotbookError(f"Cannot read {path}, the secret that redaction needs: {error.strerror}.") from None
    with suppress(ValueError):
        key = bytes.fromhex(line[: 2 * _KEY_BYTES].decode())
        if len(key) == _KEY_BYTES and line == _line(key):
            return key
    raise DamagedError(
        f"{path}, the secret that redaction needs, is {'damaged' if line else 'empty'}. Restore it from a backup. "
        "Or delete it to have a new one made, which changes every pseudonym."
    )


def _line(key: bytes) -> bytes:
    """The checksum keeps a changed digit from silently giving everyone a new pseudonym."""
    return f"{key.hex()} {hashlib.sha256(key).hexdigest()[:8]}".encode()


def _make(path: Path) -> None:
    """Takes no lock, as the caller may be reading. A link appears whole, and only the first of several succeeds."""
    try:
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as draft:  # for its owner alone
            draft.write(_line(secrets.token_bytes(_KEY_BYTES)) + b"\n")
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
        flush(path.parent)
    except OSError as error:
        raise SlotbookError(
            f"Redaction needs a secret, and cannot write one to {path}: {error.strerror}. "
            "Redact once while the store can be written. After that, reading it is enough."
        ) from None
