"""Writes one batch in scratch space, ready for the archive."""

from collections import Counter
from pathlib import Path

import duckdb

from slotbook._landing import limits
from slotbook._landing.columns import column_name
from slotbook._landing.defaults import export_refusal
from slotbook._landing.inputs import InputFile, Refusal
from slotbook._landing.joining import flattened_files, joined_rows
from slotbook._landing.manifest import Flags
from slotbook._landing.opening import OpenFile, open_file
from slotbook._landing.parquet import has_job_types, land_typed
from slotbook._landing.readers import JSON_ARRAY, JSON_LINES, JsonReader, ParquetReader, Reader
from slotbook._landing.recognition import EXPORTS, export_kind, recognise, with_shapes
from slotbook._landing.sifting import bill_shapes, sifted_rows
from slotbook._landing.sorting import Census, Sorter
from slotbook._landing.statements import file_list, is_one_of, parquet_table, refusing_bad_input, write_parquet
from slotbook._landing.text import rewrite
from slotbook._landing.unwrapping import in_small_pages, unwrapped

# Small files are read together, as a statement costs more than a shard's rows. Numbering their rows holds the group
# in memory, which is why it is bounded.
_GROUP_FILES = 500
_CONTAINER_LEVELS = 4
_LARGE_FILE_BYTES = 64 * limits.MIB
_BQ_QUERY_DEFAULT_ROWS = 100


class BatchWriter:
    def __init__(self, db: duckdb.DuckDBPyConnection, number: int, flags: Flags, scratch: Path) -> None:
        self.folder = scratch / "batch"
        self.folder.mkdir()
        db.execute("set preserve_insertion_order = false")  # positions are explicit, and this bounds memory
        db.execute("set disabled_optimizers = 'common_subexpressions'")  # its time grows with the square of the columns
        db.execute("set enable_caching_operators = false")  # they gather small chunks of wide rows into large ones
        [(self._threads,)] = db.execute("select current_setting('threads')").fetchall()
        self._db = db
        self._number = number
        self._flags = flags
        self._scratch = scratch
        self._waiting: dict[tuple[Reader, ...], list[OpenFile]] = {}
        self._waiting_files = self._waiting_bytes = 0

    def add(self, file: InputFile) -> None:
        """Lands the file now or by `flush`, and writes the outcome in it."""
        try:
            opened = open_file(file, self._scratch, self._db)
            if opened is None or self._land_if_typed(opened):
                return
        except Refusal as refusal:
            file.refuse(refusal)
            for leftover in [self._scratch / str(file.number), *self._scratch.glob(f"{file.number}.*")]:
                leftover.unlink(missing_ok=True)
            return
        if self._waiting_files >= _GROUP_FILES or self._waiting_bytes + opened.size > limits.CHUNK_BYTES:
            self.flush()
        self._waiting.setdefault(opened.readers, []).append(opened)
        self._waiting_files += 1
        self._waiting_bytes += opened.size

    def flush(self) -> None:
        for group in self._waiting.values():
            self._land(group)
            for opened in group:
                for path in opened.paths:
                    path.unlink()
                _warn_of_row_cap(opened.file)
        self._waiting = {}
        self._waiting_files = self._waiting_bytes = 0

    def _land_if_typed(self, opened: OpenFile) -> bool:
        reader = opened.readers[0]
        if not isinstance(reader, ParquetReader):
            return False
        opened.file.columns = [column_name(name) for name, _ in reader.columns]
        if export_kind(set(opened.file.columns)) != ("job_exports",) or not has_job_types(reader, self._db):
            return False
        if refusal := export_refusal("job_exports", opened.file.columns, self._flags):
            raise Refusal(refusal)
        land_typed(opened.file, opened.paths[0], opened.row_count, self.folder)
        opened.paths[0].unlink()
        return True

    def _land(self, group: list[OpenFile]) -> None:
        """If a group cannot be read, halving it finds the file to blame."""
        refusals = []
        for reader in group[0].readers if len(group) == 1 else group[0].readers[:1]:
            try:
                with refusing_bad_input(group[0].file.format):
                    self._land_within_memory(group, reader)
                return
            except Refusal as refusal:
                refusals.append(refusal)
                self._discard(group)
        if len(group) == 1:
            group[0].file.refuse(refusals[0])
        else:
            self._land(group[: len(group) // 2])
            self._land(group[len(group) // 2 :])

    def _land_within_memory(self, group: list[OpenFile], reader: Reader) -> None:
        try:
            self._sort(group, reader)
        except duckdb.OutOfMemoryException:
            # The slow way gives the same records at the same positions.
            self._discard(group)
            if isinstance(reader, JsonReader):
                for opened in group:
                    rewrite(opened.paths[0], in_small_pages(opened.paths[0], is_array=reader == JSON_ARRAY))
            self._db.execute("set threads = 1")
            try:
                self._sort(group, reader)
            finally:
                self._db.execute(f"set threads = {self._threads}")

    def _sort(self, group: list[OpenFile], reader: Reader) -> None:
        table, census = self._read(group, reader)
        Sorter(self._db, group, table, census, self._flags).sort_into(self.folder)

    def _discard(self, group: list[OpenFile]) -> None:
        for written in self.folder.glob(f"*/{group[0].file.number:06}.parquet"):
            written.unlink()

    def _read(self, group: list[OpenFile], reader: Reader) -> tuple[Path, Census]:
        """Writes the group's records, out of their containers, to a scratch table."""
        for opened in group:
            opened.file.skipped_count, opened.file.warnings = 0, list(opened.warnings)
            if reader == JSON_LINES and opened.file.format == "json":
                opened.file.format = "json_lines"
        is_alone = len(group) == 1
        file = group[0].file.number if is_alone else "parse_filename(filename, true)"
        # With nothing to sort by, DuckDB numbers rows as they stream, on one thread, and writes them in that order.
        position = "row_number() over ()" if is_alone else "row_number() over (partition by file order by ordinality)"
        rows = f"""
            select *, {position} as position, position as line
            from (
                select cast({self._number} as bigint) as batch, cast({file} as bigint) as file, ordinality, record, flaw
                from ({reader.sql(file_list(path for opened in group for path in opened.paths))})
            )
        """
        if is_alone and reader == JSON_LINES and (unordered := self._read_unordered(group[0], rows)):
            return self._with_bills_sifted(group, *unordered)
        for level in range(_CONTAINER_LEVELS + 1):
            table = self._scratch / f"records-{level}.parquet"
            write_parquet(self._db, with_shapes(rows), table)
            census = self._census(table)
            containers = {shape for shapes in census.values() for shape in shapes if shape.contents}
            if not containers:
                return self._with_rows_joined(*self._with_bills_sifted(group, table, census))
            self._warn_of_unreachable(group, table, [shape.text for shape in containers if "unreachable" in shape.keys])
            rows = f"select *, {position} as position from ({unwrapped(parquet_table(table), containers)})"
        raise Refusal(f"has arrays or pages nested past the limit of {_CONTAINER_LEVELS} levels around its records")

    def _read_unordered(self, opened: OpenFile, rows: str) -> tuple[Path, Census] | None:
        """One thread numbers a large file's rows, and all write them. None if a later step needs them in order."""
        if opened.size < _LARGE_FILE_BYTES or self._db.execute("select current_setting('threads')").fetchall() == [
            (1,)
        ]:
            return None
        first = self._db.execute(f"select shape from ({with_shapes(rows)}) limit 1").fetchall()
        if any(recognise(shape).contents for (shape,) in first):
            return None
        table = self._scratch / "unordered.parquet"
        write_parquet(self._db, f"with numbered as materialized ({rows}) {with_shapes('from numbered')}", table)
        census = self._census(table)
        has_containers = any(shape.contents for shapes in census.values() for shape in shapes)
        return None if has_containers or flattened_files(self._db, table, census) else (table, census)

    def _with_bills_sifted(self, group: list[OpenFile], table: Path, census: Census) -> tuple[Path, Census]:
        if not bill_shapes(census):
            return table, census
        files = {opened.file.number: opened.file for opened in group}
        sifted = self._scratch / "sifted.parquet"
        write_parquet(self._db, with_shapes(sifted_rows(self._db, table, census, files)), sifted)
        return sifted, self._census(sifted)

    def _with_rows_joined(self, table: Path, census: Census) -> tuple[Path, Census]:
        spread = flattened_files(self._db, table, census)
        if not spread:
            return table, census
        joined = self._scratch / "joined.parquet"
        write_parquet(self._db, with_shapes(joined_rows(self._db, table, census, spread)), joined)
        return joined, self._census(joined)

    def _census(self, table: Path) -> Census:
        query = f"select file, shape, count(*) from {parquet_table(table)} group by all limit {limits.KEY_SETS + 1}"
        counts = self._db.execute(query).fetchall()
        if len(counts) > limits.KEY_SETS:
            raise Refusal(f"is past the limit of {limits.KEY_SETS:,} different sets of keys")
        census: Census = {}
        for file, shape, count in sorted(counts):
            census.setdefault(file, Counter())[recognise(shape)] = count
        return census

    def _warn_of_unreachable(self, group: list[OpenFile], table: Path, shapes: list[str]) -> None:
        if not shapes:
            return
        files = {opened.file.number: opened.file for opened in group}
        for number, regions in self._db.execute(f"""
            select file, string_agg(distinct region, ', ' order by region)
            from (
                select file, unnest(record ->> '$.unreachable[*]') as region
                from {parquet_table(table)} where {is_one_of("shape", shapes)}
            )
            group by file
        """).fetchall():
            files[number].warnings.append(f"is an incomplete listing: BigQuery could not reach {regions}")


def _warn_of_row_cap(file: InputFile) -> None:
    row_count = file.record_count + (file.skipped_count if file.bill and not file.bill.is_cost_table else 0)
    if row_count == _BQ_QUERY_DEFAULT_ROWS and file.format in ("csv", "json") and file.kinds <= set(EXPORTS):
        file.warnings.append("has exactly 100 rows, where `bq query` stops unless it is given --max_rows")
