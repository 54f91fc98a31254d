"""`Store.export`."""

from pathlib import Path

from slotbook._api.rows import QueryResult
from slotbook._api.schema import schema_of
from slotbook._diagnostics import progress
from slotbook._export.destination import export_folder
from slotbook._export.exporting import write_export
from slotbook._export.replacing import replacing
from slotbook._query_text.redaction import Redactor
from slotbook._store import StoreOnDisk


def export(path: Path, output: Path, redact: bool) -> QueryResult:
    store = StoreOnDisk(path)
    folder = export_folder(output, store.path)
    with store.reading(lets_writers_in=True) as db, replacing(folder) as draft, progress() as show_step:
        redactor = Redactor(store.redaction_secret()) if redact else None
        files, warnings = write_export(db, draft, redactor, store.warning_lines, show_step)
    rows = [(file.file, file.row_count, file.byte_count) for file in files]
    schema = schema_of({"file": str, "row_count": int, "byte_count": int})
    return QueryResult(schema, rows, store.warning_lines + warnings)
