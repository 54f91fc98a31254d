"""Carries an analyst's changes from an earlier release's dbt project over to this one's, whose marts Python reads.

`releases/` has a digest of each file and macro of each release. What still matches was never changed by the analyst.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

Files = dict[str, bytes]

RELEASES = Path(__file__).with_name("releases")
_SETTINGS = "dbt_project.yml"
_CARRIED_MACROS = "macros/carried_over.sql"
_BLOCK = re.compile(rb"\{%[-+]?\s*(macro|test|materialization)\s+(\w+).*?\{%[-+]?\s*end\1\s*[-+]?%\}", re.S)


class Upgrade(NamedTuple):
    files: Files
    kept: list[str]  # the release's files and macros that stay: the analyst changed them, or something that they use
    unused: list[str]  # what the analyst changed, and this release has no use for


def digests(files: Files) -> dict[str, str]:
    """Of each file by its path, and of each macro by its name."""
    parts = files | _macros(files)
    return {name: hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest()[:12] for name, text in sorted(parts.items())}


def upgrade(project: Files, today: Files, prefix: str) -> Upgrade | None:
    """None if the project is not from an earlier release. `prefix` is where it keeps slotbook's files."""
    copy = {name.removeprefix(prefix): text for name, text in project.items() if name.startswith(prefix)}
    around = {name: text for name, text in project.items() if not name.startswith(prefix)}
    found = digests(copy)
    release = _release_of(found, today)
    if release is None:
        return None
    from slotbook._store.upgrading_yaml import merged_settings, without_repeats  # most commands never need YAML

    old, new = _parts(copy), _parts(today)
    stems = set(map(_stem, new))
    retired = {name for name in old if name in release and _stem(name) not in stems}
    changed = {name for name in old if found[name] != release.get(name) and old[name] != new.get(name)}
    own = _with_inputs(_with_users(changed, old, retired), old, retired, list(around.values()))
    deleted = {name for name in release if "/" in name and name not in copy}
    parts = {name: text for name, text in new.items() if name not in deleted} | {name: old[name] for name in own}

    files = _as_files(parts, today, own)
    files |= without_repeats(files, own)
    if _SETTINGS in own:
        files[_SETTINGS] = merged_settings(today[_SETTINGS], copy[_SETTINGS])
    named = _words([*around.values(), *(text for name, text in parts.items() if _is_sql(name))])
    unused = {name for name in changed & retired if name.endswith(".sql") and _stem(name) not in named}
    kept = ((own - retired) | changed) & release.keys()
    return Upgrade(
        around | {prefix + name: text for name, text in files.items()}, sorted(kept - unused), sorted(unused)
    )


def _release_of(found: dict[str, str], today: Files) -> dict[str, str] | None:
    """The release that explains most of how a copy differs from today. None if the copy has every newer file."""
    differing = found.items() - digests(today).items()
    releases: list[dict[str, str]] = [json.loads(path.read_bytes()) for path in sorted(RELEASES.glob("*.json"))]
    best = max(releases, key=lambda release: len(differing & release.items()))
    return best if differing & best.items() and not today.keys() - best.keys() <= found.keys() else None


def _with_users(own: set[str], old: Files, retired: set[str]) -> set[str]:
    """A change to a retired model or macro has its effect only through the release's SQL that names it."""
    while True:
        calls = list(map(_call_of, own & retired))
        users = {name for name, text in old.items() if _is_sql(name) and any(call in text for call in calls)}
        if users <= own:
            return own
        own = own | users


def _call_of(name: str) -> bytes:
    """How a release's SQL names a model, a macro, or one engine's version of a macro."""
    if "/" in name:
        return f"ref('{_stem(name)}')".encode()
    return (f"dispatch('{name.partition('__')[2]}'" if "__" in name else f"slotbook.{name}(").encode()


def _with_inputs(own: set[str], old: Files, retired: set[str], others: list[bytes]) -> set[str]:
    """Adds the retired models and macros that the analyst's SQL needs, with each engine's version of a macro."""
    while True:
        words = _words([*others, *(old[name] for name in own if _is_sql(name) or name == _SETTINGS)])
        words |= {f"{engine}__{word}" for word in words for engine in ("default", "spark")}
        inputs = {name for name in retired if _is_sql(name) and _stem(name) in words}
        if inputs <= own:
            return own
        own = own | inputs


def _parts(files: Files) -> Files:
    """Each macro stands alone, as macros move between files and an analyst changes one of many."""
    return {name: text for name, text in files.items() if not _holds_macros(name)} | _macros(files)


def _as_files(parts: Files, today: Files, own: set[str]) -> Files:
    files = {name: text for name, text in parts.items() if "." in name}
    for name, text in today.items():
        if _holds_macros(name):
            files[name] = _BLOCK.sub(lambda block: b"" if block[2].decode() in own else block[0], text)
    carried = [parts[name] for name in sorted(own) if "." not in name]
    return files | ({_CARRIED_MACROS: b"\n\n".join(carried)} if carried else {})


def _macros(files: Files) -> Files:
    texts = [text for name, text in sorted(files.items()) if _holds_macros(name)]
    return {block[2].decode(): block[0] for text in texts for block in _BLOCK.finditer(text)}


def _words(texts: Iterable[bytes]) -> set[str]:
    return {word.decode() for text in texts for word in re.findall(rb"\w+", text)}


def _stem(name: str) -> str:
    return PurePosixPath(name).stem if _is_sql(name) else name


def _is_sql(name: str) -> bool:
    return name.endswith(".sql") or "." not in name


def _holds_macros(name: str) -> bool:
    return name.startswith("macros/") and name.endswith(".sql")
