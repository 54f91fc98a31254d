"""Says how a warehouse's answers differ from what the store should give, and the way out."""

from slotbook._store.damage import Inspection
from slotbook._store.warehouse import Contents, Record
from slotbook._wording import listed


def shortfalls(record: Record, wanted: Contents, damaged: list[Inspection]) -> list[str]:
    lines = []
    by_reason: dict[str, list[int]] = {}
    for batch, failure in sorted(record.failures.items()):
        if batch in wanted.batches:
            by_reason.setdefault(failure.reason, []).append(batch)
    for reason, batches in by_reason.items():
        lines.append(
            f"Answers leave out {_named(batches)}, which could not be built. {reason}\n"
            f"The records are safe in the archive. Once the cause is mended, `slotbook rebuild` adds them. "
            f"`slotbook unload {batches[0]}` withdraws {'them' if len(batches) == 1 else 'the first of these batches'}."
        )
    if damaged:
        built = record.contents
        waiting = sorted(set(wanted.batches) - set(built.batches) - record.failures.keys())
        withdrawn = sorted(set(built.batches) - set(wanted.batches))
        effects = [
            *([f"leave out {_named(waiting)}"] if waiting else []),
            *([f"still include the withdrawn {_named(withdrawn)}"] if withdrawn else []),
            *(["ignore the last change to prices.csv"] if built.prices != wanted.prices else []),
            *(["ignore the last change to owners.csv"] if built.owners != wanted.owners else []),
            *(["come from the models that last built the warehouse"] if built.models != wanted.models else []),
        ]
        lines += map(str, damaged)
        lines += [f"Until the archive is whole, answers {listed(effects)}."] if effects else []
    return lines


def _named(batches: list[int]) -> str:
    return f"{'batch' if len(batches) == 1 else 'batches'} {listed(list(map(str, batches)))}"
