"""Sorts the records of a group of files into the batch's folders, one for each kind."""

import codecs
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import duckdb

from slotbook._landing import limits, spreadsheets
from slotbook._landing.columns import check_names, column_name, missing_words, nests, record_sql, top_level
from slotbook._landing.defaults import export_refusal, record_refusal_sql
from slotbook._landing.inputs import InputFile, Refusal
from slotbook._landing.manifest import Flags
from slotbook._landing.opening import OpenFile
from slotbook._landing.recognition import EXPORTS, Shape
from slotbook._landing.statements import NOT_UTF_8, file_list, is_one_of, json_pointers, parquet_table, write_parquet
from slotbook._store.database import literal

# In a sink's rows the payload is JSON text inside JSON, so its quotes may be escaped.
_IS_JOB_ENTRY = r"""regexp_matches(record, 'job(Insertion|Change)\\*"\s*:\s*\{')"""
_IS_LEGACY_JOB_ENTRY = r"""regexp_matches(record, 'jobCompletedEvent\\*"\s*:\s*\{')"""
_IS_SPLIT = r"""regexp_matches(record, '(?i)"split"\s*:\s*"?\{[^{}]*"uid\\?"\s*:\s*\\?"')"""

Census = dict[int, Counter[Shape]]


class Sorter:
    """`table` holds the group's records with their shapes, and `census` counts those shapes by file."""

    def __init__(
        self, db: duckdb.DuckDBPyConnection, group: list[OpenFile], table: Path, census: Census, flags: Flags
    ) -> None:
        self._db = db
        self._group = group
        self._files = {opened.file.number: opened.file for opened in group}
        self._table = table
        self._census = census
        self._flags = flags
        self._renamed_count = 0
        self._shapes = {shape for shapes in census.values() for shape in shapes}

    def sort_into(self, folder: Path) -> None:
        for number, shapes in self._census.items():
            try:
                self._describe(self._files[number], shapes)
            except Refusal as refusal:
                self._files[number].refuse(refusal)
        kinds = sorted({kind for file in self._files.values() for kind in file.kinds})
        selections = {name: selection for kind in kinds for name, selection in self._selections(kind).items()}
        # Every refusal is known by now, so nothing of a refused file is written.
        name = f"{min(self._files):06}.parquet"
        kept = is_one_of("file", (number for number, file in self._files.items() if not file.refusal))
        for kind, rows in selections.items():
            if not any(kind in file.kinds for file in self._files.values()):
                continue
            if len(selections) == 1 and rows == self._all_rows() and not self._has_anything_to_leave_out():
                (folder / kind).mkdir(exist_ok=True)
                self._table.rename(folder / kind / name)
                return
            write_parquet(self._db, f"from ({rows}) where {kept}", folder / kind / name)
        if any(
            shape.problem for file, shapes in self._census.items() if not self._files[file].refusal for shape in shapes
        ):
            write_parquet(self._db, f"from ({self._set_aside()}) where {kept}", folder / "set_aside" / name)

    def _describe(self, file: InputFile, shapes: Counter[Shape]) -> None:
        if any(shape.text.startswith("header:") for shape in shapes):
            raise Refusal("has a second header with other columns. Load the files that it was joined from")
        usable = [shape for shape in shapes if shape.kinds]
        if not usable:
            [(commonest, _)] = shapes.most_common(1)
            if any(line["reason"] == f"it {NOT_UTF_8}" for line in self._unreadable_lines(only=file.number)):
                raise Refusal(NOT_UTF_8)
            raise Refusal(commonest.problem)
        names = list(dict.fromkeys(column_name(key) for shape in usable for key in shape.keys))
        check_names(names)
        file.columns = top_level([*(file.bill.columns if file.bill else ()), *names])
        file.kinds = {kind for shape in usable for kind in shape.kinds}
        file.record_count = sum(shapes[shape] for shape in usable)
        file.leaves_nulls_out = file.format == "json_lines" or len({frozenset(shape.keys) for shape in usable}) > 1
        for kind in file.kinds.intersection(EXPORTS):
            columns = {column_name(key) for shape in usable if kind in shape.kinds for key in shape.keys}
            if refusal := export_refusal(kind, columns, self._flags):
                raise Refusal(refusal)

    def _selections(self, kind: str) -> dict[str, str]:
        """The SQL for the rows of one kind, by the folder that they go to."""
        shapes = [shape for shape in self._shapes if kind in shape.kinds]
        rows = self._all_rows()
        if len(shapes) < len(self._shapes):
            rows += f" where {is_one_of('shape', (shape.text for shape in shapes))}"
        if kind in EXPORTS:
            return {kind: self._tidied(rows, {key for shape in shapes for key in shape.keys})}
        selections = self._sift_log_entries(rows) if kind == "audit_entries" else {kind: rows}
        if reason := record_refusal_sql(kind, self._flags):
            query = f"select file, min({reason}) as reason from ({selections[kind]}) group by file having reason != ''"
            for number, refusal in self._db.execute(query).fetchall():
                self._files[number].refuse(refusal)
        return selections

    def _tidied(self, rows: str, keys: set[str]) -> str:
        """Gives a view's rows standard names, nulls and spellings. Rows that have them are not rewritten."""
        names = {key: column_name(key) for key in sorted(keys)}
        if any(key != name or nests(name) for key, name in names.items()) or self._has_empty_text(rows):
            paths = json_pointers(names)
            cells = [(name, _unless_missing(f"cells[{index}]", name)) for index, name in enumerate(names.values(), 1)]
            rows = f"""
                select * exclude (cells) replace ({record_sql(cells)} as record)
                from (select *, json_extract(record, {paths}) as cells from ({rows}))
            """
            # A step of its own, as each JSON function in a statement holds its own copies of the rows.
            self._renamed_count += 1
            renamed = self._table.with_suffix(f".renamed-{self._renamed_count}")
            write_parquet(self._db, rows, renamed)
            rows = f"from {parquet_table(renamed)}"
        standard = spreadsheets.settle(self._db, rows, self._files, top_level(map(column_name, keys)))
        return f"select * replace ({standard} as record) from ({rows})" if standard else rows

    def _has_empty_text(self, rows: str) -> bool:
        query = rf"""select 1 from ({rows}) where regexp_matches(record, ':\s*""') limit 1"""
        return bool(self._db.execute(query).fetchall())

    def _sift_log_entries(self, rows: str) -> dict[str, str]:
        """Only a whole entry tells whether it is about a job, so every piece of a split one is kept."""
        # The legacy payload is never divided: each piece repeats it.
        kind = f"""
            case
                when {_IS_SPLIT} and not {_IS_LEGACY_JOB_ENTRY} then 'audit_splits'
                when {_IS_JOB_ENTRY} or {_IS_LEGACY_JOB_ENTRY} then 'audit_entries'
            end
        """
        for file in self._files.values():
            file.kinds.discard("audit_entries")
        for number, found, count in self._db.execute(
            f"select file, {kind}, count(*) from ({rows}) group by all"
        ).fetchall():
            file = self._files[number]
            if file.refusal:
                continue
            if found:
                file.kinds.add(found)
            else:
                file.record_count -= count
                file.skipped_count += count
        return {name: f"from ({rows}) where {kind} = '{name}'" for name in ("audit_entries", "audit_splits")}

    def _set_aside(self) -> str:
        problems = {shape.text: shape.problem for shape in self._shapes if shape.problem}
        reasons = ", ".join(f"({literal(text)}, {literal(f'it {problem}')})" for text, problem in problems.items())
        unreadable = self._table.with_suffix(".unreadable")
        with unreadable.open("w") as lines:
            lines.writelines(json.dumps(line) + "\n" for line in self._unreadable_lines())
        return f"""
            select batch, file, position, coalesce(text, record) as record,
                concat(coalesce(lines.reason, problems.reason), detail) as reason
            from {parquet_table(self._table)}
            join (values {reasons}) as problems (shape, reason) using (shape)
            left join read_json(
                {file_list([unreadable])}, format = 'newline_delimited', hive_partitioning = false,
                columns = {{file: 'bigint', line: 'bigint', text: 'varchar', reason: 'varchar', detail: 'varchar'}}
            ) as lines using (file, line)
        """

    def _unreadable_lines(self, only: int | None = None) -> Iterable[dict[str, object]]:
        """DuckDB tells which lines it could not parse, counting those that are not blank, but drops their text."""
        for opened in self._group:
            number = opened.file.number
            if opened.file.refusal or only not in (None, number):
                continue
            if not any(shape.text == "unreadable:[]" for shape in self._census.get(number, ())):
                continue
            query = f"select line from {parquet_table(self._table)} where file = {number} and record is null"
            wanted = {line for (line,) in self._db.execute(query).fetchall()}
            with opened.paths[0].open("rb") as content:
                for line, raw in enumerate(filter(bytes.strip, content), 1):
                    if line in wanted:
                        text = raw[: limits.MIB].decode(errors="backslashreplace").strip()
                        reason = None if _is_utf_8(raw) else f"it {NOT_UTF_8}"
                        yield {
                            "file": number,
                            "line": line,
                            "text": text,
                            "reason": reason,
                            "detail": f": {text[:60]!a}",
                        }

    def _all_rows(self) -> str:
        return f"from {parquet_table(self._table)}"

    def _has_anything_to_leave_out(self) -> bool:
        return any(file.refusal for file in self._files.values())


def _is_utf_8(line: bytes) -> bool:
    """A character cut off at the end is the fault of the cut. UTF-16 shows as NULs."""
    try:
        return "\0" not in codecs.getincrementaldecoder("utf-8")().decode(line.rstrip())
    except UnicodeDecodeError:
        return False


def _unless_missing(cell: str, name: str) -> str:
    words = ["null", *map(json.dumps, missing_words(name) if nests(name) else [""])]
    return f"case when not ({is_one_of(f'cast({cell} as varchar)', words)}) then {cell} end"
