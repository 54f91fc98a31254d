"""`Store.unload`, `Store.rebuild` and `Store.verify`."""

from pathlib import Path

from slotbook._api.results import RebuildResult, UnloadResult, VerifyResult
from slotbook._arguments import PathLike, parse_count
from slotbook._errors import BadArgumentError, DamagedError, NotFoundError
from slotbook._store import StoreOnDisk
from slotbook._wording import listed


def unload(path: Path, batch: int, purge: bool, verbose: bool) -> UnloadResult:
    batch = parse_count(batch, "batch", least=1)
    store = StoreOnDisk(path)
    with store.writing(verbose=verbose) as writer:
        damaged = writer.unload(batch, purge=purge)
        shortfalls = store.shortfalls(damaged)
    if damaged:
        raise DamagedError("\n".join(shortfalls), result=UnloadResult(batch=batch, is_erased=purge, warnings=[]))
    store.warn(shortfalls)
    return UnloadResult(batch=batch, is_erased=purge, warnings=store.warning_lines)


def rebuild(path: Path, project_dir: PathLike | None, no_project_dir: bool, verbose: bool) -> RebuildResult:
    folder = None if project_dir is None else Path(project_dir).resolve()
    if folder and no_project_dir:
        raise BadArgumentError("Give --project-dir or --no-project-dir, not both.")
    if folder and not (folder / "dbt_project.yml").is_file():
        raise NotFoundError(f"{folder} is not a dbt project: it has no dbt_project.yml.")
    store = StoreOnDisk(path)
    with store.writing(verbose=verbose) as writer:
        if folder or no_project_dir:
            writer.rebuild_with(folder)
        else:
            writer.rebuild()
        models = store.project().path if store.project_dir() else None
        return RebuildResult(batch_count=len(store.archive.batches()), project_dir=models)


def verify(path: Path) -> VerifyResult:
    batches = StoreOnDisk(path).verify()
    warnings = []
    if old := [each for each in batches if each.unchecked_before]:
        warnings.append(
            f"{'Batch' if len(old) == 1 else 'Batches'} {listed([str(each.batch) for each in old])} had no checksums "
            f"before {max(each.unchecked_before or '' for each in old)}. Every record can be read and the counts are "
            "right, but a value that changed before then would not show."
        )
    return VerifyResult(
        batch_count=len(batches),
        record_count=sum(each.record_count for each in batches),
        byte_count=sum(each.byte_count for each in batches),
        warnings=warnings,
    )
