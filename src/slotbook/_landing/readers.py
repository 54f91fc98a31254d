"""DuckDB's readers, one for each form of file.

A reader's SQL gives `filename, ordinality, record, flaw`: a JSON text for each row of the files, in order.
Files with equal readers can be read by one statement.
"""

from dataclasses import dataclass

from slotbook._landing import limits
from slotbook._landing.columns import column_name, record_sql
from slotbook._store.database import literal


@dataclass(frozen=True)
class JsonReader:
    layout: str

    def sql(self, files: str) -> str:
        return f"""
            select filename, ordinality, cast(json as varchar) as record,
                case when json is null then 'unreadable' end as flaw
            from read_json_objects(
                {files}, format = '{self.layout}', ignore_errors = {self == JSON_LINES}, filename = true,
                maximum_object_size = {limits.DOCUMENT_BYTES}, compression = 'uncompressed', hive_partitioning = false
            ) with ordinality
        """


JSON_LINES = JsonReader("newline_delimited")
JSON_ARRAY = JsonReader("array")
JSON_DOCUMENTS = JsonReader("unstructured")


# The last line of every CSV copy. DuckDB lets a quote run on to the end of the file, and it then swallows this line.
CSV_END = "(slotbook: end of file)"


@dataclass(frozen=True)
class CsvReader:
    delimiter: str
    headers: tuple[str, ...]

    def sql(self, files: str) -> str:
        # No cell is NULL as read, so a NULL shows a row that ends early, and a filled extra column one that runs over.
        count = len(self.headers)
        columns = ", ".join(f"c{index}: 'varchar'" for index in range(count + 1))
        names = [column_name(header) or f"column_{index + 1}" for index, header in enumerate(self.headers)]
        cells = ", ".join(f"{_cell(f'c{index}', name)} as v{index}" for index, name in enumerate(names))
        last_named = max(index for index, header in enumerate(self.headers) if header.strip())
        is_header = " and ".join(f"ends_with(c{index}, {literal(text)})" for index, text in enumerate(self.headers))
        last_cell = f"coalesce({', '.join(f'c{index}' for index in range(count, -1, -1))})"
        record = record_sql((name, f"v{index}") for index, name in enumerate(names))
        return f"""
            select filename, ordinality, {record} as record,
                case
                    when contains({last_cell}, '{CSV_END}') then 'unclosed'
                    when c{last_named} is null then 'short'
                    when trim(c{count}) != '' then 'long'
                end as flaw
            from (
                select *, {cells}
                from read_csv(
                    {files}, columns = {{{columns}}}, delim = {literal(self.delimiter)}, quote = '"', escape = '"',
                    header = false, auto_detect = false, strict_mode = false, null_padding = true, nullstr = chr(1),
                    parallel = false, max_line_size = {limits.RECORD_BYTES}, buffer_size = {2 * limits.RECORD_BYTES},
                    compression = 'uncompressed', filename = true, hive_partitioning = false
                ) with ordinality
            )
            where coalesce({", ".join(f"v{index}" for index in range(count))}) is not null
                and c0 != '{CSV_END}' and not coalesce({is_header}, false)
        """


def _cell(column: str, name: str) -> str:
    text = column if name == "query" else f"trim({column}, e' \\t\\r\u00a0')"
    return f"case when {text} not in ('', 'null', 'NULL', '\\N') then {text} end"


@dataclass(frozen=True)
class ParquetReader:
    columns: tuple[tuple[str, str], ...]

    def sql(self, files: str) -> str:
        cells = [(column_name(name), _value(name, type_name)) for name, type_name in self.columns]
        return f"""
            select "slotbook file" as filename, "slotbook row" as ordinality, {record_sql(cells)} as record,
                cast(null as varchar) as flaw
            from (
                select *, row_number() over () as "slotbook row"
                from read_parquet({files}, filename = 'slotbook file', hive_partitioning = false)
            )
        """


def _value(name: str, type_name: str) -> str:
    column = '"' + name.replace('"', '""') + '"'
    # pandas writes a missing number as NaN.
    missing = {"VARCHAR": "''", "DOUBLE": "'nan'", "FLOAT": "'nan'"}.get(type_name)
    return f"nullif({column}, {missing})" if missing else column


Reader = JsonReader | CsvReader | ParquetReader
