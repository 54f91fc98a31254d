import logging
import random

import pytest
import sqlglot

from slotbook._query_text.parsing import MAX_CHARACTERS, MAX_DEPTH
from slotbook._query_text.patterns import notes_on

NUMBERED = "SELECT id, ROW_NUMBER() OVER (PARTITION BY id ORDER BY seen DESC) AS n FROM d.visits"

# For each pattern, queries that have it and near misses that do not.
CASES = {
    "select_star": (
        [
            "SELECT * FROM d.orders",
            "SELECT o.*, c.name FROM d.orders AS o JOIN d.customers AS c USING (id)",
            "WITH Source AS (SELECT * FROM d.orders), final AS (SELECT * FROM source) SELECT * FROM FINAL",
            "CREATE OR REPLACE TABLE d.copy AS (SELECT * FROM `my-project.d.orders`)",
            "INSERT d.copy SELECT * REPLACE (0 AS total) FROM d.orders",
            "SELECT id FROM d.a UNION ALL (SELECT * FROM d.b)",
            "SELECT * FROM (SELECT id FROM d.a) JOIN (SELECT * FROM d.b) USING (id)",
            "WITH sales AS (SELECT * FROM sales.orders) SELECT * FROM sales",
            "FROM d.orders |> WHERE id = 1",
        ],
        [
            "SELECT COUNT(*) FROM d.orders",
            "SELECT * EXCEPT (payload) FROM d.orders",
            "WITH source AS (SELECT * FROM d.orders) SELECT id FROM source",
            "WITH orders AS (SELECT id FROM d.orders) SELECT * FROM orders",
            "SELECT a.* FROM (SELECT id FROM d.a) AS a JOIN d.b USING (id)",
            "SELECT address.* FROM d.customers",
            "SELECT id FROM d.a WHERE EXISTS (SELECT * FROM d.b WHERE b.id = a.id)",
            "IF EXISTS (SELECT * FROM d.b) THEN SELECT 1; END IF",
            "SELECT * FROM UNNEST([1, 2])",
            "SELECT * FROM `region-us`.INFORMATION_SCHEMA.JOBS",
            "SELECT * FROM ML.PREDICT(MODEL d.churn, TABLE d.customers)",
            "MERGE d.a USING (SELECT * FROM d.b) AS b ON a.id = b.id WHEN MATCHED THEN DELETE",
            "SELECT 'SELECT * FROM d.orders' -- SELECT * FROM d.orders",
        ],
    ),
    "limit_without_filter": (
        ["SELECT id FROM d.orders LIMIT 10", "SELECT COUNT(*) FROM (SELECT id FROM d.orders LIMIT 10)"],
        [
            "SELECT id FROM d.orders LIMIT 0",
            "SELECT id FROM d.orders WHERE day = '2025-01-01' LIMIT 10",
            "SELECT id FROM d.orders ORDER BY total LIMIT 10",
            "SELECT SUM(total) FROM d.orders LIMIT 10",
            "SELECT id FROM d.orders TABLESAMPLE SYSTEM (1 PERCENT) LIMIT 10",
            "SELECT 1 FROM d.orders LIMIT 1",
            "SELECT (SELECT sku FROM o.items LIMIT 1) FROM d.orders AS o",
        ],
    ),
    "wildcard_without_suffix": (
        ["SELECT id FROM `d.events_*`", "SELECT _TABLE_SUFFIX, id FROM `p.d.events_*` WHERE day = '20250101'"],
        [
            "SELECT id FROM `d.events_*` AS e WHERE e._table_suffix > '2025'",
            "SELECT id FROM (SELECT id, _TABLE_SUFFIX AS day FROM `d.events_*`) WHERE day > '2025'",
            "SELECT id FROM d.events_2025",
        ],
    ),
    "wrapped_date_filter": (
        [
            "SELECT id FROM d.t WHERE EXTRACT(MONTH FROM seen) = 6",
            "SELECT id FROM d.t WHERE id > 1 AND '2025-06' = FORMAT_DATE('%Y-%m', day)",
            "SELECT id FROM d.t WHERE seen + INTERVAL 2 HOUR > CURRENT_TIMESTAMP()",
            "DELETE d.t WHERE UNIX_SECONDS(seen) BETWEEN 1 AND 2",
        ],
        [
            "SELECT id FROM d.t WHERE DATE(seen) = '2025-06-01'",
            "SELECT id FROM d.t WHERE CAST(seen AS DATE) = '2025-06-01'",
            "SELECT id FROM d.t WHERE TIMESTAMP_TRUNC(seen, DAY) = '2025-06-01'",
            "SELECT id FROM d.t WHERE EXTRACT(YEAR FROM seen) = 2025",
            "SELECT id FROM d.t WHERE FORMAT_TIMESTAMP('%F', seen) = '2025-06-01'",
            "SELECT id FROM d.t WHERE seen > '2025-06-01' AND EXTRACT(HOUR FROM seen) = 9",
            "SELECT id FROM d.t WHERE DATE(seen) > '2025-06-01' AND EXTRACT(HOUR FROM seen) = 9",
            "SELECT id FROM d.t WHERE seen > first_day - INTERVAL 1 DAY",
            "SELECT id FROM d.t WHERE CURRENT_DATE() - INTERVAL 1 DAY < day",
            "SELECT id FROM `d.t_*` WHERE _TABLE_SUFFIX = FORMAT_DATE('%Y%m', CURRENT_DATE())",
            "SELECT EXTRACT(MONTH FROM seen) = 6 FROM d.t",
            "SELECT id FROM d.t WHERE LOWER(name) = 'a'",
        ],
    ),
    "subquery_in_filter": (
        [
            "SELECT id FROM d.t WHERE day > (SELECT MAX(day) FROM d.loaded)",
            "SELECT id FROM d.t WHERE day >= DATE_SUB((SELECT MAX(l.day) FROM d.loaded AS l), INTERVAL 1 DAY)",
            "DELETE d.t WHERE day IN (SELECT day FROM d.fresh)",
            "MERGE d.t USING d.s ON t.id = s.id AND t.day > (SELECT MIN(day) FROM d.s) WHEN MATCHED THEN DELETE",
        ],
        [
            "SELECT id FROM d.t WHERE day > (SELECT CURRENT_DATE())",
            "SELECT id FROM d.t WHERE day NOT IN (SELECT day FROM d.holidays)",
            "SELECT id FROM d.t WHERE day = (SELECT MAX(day) FROM d.u WHERE u.id = t.id)",
            "SELECT id FROM d.t WHERE id = (SELECT MAX(item) FROM t.items AS item)",
            "SELECT id FROM d.t WHERE EXISTS (SELECT 1 FROM d.u)",
        ],
    ),
    "cross_join": (
        [
            "SELECT x FROM d.a CROSS JOIN d.b",
            "SELECT x FROM d.a, d.b WHERE a.x < b.y AND a.z = 1",
            "SELECT x FROM d.a JOIN (SELECT y FROM d.b) ON TRUE",
            "SELECT x FROM d.a, d.b, d.c WHERE a.id = b.id",
        ],
        [
            "SELECT x FROM d.a, d.b WHERE a.id = b.id",
            "SELECT x FROM d.a, d.b WHERE ST_DWITHIN(a.place, b.place, 100)",
            "SELECT x FROM d.a JOIN d.b USING (id)",
            "SELECT x FROM d.a CROSS JOIN UNNEST(items)",
            "SELECT x FROM d.a, a.items",
            "WITH top AS (SELECT MAX(y) AS y FROM d.b) SELECT x FROM top, d.a",
            "SELECT x FROM d.a, (SELECT 1 AS y)",
        ],
    ),
    "repeated_cte": (
        [
            "WITH c AS (SELECT id FROM d.t) SELECT id FROM c UNION ALL SELECT id FROM C",
            "WITH c AS (SELECT id FROM d.t UNION ALL SELECT id FROM d.u) SELECT 1 FROM c JOIN c AS e USING (id)",
        ],
        [
            "WITH c AS (SELECT id FROM d.t) SELECT id FROM c JOIN d.c AS e USING (id)",
            "WITH c AS (SELECT 1 AS id) SELECT id FROM c UNION ALL SELECT id FROM c",
            "WITH c AS (SELECT id FROM d.t) SELECT id FROM c, (WITH c AS (SELECT 1 FROM d.u) SELECT 1 FROM c)",
            "WITH RECURSIVE c AS (SELECT id FROM d.t UNION ALL SELECT id + 1 FROM c) SELECT 1 FROM c, c AS e",
        ],
    ),
    "order_without_limit": (
        [
            "SELECT id FROM d.t ORDER BY id",
            "SELECT id FROM d.t UNION ALL SELECT id FROM d.u ORDER BY id",
            "SELECT MAX(n) FROM (SELECT COUNT(*) AS n FROM d.t GROUP BY id ORDER BY n)",
        ],
        [
            "SELECT id FROM d.t ORDER BY id LIMIT 5",
            "(SELECT id FROM d.t ORDER BY id) LIMIT 5",
            "SELECT day, COUNT(*) FROM d.t GROUP BY day ORDER BY day",
            "SELECT ARRAY(SELECT id FROM d.t ORDER BY id)",
            "SELECT SUM(x) OVER (ORDER BY id), STRING_AGG(y ORDER BY y) FROM d.t",
        ],
    ),
    "regexp_for_like": (
        [f"SELECT REGEXP_CONTAINS(url, {pattern}) FROM d.t" for pattern in ("'cart'", "r'^/cart.*'", "'.*cart$'")],
        [f"SELECT REGEXP_CONTAINS(url, {pattern}) FROM d.t" for pattern in ("'a|b'", r"r'\d'", "'(?i)a'", "other")],
    ),
    "latest_row_by_window": (
        [
            f"SELECT id FROM ({NUMBERED}) WHERE n = 1",
            f"WITH a AS ({NUMBERED}), b AS (SELECT * FROM a) SELECT id FROM b WHERE id > 0 AND b.N < 2",
            f"{NUMBERED} QUALIFY n = 1",
            "SELECT id FROM d.t QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY seen) = 1",
        ],
        [
            f"SELECT id FROM ({NUMBERED}) WHERE n <= 3",
            f"SELECT id FROM ({NUMBERED}) WHERE id = 1",
            f"SELECT id FROM ({NUMBERED}) AS a JOIN d.b USING (id) WHERE b.n = 1",
            f"SELECT id FROM ({NUMBERED.replace('ROW_NUMBER', 'RANK')}) WHERE n = 1",
        ],
    ),
    "in_without_distinct": (
        [f"SELECT id FROM d.t WHERE id {test} (SELECT id FROM d.u)" for test in ("IN", "NOT IN")],
        [
            "SELECT id FROM d.t WHERE id IN (SELECT DISTINCT id FROM d.u)",
            "SELECT id FROM d.t WHERE id IN (SELECT id FROM d.u GROUP BY id)",
            "SELECT id FROM d.t WHERE id IN (SELECT id FROM UNNEST(@ids) AS id)",
        ],
    ),
    "temp_table_not_dropped": (
        [
            "CREATE TEMP TABLE a AS SELECT 1 AS x; SELECT x FROM a",
            "DROP TABLE IF EXISTS a; CREATE TEMP TABLE a (x INT64)",
        ],
        [
            "CREATE TEMP TABLE a AS SELECT 1 AS x;",
            "CREATE TEMP TABLE a AS SELECT 1 AS x; DROP TABLE _SESSION.a",
            "CREATE TEMP TABLE a AS SELECT 1 AS x; CALL d.tidy()",
            "CREATE TEMP FUNCTION f(x INT64) AS (x); SELECT f(1)",
        ],
    ),
    "table_created_then_dropped": (
        ["CREATE TABLE `p.d.a` AS SELECT 1 AS x; INSERT d.b SELECT x FROM p.d.a; DROP TABLE p.d.a"],
        [
            "DROP TABLE d.a; CREATE TABLE d.a (x INT64)",
            "CREATE TABLE d.a (x INT64); DROP TABLE e.a",
            "CREATE TABLE IF NOT EXISTS d.a (x INT64); DROP TABLE d.a",
            "CREATE TEMP TABLE a (x INT64); DROP TABLE a",
        ],
    ),
}

SCRIPT = """\
DECLARE n INT64 DEFAULT 0;
/* two
   lines */
outer_block: BEGIN
  BEGIN TRANSACTION;
  IF CASE WHEN n > 0 THEN TRUE END THEN
    SELECT * FROM d.a;
  ELSEIF n < 0 THEN
    SELECT * FROM d.b;
  ELSE
    WHILE n < 3 DO
      SET n = n + 1;
      SELECT id FROM d.c
      ORDER BY
        id;
    END WHILE;
  END IF;
  FOR row IN (SELECT * FROM d.d) DO
    EXECUTE IMMEDIATE 'SELECT * FROM d.e';
  END FOR;
  COMMIT TRANSACTION;
EXCEPTION WHEN ERROR THEN
  SELECT * FROM d.f;
  RAISE;
END outer_block;
"""


def names(sql):
    return {note.name for note in notes_on(sql)}


@pytest.mark.parametrize(("name", "sql"), [(name, sql) for name, (found, _) in CASES.items() for sql in found])
def test_a_pattern_is_noted(name, sql):
    assert name in names(sql)


@pytest.mark.parametrize(("name", "sql"), [(name, sql) for name, (_, missed) in CASES.items() for sql in missed])
def test_a_near_miss_is_not(name, sql):
    assert name not in names(sql)


@pytest.mark.parametrize("saved", [SCRIPT, "\ufeff" + SCRIPT.replace("\n", "\r\n"), SCRIPT.lower()])
def test_notes_in_the_blocks_of_a_script_have_their_lines(saved):
    expected = [*(("select_star", line) for line in (7, 9, 18, 23)), ("order_without_limit", 14)]
    assert [(note.name, note.line) for note in notes_on(saved)] == expected


def test_advice_holds_nothing_from_the_query():
    [note] = notes_on("SELECT id FROM d.t WHERE REGEXP_CONTAINS(`zoe@example.com`, 'hunter') -- ticket")
    assert note == notes_on("SELECT REGEXP_CONTAINS(a, 'b') FROM d.u")[0]


def nested(opening, depth):
    return f"SELECT {opening * depth}1{')' * depth}"


UNREADABLE = {
    "empty": "",
    "only a comment": "-- nothing",
    "words": "hello world",
    "cut short": "SELECT * FROM d.t WHERE name = 'zo",
    "one bad statement": "SELECT * FROM d.t; SELECT FROM FROM",
    "a call": "CALL d.refresh('private')",
    "dynamic SQL": "EXECUTE IMMEDIATE 'SELECT * FROM d.t'",
    "a command to SQLGlot": "CREATE SEARCH INDEX i ON d.t (ALL COLUMNS)",
    "a query inside a command": "SELECT 1; CREATE GADGET g AS SELECT * FROM d.t",
    "legacy brackets": "SELECT * FROM [p:d.t]",
    "legacy prefix": "#legacySQL\nSELECT * FROM d.a, d.b",
    "legacy function": "SELECT * FROM TABLE_DATE_RANGE([d.t_], a, b)",
    "a chain": "SELECT * FROM d.t WHERE a = b = c",
    "retried at each level": nested("DATE(", MAX_DEPTH),
    "too long": "SELECT 1".ljust(MAX_CHARACTERS + 1),
    "too deep": nested("(", MAX_DEPTH + 1),
    "deep without brackets": f"SELECT {'NOT ' * 5000}TRUE",
}


@pytest.mark.parametrize("sql", UNREADABLE.values(), ids=UNREADABLE)
def test_unreadable_text_gives_none_quietly(sql, caplog):
    caplog.set_level(logging.DEBUG)
    assert notes_on(sql) is None
    assert caplog.records == []


def test_text_at_the_limits_is_read():
    assert notes_on("SELECT 1".ljust(MAX_CHARACTERS)) == notes_on(nested("(SELECT ", MAX_DEPTH)) == []
    assert notes_on(nested("STRUCT(", 8)) == []
    assert names(f"SELECT * FROM d.t WHERE {' AND '.join(['a = 1'] * 1500)}") == {"select_star"}


def test_others_still_get_the_log_of_sqlglot(caplog):
    notes_on("CREATE GADGET g")
    sqlglot.parse("CREATE GADGET g")
    assert len(caplog.records) == 1


def test_no_mangled_query_raises_or_logs(caplog):
    chance = random.Random(1)
    queries = [sql.split() for found, missed in CASES.values() for sql in found + missed] + [SCRIPT.split()]
    read = 0
    for _ in range(600):
        first, second = chance.sample(queries, 2)
        words = first[: chance.randint(1, len(first))] + second[chance.randrange(len(second)) :]
        read += notes_on(" ".join(words)) is not None
    assert read > 60
    assert caplog.records == []
