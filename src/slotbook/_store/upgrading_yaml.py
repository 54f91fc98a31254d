"""Fits an analyst's YAML from an earlier release in with this release's."""

from collections.abc import Collection
from typing import Any

import yaml

_SECTIONS = ("models", "seeds", "macros", "sources")


def merged_settings(today: bytes, own: bytes) -> bytes:
    """dbt_project.yml with the analyst's values, and the hooks of both."""

    def merged(ours: Any, theirs: Any, key: str = "") -> Any:
        if isinstance(ours, dict) and isinstance(theirs, dict):
            return ours | {name: merged(ours.get(name), value, name) for name, value in theirs.items()}
        if key in ("on-run-start", "on-run-end"):
            hooks = [theirs] if isinstance(theirs, str) else theirs or []
            return ours + [hook for hook in hooks if hook not in ours]
        return theirs

    settings = _read(own)
    return _written(merged(_read(today), settings)) if settings else own


def without_repeats(files: dict[str, bytes], own: Collection[str]) -> dict[str, bytes]:
    """The files of ours that describe something which the analyst's describe too, less that. dbt refuses repeats."""
    properties = [name for name in files if "/" in name and name.endswith((".yml", ".yaml"))]
    described = {entry for name in properties if name in own for entry in _entries(_read(files[name]))}
    changed = {}
    for name in properties:
        if name not in own and any(entry.encode() in files[name] for _, entry in described):
            content = _read(files[name])
            if described & _entries(content):
                for section in content.keys() & _SECTIONS:
                    content[section] = [each for each in content[section] if (section, each["name"]) not in described]
                changed[name] = _written(content)
    return changed


def _entries(content: dict[str, Any]) -> set[tuple[str, str]]:
    listed = [(section, content[section]) for section in _SECTIONS if isinstance(content.get(section), list)]
    return {
        (section, str(each.get("name"))) for section, entries in listed for each in entries if isinstance(each, dict)
    }


def _read(text: bytes) -> dict[str, Any]:
    """Empty if the file is malformed. It then goes to dbt as it is, and dbt says where the fault is."""
    try:
        content = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError:
        return {}
    return content if isinstance(content, dict) else {}


def _written(content: dict[str, Any]) -> bytes:
    return yaml.safe_dump(content, sort_keys=False).encode()
