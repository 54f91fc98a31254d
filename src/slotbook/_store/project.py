"""The files of a dbt project that decide what a warehouse holds."""

import hashlib
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_IN_WHEEL = _PACKAGE / "_dbt_project"
BUNDLED_PROJECT = _IN_WHEEL if _IN_WHEEL.exists() else _PACKAGE.parent.parent

_TOP_FILES = ("dbt_project.yml", "packages.yml", "dependencies.yml", "package-lock.yml")
_FOLDERS = ("macros", "models", "seeds")
_SUFFIXES = (".sql", ".yml", ".yaml", ".csv", ".md", ".py")


class Project:
    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def is_bundled(self) -> bool:
        return self.path == BUNDLED_PROJECT

    @cached_property
    def fingerprint(self) -> str:
        """Follows content alone, so a store that moves to another installation of one version needs no rebuild."""
        digest = hashlib.sha256()
        for name, content in self._contents.items():
            digest.update(f"{name}\0{len(content)}\0".encode())
            digest.update(content)
        return digest.hexdigest()[:20]

    def copy_to(self, folder: Path) -> None:
        """Writes the very bytes that the fingerprint covers, even if the project is being edited."""
        for name, content in self._contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    @cached_property
    def _contents(self) -> dict[str, bytes]:
        return {name: (self.path / name).read_bytes() for name in sorted(_build_files(self.path))}


def _build_files(root: Path) -> Iterator[str]:
    """Relative names. Tests and analyses are left out: they change no table, and would slow every parse."""
    yield from (name for name in _TOP_FILES if (root / name).is_file())
    for top in _FOLDERS:
        for folder, _, names in os.walk(root / top, followlinks=True):
            prefix = os.path.relpath(folder, root)
            for name in names:
                if name.endswith(_SUFFIXES) and not name.endswith("_unit_tests.yml") and not name.startswith("."):
                    yield f"{prefix}/{name}"
    for package in root.glob("dbt_packages/*"):
        yield from (f"dbt_packages/{package.name}/{name}" for name in _build_files(package))
