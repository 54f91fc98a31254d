"""Rows as an Arrow table, with the types that BigQuery's own client gives, and as a pandas frame."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pyarrow

from slotbook._api.schema import Field
from slotbook._errors import SlotbookError

if TYPE_CHECKING:
    import pandas

_SCALARS = {
    "BOOL": pyarrow.bool_(),
    "INT64": pyarrow.int64(),
    "FLOAT64": pyarrow.float64(),
    "NUMERIC": pyarrow.decimal128(38, 9),
    "BYTES": pyarrow.binary(),
    "DATE": pyarrow.date32(),
    "TIME": pyarrow.time64("us"),
    "DATETIME": pyarrow.timestamp("us"),
    "TIMESTAMP": pyarrow.timestamp("us", "UTC"),
}


def arrow_table(schema: Sequence[Field], rows: Sequence[Sequence[Any]]) -> pyarrow.Table:
    return pyarrow.table(
        {
            field.name: pyarrow.array([row[position] for row in rows], _arrow_type(field))
            for position, field in enumerate(schema)
        }
    )


def pandas_frame(schema: Sequence[Field], rows: Sequence[Sequence[Any]]) -> "pandas.DataFrame":
    """Arrow's own conversion would make floats of the integers beside a NULL, in arrays and structs too."""
    try:
        import pandas
    except ImportError as error:
        raise SlotbookError(
            f"to_pandas needs pandas ({error}). Install it with `pip install pandas`, or use to_arrow."
        ) from error

    nullable = {pyarrow.int64(): pandas.Int64Dtype(), pyarrow.bool_(): pandas.BooleanDtype()}
    columns = {}
    for position, field in enumerate(schema):
        values = [row[position] for row in rows]
        if field.is_repeated or field.fields:
            columns[field.name] = pandas.Series(values, dtype=object)
        else:
            columns[field.name] = pyarrow.array(values, _arrow_type(field)).to_pandas(types_mapper=nullable.get)
    return pandas.DataFrame(columns)


def _arrow_type(field: Field) -> pyarrow.DataType:
    if field.fields:
        element = pyarrow.struct((member.name, _arrow_type(member)) for member in field.fields)
    else:
        element = _SCALARS.get(field.type, pyarrow.string())
    return pyarrow.list_(element) if field.is_repeated else element
