"""Carries an analyst's changes from an earlier release's dbt project over to this one's, whose marts Python reads.

`releases/` has a digest of each file of each release. A file that still matches was never changed by the analyst.
"""

import hashlib
import json
import re
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from slotbook._errors import SlotbookError

Files = dict[str, bytes]

RELEASES = Path(__file__).with_name("releases")
_SETTINGS = "dbt_project.yml"
_CARRIED_MACROS = "macros/carried_over.sql"
_MACRO = re.compile(rb"\{%[-+]?\s*macro\s+(\w+).*?endmacro\s*[-+]?%\}", re.S)


class Upgrade(NamedTuple):
    files: Files
    edited: list[str]  # the release's files that the analyst changed


def digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]


def upgrade(project: Files, today: Files, prefix: str) -> Upgrade | None:
    """None if the project has no file of an earlier release. `prefix` is where it keeps slotbook's files."""
    copy = {name.removeprefix(prefix): content for name, content in project.items() if name.startswith(prefix)}
    release = _release_of(copy, today)
    if release is None:
        return None
    own = {name: content for name, content in copy.items() if release.get(name) != digest(content)}
    deleted = release.keys() - copy.keys()
    files = {name: content for name, content in today.items() if name not in deleted} | own
    if _SETTINGS in own:
        files[_SETTINGS] = _merged_settings(today[_SETTINGS], own[_SETTINGS])
    around = {name: content for name, content in project.items() if not name.startswith(prefix)}
    files |= _retired_models_in_use(copy, files, [*own.values(), *around.values()])
    files |= _with_each_macro_once(files, own, spare=[today, copy])
    edited = sorted(name for name in own if name in release and own[name] != today.get(name))
    return Upgrade(around | {prefix + name: content for name, content in files.items()}, edited)


def _release_of(copy: Files, today: Files) -> dict[str, str] | None:
    """The release that explains most of how the copy differs from today. None if it has every newer file."""
    differing = {(name, digest(content)) for name, content in copy.items()}
    differing -= {(name, digest(content)) for name, content in today.items()}
    releases: list[dict[str, str]] = [json.loads(path.read_bytes()) for path in sorted(RELEASES.glob("*.json"))]
    best = max(releases, key=lambda release: len(differing & release.items()))
    return best if differing & best.items() and not today.keys() - best.keys() <= copy.keys() else None


def _merged_settings(today: bytes, own: bytes) -> bytes:
    import yaml

    def merged(ours: Any, theirs: Any, key: str = "") -> Any:
        if isinstance(ours, dict) and isinstance(theirs, dict):
            return ours | {name: merged(ours.get(name), value, name) for name, value in theirs.items()}
        if key in ("on-run-start", "on-run-end"):
            hooks = [theirs] if isinstance(theirs, str) else theirs or []
            return ours + [hook for hook in hooks if hook not in ours]
        return theirs

    try:
        return yaml.safe_dump(merged(yaml.safe_load(today), yaml.safe_load(own)), sort_keys=False).encode()
    except yaml.YAMLError as error:
        raise SlotbookError(f"Your {_SETTINGS} is not valid YAML: {error}") from None


def _retired_models_in_use(copy: Files, files: Files, readers: list[bytes]) -> Files:
    """The models that this release no longer has, but that the analyst's files still name, with their own inputs."""
    present = {PurePosixPath(name).name for name in files}
    retired = {
        name: content
        for name, content in copy.items()
        if name.startswith("models/") and name.endswith(".sql") and PurePosixPath(name).name not in present
    }
    kept: Files = {}
    while readers:
        words = set(re.findall(rb"\w+", readers.pop()))
        for name in [name for name in retired if PurePosixPath(name).stem.encode() in words]:
            kept[name] = retired.pop(name)
            readers.append(kept[name])
    return kept


def _with_each_macro_once(files: Files, own: Files, spare: list[Files]) -> Files:
    """Macros move between files, and some retire. The analyst's win, and any that a file may still call is there."""
    theirs = _macros(own).keys()
    macro_files = {
        name: content if name in own else _MACRO.sub(lambda found: b"" if found[1] in theirs else found[0], content)
        for name, content in files.items()
        if _holds_macros(name)
    }
    defined = _macros(macro_files)
    missing = {name: text for each in reversed(spare) for name, text in _macros(each).items() if name not in defined}
    return macro_files | {_CARRIED_MACROS: b"\n\n".join([own.get(_CARRIED_MACROS, b""), *missing.values()])}


def _macros(files: Files) -> dict[bytes, bytes]:
    texts = [content for name, content in sorted(files.items()) if _holds_macros(name)]
    return {found[1]: found[0] for text in texts for found in _MACRO.finditer(text)}


def _holds_macros(name: str) -> bool:
    return name.startswith("macros/") and name.endswith(".sql")
