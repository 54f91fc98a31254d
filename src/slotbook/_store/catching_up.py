"""Decides which batches the warehouse can hold, so that one that is damaged or cannot be built hides no other."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from slotbook._store.archive import Archive
from slotbook._store.building import Builder
from slotbook._store.damage import Inspection, find_damage
from slotbook._store.dbt_process import BuildError
from slotbook._store.warehouse import Contents, Failure, discard_warehouse, read_record, write_record

# Each costs a few runs of dbt to find, and past this many the models are more likely at fault than the batches.
_MOST_FAILURES_SOUGHT = 3


def catch_up(
    store: Path, archive: Archive, builder: Builder, wanted: Contents, retried: Collection[int] = ()
) -> list[Inspection]:
    """Builds all that can be built without losing a batch that the warehouse holds. Returns the damaged batches."""
    record = read_record(store)
    held = [batch for batch in wanted.batches if record and batch in record.contents.batches]
    failures = record.lasting_failures(wanted) if record else {}
    failures = {batch: failure for batch, failure in failures.items() if batch not in retried}
    target = wanted.without(set(failures))
    is_growing = record is not None and record.can_grow_into(target)
    damaged = find_damage(archive, read_whole=set(target.batches) - set(held if is_growing else ()))
    target = target.without({inspection.batch for inspection in damaged})
    if not set(held) <= set(target.batches):
        return damaged
    if not target.batches:
        discard_warehouse(store)
        return damaged

    arrived = [batch for batch in target.batches if batch not in held]
    try:
        builder.reach(target, may_fail=bool(record and record.failures.keys() & arrived))
    except BuildError as error:
        if not arrived:
            raise
        if held:
            # A failure in place leaves half a load in the tables, and only a rebuild takes that out again.
            builder.reach(target._replace(batches=held))
        failures |= _Search(builder, target._replace(batches=held)).failures_among(arrived, error)
        if not held and failures.keys() >= set(arrived):
            raise
    if (built := read_record(store)) and built.failures != failures:
        write_record(store, replace(built, failures=failures))
    return damaged


class _Search:
    """Halves a failed set of batches, and adds to the warehouse each half that builds."""

    def __init__(self, builder: Builder, built: Contents) -> None:
        self._builder = builder
        self._built = built
        self._found = 0

    def failures_among(self, batches: list[int], error: BuildError) -> dict[int, Failure]:
        if len(batches) == 1 or error.is_passing or self._found >= _MOST_FAILURES_SOUGHT:
            self._found += 1
            return dict.fromkeys(batches, Failure(str(error), None if error.is_passing else self._built.conditions))
        failures: dict[int, Failure] = {}
        for half in (batches[: len(batches) // 2], batches[len(batches) // 2 :]):
            grown = self._built._replace(batches=sorted([*self._built.batches, *half]))
            try:
                self._builder.reach(grown, may_fail=True)
                self._built = grown
            except BuildError as half_error:
                failures |= self.failures_among(half, half_error)
        return failures
