"""Rows with their types: whole, streamed, and in pandas."""

import sys
from datetime import UTC, date, datetime
from decimal import Decimal

import pandas
import pytest

import slotbook
from slotbook import Field

LARGE = 2**53 + 1
TYPED = f"""
    SELECT IF(has, {LARGE}, NULL) AS n, IF(has, NUMERIC '12345678901234567890.123456789', NULL) AS exact,
        NULLIF(has, FALSE) AS truth, TIMESTAMP '9999-12-31 23:59:59.999999' AS moment,
        [STRUCT(IF(has, {LARGE}, NULL) AS n)] AS nested, RANGE(DATE '2025-06-01', NULL) AS days, NULL AS nothing
    FROM UNNEST([TRUE, FALSE]) AS has ORDER BY has DESC
"""


def test_schema_has_the_shape_of_bigquerys(store):
    result = store.query(TYPED)
    assert result.schema == [
        Field("n", "INT64"),
        Field("exact", "NUMERIC"),
        Field("truth", "BOOL"),
        Field("moment", "TIMESTAMP"),
        Field("nested", "STRUCT", is_repeated=True, fields=(Field("n", "INT64"),)),
        Field("days", "RANGE", fields=(Field("start", "DATE"), Field("end", "DATE"))),
        Field("nothing", "INT64"),
    ]
    assert result.to_arrow().to_pylist() == result.rows


def test_only_the_marts_costs_are_money(store):
    assert [field.is_money for field in store.query("SELECT region, cost FROM slotbook.job_costs").schema] == [
        False,
        True,
    ]
    assert not store.query("SELECT 1 AS cost").schema[0].is_money


def test_pandas_loses_no_digit(store):
    frame = store.query(TYPED).to_pandas()
    assert (str(frame["n"].dtype), str(frame["truth"].dtype)) == ("Int64", "boolean")
    assert frame["n"].tolist() == [LARGE, pandas.NA]
    assert frame["exact"].tolist() == [Decimal("12345678901234567890.123456789"), None]
    assert frame["nested"].tolist() == [[{"n": LARGE}], [{"n": None}]]
    assert frame["moment"][0] == datetime.max.replace(tzinfo=UTC)
    assert frame["days"][0] == {"start": date(2025, 6, 1), "end": None}
    assert store.query(f"{TYPED} LIMIT 0").to_pandas().dtypes.equals(frame.dtypes)


def test_pandas_is_optional(store, monkeypatch):
    result = store.query("SELECT 1")
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(slotbook.SlotbookError, match="pip install pandas"):
        result.to_pandas()


def test_stream_gives_what_query_gives_and_nothing_after_its_block(store):
    whole = store.query(TYPED)
    with store.stream(TYPED) as answer:
        assert answer.schema == whole.schema
        assert list(answer) == [tuple(row.values()) for row in whole.rows]
    with store.stream(TYPED) as answer:
        next(answer)
    with pytest.raises(ValueError, match="has ended"):
        next(answer)


def test_stream_that_fails_midway_never_looks_finished(store):
    with store.stream("SELECT [NULLIF(n, 2)] FROM UNNEST([1, 2, 3]) AS n ORDER BY n") as answer:
        assert next(answer) == ([1],)
        with pytest.raises(slotbook.BadQueryError, match="NULL element"):
            next(answer)
        with pytest.raises(ValueError, match="has failed"):
            next(answer)
