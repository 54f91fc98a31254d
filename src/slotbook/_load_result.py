"""What a load or a pull did."""

from dataclasses import dataclass, field
from typing import NamedTuple


class SetAside(NamedTuple):
    """A record that was not loaded, or a whole file if `position` is None."""

    path: str
    position: int | None
    reason: str

    def __str__(self) -> str:
        return f"{self.path}{'' if self.position is None else f', record {self.position}'}: {self.reason}"


@dataclass(kw_only=True)
class LoadResult:
    """What `Store.load` or `Store.pull` did.

    Attributes:
        batch: The new batch's number, or None if there was nothing new.
        file_count: The files that records were read from.
        record_count: The records read, those set aside included.
        skipped_count: Log records that are not about a job, and rows of a bill that are not BigQuery's.
        skipped_bill_row_count: How many of those are rows of a bill.
        repeated_file_count: Files that were already loaded.
        earlier_batches: The batches that hold those files.
        refused_file_count: Files set aside whole.
        set_aside_record_count: Single records set aside.
        set_aside_examples: Some of either. The table `slotbook.set_aside` has them all.
        replaced_demo: Whether these records took the place of the demo's.
        mended_batches: Damaged batches that these files made whole.
        warnings: What the command line would print on standard error.
    """

    batch: int | None = None
    file_count: int = 0
    record_count: int = 0
    skipped_count: int = 0
    repeated_file_count: int = 0
    earlier_batches: set[int] = field(default_factory=set)
    refused_file_count: int = 0
    set_aside_record_count: int = 0
    set_aside_examples: list[SetAside] = field(default_factory=list)
    replaced_demo: bool = False
    mended_batches: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped_bill_row_count: int = 0

    @property
    def has_set_aside(self) -> bool:
        return bool(self.refused_file_count or self.set_aside_record_count)
