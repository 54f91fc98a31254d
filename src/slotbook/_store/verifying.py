"""Reads the whole archive and compares it with its receipts. It changes nothing."""

from collections.abc import Callable
from typing import NamedTuple

from slotbook._errors import DamagedError
from slotbook._store.archive import Archive
from slotbook._store.damage import inspect
from slotbook._store.receipts import read_receipt


class VerifiedBatch(NamedTuple):
    batch: int
    record_count: int
    byte_count: int
    unchecked_before: str | None  # the day before which it had no checksums


def verify(archive: Archive, show_step: Callable[[str], None], *, expects_receipts: bool) -> list[VerifiedBatch]:
    verified, findings = [], []
    for batch in archive.batches():
        show_step(f"Checking batch {batch}")
        inspection = inspect(archive, batch, reads_content=True)
        receipt = inspection.receipt
        if receipt is None or inspection.is_damaged:
            findings.append(str(inspection))
        elif expects_receipts and any(read_receipt(path) != receipt for path in archive.receipt_paths(batch)):
            findings.append(
                f"Batch {batch} has its records, but a copy of its receipt is missing or damaged. "
                "`slotbook rebuild` or the next load writes it again."
            )
        else:
            record_count = sum(row["record_count"] for row in receipt.manifest)
            byte_count = sum(part.size for part in receipt.parts.values())
            verified.append(VerifiedBatch(batch, record_count, byte_count, receipt.added_on))
    if findings:
        raise DamagedError("\n".join(findings))
    return verified
