"""The files of a dbt project that decide what a warehouse holds."""

import hashlib
import os
from functools import cached_property
from io import FileIO
from pathlib import Path

from slotbook._store.upgrading import Files, Upgrade, upgrade

_PACKAGE = Path(__file__).resolve().parent.parent
_IN_WHEEL = _PACKAGE / "_dbt_project"
BUNDLED_PROJECT = _IN_WHEEL if _IN_WHEEL.exists() else _PACKAGE.parent.parent

_TOP_FILES = ("dbt_project.yml", "packages.yml", "dependencies.yml", "package-lock.yml")
_FOLDERS = ("macros", "models", "seeds")
_SUFFIXES = (".sql", ".yml", ".yaml", ".csv", ".md", ".py")
_AS_A_PACKAGE = "dbt_packages/slotbook/"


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
        for name, content in sorted(self.files.items()):
            digest.update(f"{name}\0{len(content)}\0".encode())
            digest.update(content)
        return digest.hexdigest()[:20]

    @cached_property
    def files(self) -> Files:
        """What is built, by relative name."""
        return self._upgrade.files if self._upgrade else self._as_saved

    @property
    def upgrade_note(self) -> str | None:
        """What the analyst should know if the project holds slotbook's models from an earlier release."""
        if self._upgrade is None:
            return None
        _, kept, unused = self._upgrade
        sentences = [
            f"{self.path} has the models of an earlier slotbook. What you never changed is taken from this one.",
            kept and f"These stay as you have them: {', '.join(kept)}.",
            kept and "If one no longer builds, make your change again in a copy of this release.",
            unused and f"Nothing reads these any more, so your changes to them have no effect: {', '.join(unused)}.",
        ]
        return " ".join(sentence for sentence in sentences if isinstance(sentence, str))

    def copy_to(self, folder: Path) -> None:
        """Writes the very bytes that the fingerprint covers, even if the project is being edited."""
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    @cached_property
    def _as_saved(self) -> Files:
        return read_files(self.path)

    @cached_property
    def _upgrade(self) -> Upgrade | None:
        if self.is_bundled:
            return None
        prefix = _AS_A_PACKAGE if f"{_AS_A_PACKAGE}dbt_project.yml" in self._as_saved else ""
        return upgrade(self._as_saved, read_files(BUNDLED_PROJECT), prefix)


def read_files(root: Path) -> Files:
    """Tests and analyses are left out: they change no table, and would slow every parse."""
    files = {name: (root / name).read_bytes() for name in _TOP_FILES if (root / name).is_file()}
    for top in _FOLDERS:
        for folder, _, names in os.walk(root / top, followlinks=True):
            prefix = os.path.relpath(folder, root)
            for name in names:
                if name.endswith(_SUFFIXES) and not name.endswith("_unit_tests.yml") and not name.startswith("."):
                    files[f"{prefix}/{name}"] = _read(f"{folder}/{name}")
    for package in root.glob("dbt_packages/*"):
        files |= {f"dbt_packages/{package.name}/{name}": content for name, content in read_files(package).items()}
    return files


def _read(path: str) -> bytes:
    """Every command reads hundreds of files, and a Path and a buffer for each would double the time."""
    with FileIO(path) as file:
        return file.readall()
