"""What the reference engine cannot check: scripts, BigQuery's own functions, and refusals."""

import pytest

from slotbook._googlesql.errors import QueryError


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("DECLARE a, b INT64 DEFAULT 2; SET (a, b) = (a + b, a); SELECT a, b", (4, 2)),
        ("DECLARE a DEFAULT 1; BEGIN DECLARE b DEFAULT 2; SET a = b; END; SELECT a", (2,)),
        ("DECLARE x DEFAULT 1; SELECT x FROM UNNEST([5]) AS x", (5,)),
        ("IF NULL THEN SELECT 1; ELSEIF TRUE THEN SELECT 2; ELSE SELECT 3; END IF", (2,)),
        ("DECLARE n DEFAULT 0; WHILE n < 3 DO SET n = n + 1; END WHILE; SELECT n", (3,)),
        ("DECLARE n DEFAULT 0; LOOP SET n = n + 1; IF n < 4 THEN CONTINUE; END IF; BREAK; END LOOP; SELECT n", (4,)),
        ("DECLARE n DEFAULT 9; REPEAT SET n = n + 1; UNTIL n > 0 END REPEAT; SELECT n", (10,)),
        (
            "DECLARE t DEFAULT ''; FOR r IN (SELECT x FROM UNNEST(['a', 'b']) x ORDER BY x DESC) "
            "DO SET t = t || r.x; END FOR; SELECT t",
            ("ba",),
        ),
        ("DECLARE n INT64; EXECUTE IMMEDIATE 'SELECT @a * 2' INTO n USING 21 AS a; SELECT n", (42,)),
        ("EXECUTE IMMEDIATE 'SELECT ?' USING \"'; SELECT 2; --\"", ("'; SELECT 2; --",)),
        ("CREATE TEMP FUNCTION half(x ANY TYPE) AS (x / 2); SELECT half(3), half(NUMERIC '1')", (1.5, 0.5)),
        (
            "CREATE SCHEMA s; CREATE TABLE s.t AS SELECT 1 AS a; "
            "CREATE VIEW s.v AS SELECT a + 1 AS b FROM s.t; FROM s.v",
            (2,),
        ),
        (
            "WITH RECURSIVE up AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM up WHERE n < 4) SELECT SUM(n) FROM up",
            (10,),
        ),
        ("SELECT APPROX_QUANTILES(x, 2), APPROX_COUNT_DISTINCT(x) FROM UNNEST([1, 2, 3, 4, 5]) x", ([1, 3, 5], 5)),
        ("SELECT APPROX_TOP_COUNT(x, 1) FROM UNNEST(['a', 'b', 'b']) x", ([{"value": "b", "count": 2}],)),
        ("SELECT ARRAY_SLICE([1, 2], 2, 9), ARRAY_SLICE([1, 2], -9, 0)", ([], [1])),
        ("SELECT IS_NAN(ROUND(CAST('nan' AS FLOAT64), -1)), IS_NAN(LOG(2, CAST('inf' AS FLOAT64)))", (True, True)),
        (
            """SELECT JSON_KEYS(JSON '{"a": {"b": 1}}', NULL), TO_JSON_STRING(JSON_ARRAY(0.0))""",
            (["a", "a.b"], "[0.0]"),
        ),
        ("SELECT MAX_BY(x, -x), MIN_BY(x, -x) FROM UNNEST([1, 2]) x", (1, 2)),
        (
            "SELECT CONTAINS_SUBSTR('Slot Time', 'slot t'), CAST(CURRENT_DATE('Pacific/Honolulu') AS STRING)",
            (True, "2025-05-31"),
        ),
        ("SELECT bqutil.fn.job_url('p:US.j') LIKE 'https://console.cloud.google.com/%bq:US:j%'", (True,)),
    ],
)
def test_answer(run, sql, expected):
    assert run(sql) == [expected]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("CREATE TEMP FUNCTION f() RETURNS INT64 LANGUAGE js AS 'return 1'; SELECT f()", "JavaScript"),
        ("SELECT ST_GEOGPOINT(0, 0)", "geography"),
        ("SELECT * FROM ML.PREDICT(MODEL m, TABLE t)", "ML"),
        ("INSERT INTO t VALUES (1)", "DML"),
        ("BEGIN SELECT 1; EXCEPTION WHEN ERROR THEN SELECT 2; END", "exception"),
        ("SELECT bqutil.fn.median([1])", "bqutil"),
        ("EXPORT DATA OPTIONS (uri = 'x') AS SELECT 1", "EXPORT"),
        ("SELECT * FROM read_csv('x')", "read_csv"),
        ("SELECT getenv('HOME')", "getenv"),
        ("SELECT 1 + TRUE", "No matching signature"),
        ("SELECT (SELECT x FROM UNNEST([1, 2]) x)", "more than one"),
        ("SELECT SUM(x) FROM UNNEST([9223372036854775807, 1]) x", "out of range"),
        ("SELECT [1][OFFSET(1)]", "out of"),
        ("WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT a.n FROM r a, r b WHERE FALSE) FROM r", "only once"),
        (r"SELECT b'\u20ac'", "illegal escape"),
        (r"SELECT '\ud800'", "illegal escape"),
        ("SELECT @missing", "--parameter"),
        ("ASSERT 1 = 2 AS 'arithmetic is broken'", "arithmetic is broken"),
    ],
)
def test_refusal_names_its_cause(run, sql, cause):
    with pytest.raises(QueryError, match=f"(?i){cause}"):
        run(sql)


def test_error_points_at_the_users_text_and_suggests_a_near_miss(run):
    sql = "SELECT 1,\n  slot_sm FROM (SELECT 1 AS slot_ms)"
    with pytest.raises(QueryError) as raised:
        run(sql)
    message = raised.value.pointing_into(sql)
    assert "line 2, column 3" in message.lower() and "Did you mean slot_ms" in message
