"""Spares the dbt worker the work that every process would repeat."""

import hashlib
import json
import marshal
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from dbt import compilation
from dbt.version import __version__ as dbt_version
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.events.event_manager import EventManager

_DIGEST_BYTES = 32
_OPENING_WITH = re.compile(r"(?:\s|--[^\n]*\n)*+with\s++(?!recursive\b|/\*|--)", re.IGNORECASE)
_inject_by_parsing = compilation.inject_ctes_into_sql


class Memory:
    """The results of pure steps, by their whole input, in a file that opens with its own digest."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / f"steps-{sys.implementation.cache_tag}-{dbt_version}-{jinja2.__version__}"
        self._results = self._read()
        self._saved_count = len(self._results)

    def recall(self, inputs: tuple[str, ...], work: Callable[[], Any]) -> Any:
        key = hashlib.sha256(repr(inputs).encode()).digest()
        if key not in self._results:
            self._results[key] = work()
        return self._results[key]

    def save(self) -> None:
        if len(self._results) > self._saved_count:
            content = marshal.dumps(self._read() | self._results)
            draft = self._file.with_name(f"{os.getpid()}.steps")
            with suppress(OSError):  # the cache is only ever a shortcut
                draft.write_bytes(hashlib.sha256(content).digest() + content)
                draft.replace(self._file)
            self._saved_count = len(self._results)

    def _read(self) -> dict[bytes, Any]:
        with suppress(OSError):
            saved = self._file.read_bytes()
            if hashlib.sha256(saved[_DIGEST_BYTES:]).digest() == saved[:_DIGEST_BYTES]:
                return dict(marshal.loads(saved[_DIGEST_BYTES:]))
        return {}


def inject_ctes(sql: str, ctes: list[Any]) -> str:
    """dbt parses a model's whole SQL only to find its opening `with`."""
    if not ctes or not (opening := _OPENING_WITH.match(sql)):
        return _inject_by_parsing(sql, ctes)
    return f"{opening[0]}{', '.join(cte.sql for cte in ctes)}, {sql[opening.end() :]}"


def take_shortcuts(memory: Memory) -> None:
    """Patches this process's dbt, whose minor version is pinned. What it builds stays the same."""
    make_schema, fire = vars(dbtClassMixin)["json_schema"].__func__, EventManager.fire_event

    def compile_template(jinja: jinja2.Environment, source: str) -> Any:
        inputs = (type(jinja).__name__, jinja.undefined.__name__, source)  # dbt's environments differ in no more
        return memory.recall(inputs, lambda: jinja2.Environment.compile(jinja, source))

    def json_schema(of_class: type) -> Any:
        name = (of_class.__module__, of_class.__qualname__)
        return json.loads(memory.recall(name, lambda: json.dumps(make_schema(of_class))))

    def fire_event(manager: EventManager, e: Any, level: Any = None, *more: Any, **options: Any) -> None:
        """No log here keeps debug events, but the progress line follows NodeStart."""
        if (level or e.level_tag()) != "debug" or type(e).__name__ == "NodeStart":
            fire(manager, e, level, *more, **options)

    for owner, name, shortcut in (
        (compilation, "inject_ctes_into_sql", inject_ctes),
        (MacroFuzzEnvironment, "compile", compile_template),
        (dbtClassMixin, "json_schema", classmethod(cache(json_schema))),  # type: ignore[arg-type]
        (EventManager, "fire_event", fire_event),
    ):
        setattr(owner, name, shortcut)
