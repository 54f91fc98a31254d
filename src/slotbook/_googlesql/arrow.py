"""An answer as an Arrow table, with the types that BigQuery's own client gives."""

import pyarrow

from slotbook._googlesql.results import field_names
from slotbook._googlesql.spool import Row
from slotbook._googlesql.types import Type

_SCALARS = {
    "BOOL": pyarrow.bool_(),
    "INT64": pyarrow.int64(),
    "NULL": pyarrow.int64(),
    "FLOAT64": pyarrow.float64(),
    "NUMERIC": pyarrow.decimal128(38, 9),
    "BYTES": pyarrow.binary(),
    "DATE": pyarrow.date32(),
    "TIME": pyarrow.time64("us"),
    "DATETIME": pyarrow.timestamp("us"),
    "TIMESTAMP": pyarrow.timestamp("us", "UTC"),
}


def arrow_table(columns: dict[str, Type], rows: list[Row]) -> pyarrow.Table:
    return pyarrow.table(
        {
            name: pyarrow.array([row[position] for row in rows], _arrow_type(of_type))
            for position, (name, of_type) in enumerate(columns.items())
        }
    )


def _arrow_type(of_type: Type) -> pyarrow.DataType:
    members = [_arrow_type(member) for member in of_type.members]
    if of_type.kind == "ARRAY":
        return pyarrow.list_(members[0])
    if of_type.kind == "STRUCT":
        return pyarrow.struct(zip(field_names(of_type), members, strict=True))
    if of_type.kind == "RANGE":
        return pyarrow.struct([("start", members[0]), ("end", members[0])])
    return _SCALARS.get(of_type.kind, pyarrow.string())
