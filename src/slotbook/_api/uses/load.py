"""`Store.load`."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from slotbook import _landing
from slotbook._arguments import Instant, PathLike, parse_instant, parse_region
from slotbook._controls import printable, printable_lines
from slotbook._errors import BadArgumentError, SetAsideError
from slotbook._load_result import LoadResult
from slotbook._store import StoreOnDisk


def load(
    path: Path,
    paths: PathLike | Iterable[PathLike],
    region: str | None,
    project: str | None,
    valid_from: Instant | None,
    verbose: bool,
) -> LoadResult:
    files = [Path(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if not files:
        raise BadArgumentError("Name at least one file or folder.", "paths")
    region, moment = parse_region(region) if region else None, parse_instant(valid_from, "valid_from")
    store = StoreOnDisk(path)
    result = with_all_warnings(_landing.load(store, files, region, project, moment, verbose=verbose), store)
    check_nothing_is_set_aside(result)
    return result


def with_all_warnings(result: LoadResult, store: StoreOnDisk, about_the_pull: Sequence[str] = ()) -> LoadResult:
    lines = [
        *store.warning_lines,
        *(f"Warning: {warning}" for warning in about_the_pull),
        *(["Your records have replaced the demo data."] if result.replaced_demo else []),
        *(f"Warning: {printable(warning)}" for warning in result.warnings),
    ]
    return replace(result, warnings=list(map(printable_lines, lines)))


def check_nothing_is_set_aside(result: LoadResult) -> None:
    if result.has_set_aside:
        reasons = "\n  ".join(map(str, result.set_aside_examples))
        raise SetAsideError(f"Some input was set aside, and the rest is loaded.\n  {reasons}", result=result)
