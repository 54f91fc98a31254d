"""The text of a literal, an alias or a comment changes nothing else, whatever it looks like."""

import os
import random
import re
from itertools import cycle

import pytest

from slotbook._googlesql.errors import QueryError

ROUNDS, SEED = int(os.environ.get("TEST_ROUNDS", "1")), int(os.environ.get("TEST_SEED", "1"))
# What the translation generates, and what means something to a template or to a parser.
NAMES = [
    *("t1", "t2", "t3", "t4_in", "c0", "c1", "o0", "g0", "i0", "element", "ordinal", "content", "number", "result"),
    *("n", "cell", "item", "field 1", "field 2", "_field 1", "trial", "python_x", "python_child_0", "last", "rows"),
    *('a"b', "a'b", "a`b", "$1", "{0}", "t1.c0", " OVER (", "random()", "lambda ", "select", "é", "-- ", "«x»"),
]
TEXTS = [
    *NAMES,
    *(f"t{n}.x" for n in range(2, 9)),
    *("dataset1.orders", "OVER (", "SELECT 1", "uuid()", "$2", "$$", "\\", "\\1", "''", '"""', ")", ";", "?"),
    *("@x", "/*", "{# x #}", "{{ x }}", "\nLINE 1: x", "\nAt: x", "Error: x", "slotbook fails with 41", "\0", "\xa0"),
    *("sqlglot.meta is_named, start=x", "+ hint", "NULL", "DESC", "UNBOUNDED", "1"),
]
JOBS = "(SELECT 1 AS k, 'x' AS s, 0.5 AS f UNION ALL SELECT 1, 'y', 1.5 UNION ALL SELECT 2, 'z', NULL)"
# TEXT is a string literal, and NAME an alias.
SHAPES = [
    "SELECT TEXT, COUNT(*) FROM jobs WHERE FALSE GROUP BY ALL",
    "SELECT CONCAT(TEXT, '!') AS NAME, COUNT(*) FROM jobs WHERE FALSE GROUP BY ALL",
    "SELECT STRUCT(TEXT AS NAME).NAME, COUNT(*) FROM jobs WHERE FALSE GROUP BY ALL",
    "SELECT (SELECT TEXT FROM jobs LIMIT 1), COUNT(*) FROM jobs WHERE FALSE GROUP BY ALL",
    "SELECT (SELECT TEXT || CAST(k AS STRING)) AS NAME, COUNT(*) FROM jobs GROUP BY ALL ORDER BY NAME",
    "SELECT TEXT AS NAME, k, SUM(f) FROM jobs GROUP BY ROLLUP(NAME, k) ORDER BY 1, 2",
    "SELECT TEXT AS a, '1' AS b, COUNT(*) FROM jobs GROUP BY ROLLUP(a, b) ORDER BY 1, 2",
    "SELECT s || TEXT, COUNT(*) AS NAME FROM jobs GROUP BY s || TEXT HAVING NAME > 0 ORDER BY 1",
    "SELECT s || (SELECT TEXT) FROM jobs GROUP BY s || (SELECT TEXT) ORDER BY 1",
    "SELECT STRING_AGG(s, TEXT ORDER BY s), STRING_AGG(DISTINCT TEXT, '' ORDER BY TEXT) FROM jobs",
    "SELECT STRING_AGG(s, TEXT ORDER BY s) FROM (SELECT * FROM jobs) AS NAME",
    "SELECT APPROX_TOP_COUNT(TEXT, 1), MAX_BY(TEXT, k), ARRAY_AGG(TEXT LIMIT 1) FROM jobs",
    "SELECT DISTINCT k AS NAME FROM jobs ORDER BY IF(TEXT = '', 0, -NAME)",
    "SELECT TEXT AS NAME, k FROM jobs ORDER BY NAME, k DESC LIMIT 1",
    "SELECT LAG(s, 1, TEXT) OVER (NAME ORDER BY s) FROM jobs WINDOW NAME AS (PARTITION BY TEXT) ORDER BY s",
    "SELECT TEXT, ROW_NUMBER() OVER (ORDER BY s) AS NAME FROM jobs QUALIFY NAME = 2",
    "SELECT (TEXT, 1) IN (SELECT (TEXT, k) FROM jobs), TEXT IN UNNEST([TEXT]), TEXT IN ('', TEXT)",
    "SELECT s, NAME FROM jobs RIGHT JOIN UNNEST([TEXT]) AS NAME ON s = 'x'",
    "SELECT NAME.s, o.s FROM jobs AS NAME JOIN jobs AS o ON NAME.s || TEXT < o.s || TEXT ORDER BY 1, 2",
    "SELECT * FROM (SELECT TEXT AS NAME) FULL JOIN (SELECT TEXT AS NAME, 1 AS b) USING (NAME)",
    "SELECT v, NAME FROM UNNEST([TEXT, '']) AS v WITH OFFSET AS NAME ORDER BY NAME",
    "WITH NAME AS (SELECT TEXT AS v) SELECT ARRAY(SELECT v FROM NAME), EXISTS(SELECT 1 FROM NAME)",
    "WITH RECURSIVE NAME AS (SELECT 1 AS k, TEXT AS v UNION ALL SELECT k + 1, v FROM NAME WHERE k < 2) "
    "SELECT * FROM NAME ORDER BY k",
    "SELECT TEXT AS NAME UNION DISTINCT CORRESPONDING SELECT TEXT AS NAME",
    "SELECT * REPLACE (TEXT AS NAME) FROM (SELECT 1 AS NAME, 2)",
    "SELECT r.NAME, r[0] FROM (SELECT STRUCT(1, TEXT AS NAME, 3) AS r)",
    "SELECT r.* FROM (SELECT IF(k = 2, STRUCT(TEXT AS NAME, 1), NULL) AS r FROM jobs) WHERE r IS NOT NULL",
    "SELECT * FROM (SELECT TEXT AS v, k FROM jobs) PIVOT (SUM(k) FOR v IN (TEXT AS NAME, '' AS b))",
    "SELECT * FROM (SELECT 1 AS a, 2 AS b) UNPIVOT (NAME FOR v IN (a AS TEXT, b AS '')) ORDER BY 1",
    "FROM jobs |> WHERE s != TEXT |> EXTEND TEXT AS NAME |> AGGREGATE COUNT(*) GROUP BY NAME",
    "FROM jobs |> AS NAME |> WHERE (SELECT MAX(TEXT) OVER ()) != NAME.s |> SELECT TEXT |> DISTINCT",
    "SELECT WITH(NAME AS TEXT, NAME || NAME), NULLIF(TEXT || '', '' || '!'), GREATEST(TEXT || '', '' || '')",
    "SELECT FORMAT('%s', TEXT), JSON_VALUE(TO_JSON(TEXT)), REVERSE(REVERSE(TEXT)), SAFE.LEFT(TEXT, 9999)",
    "SELECT CAST(CAST(TEXT AS BYTES) AS STRING), ARRAY_TO_STRING([TEXT, NULL], TEXT, TEXT), REPLACE('!', '!', TEXT)",
    "SELECT FORMAT_DATE(TEXT, DATE '2025-06-01')",
    "CREATE TEMP FUNCTION twice(NAME STRING) AS (NAME || NAME); SELECT twice(TEXT)",
    "CREATE TEMP TABLE kept AS SELECT TEXT AS NAME; SELECT NAME FROM kept",
    "EXECUTE IMMEDIATE 'SELECT ?, COUNT(*) FROM UNNEST([1]) WHERE FALSE GROUP BY ALL' USING TEXT",
    "BEGIN DECLARE NAME DEFAULT [TEXT]; FOR r IN (SELECT NAME[0] AS v) DO SELECT r.v; END FOR; END",
]
FAILURES = {
    "SELECT DISTINCT TEXT FROM jobs ORDER BY s": "After SELECT DISTINCT, ORDER BY can use only the selected columns.",
    "SELECT ERROR(TEXT)": "plain",
    "SELECT IF(k = 2, ERROR(TEXT || s), 1) FROM jobs": "plainz",
    "SELECT 1 / (k - 1), TEXT AS NAME FROM jobs": "Division by zero.",
    "SELECT TEXT, REPEAT(s, -1) FROM jobs": "REPEAT needs a count of 0 or more, and makes at most 1 MB.",
    "SELECT JSON_VALUE('1', '!' || TEXT)": "Invalid or unsupported JSONPath: !plain.",
    "ASSERT FALSE AS TEXT": "plain",
}


def quoted(text, quote):
    return quote + "".join(f"\\u{ord(c):04x}" if c in f"{quote}\\\n\0" else c for c in text) + quote


def filled(shape, text="plain", name="alias"):
    fillings = {"TEXT": quoted(text, "'"), "NAME": quoted(name, "`"), "jobs": JOBS}
    return re.sub("|".join(fillings), lambda found: fillings[found[0]], shape)


def with_text(answer, text):
    """The answer for the text `plain`, as it should be for another."""
    if isinstance(answer, dict):
        return {name: with_text(field, text) for name, field in answer.items()}
    if isinstance(answer, list | tuple):
        return type(answer)(with_text(each, text) for each in answer)
    return answer.replace("plain", text) if isinstance(answer, str) else answer


def variations(shape):
    """Pairs of a text and a name. The first text has a bit of everything, so that no seed misses a search for one."""
    chance = random.Random(f"{SEED} {shape}")
    texts = [" ".join(TEXTS), *chance.sample(TEXTS, min(3 * ROUNDS, len(TEXTS)))]
    return zip(texts, cycle(chance.sample(NAMES, len(NAMES))))


@pytest.mark.parametrize("shape", SHAPES)
def test_literals_and_aliases_change_no_answer(run, shape):
    plain = run(filled(shape))
    assert plain
    for text, name in variations(shape):
        assert run(filled(shape, text, name)) == with_text(plain, text), (text, name)


@pytest.mark.parametrize("shape", FAILURES)
def test_literals_and_aliases_change_no_failure(run, shape):
    for text, name in variations(shape):
        with pytest.raises(QueryError) as raised:
            run(filled(shape, text, name))
        assert str(raised.value) == with_text(FAILURES[shape], text)


def test_no_alias_collides_with_a_generated_name(run):
    shape = """SELECT NAME, STRUCT(0, NAME, 2)[1], COUNT(*) OVER (NAME), (SELECT MAX(NAME) FROM UNNEST([7]) AS NAME)
        FROM (SELECT k AS NAME FROM jobs) GROUP BY NAME WINDOW NAME AS () ORDER BY NAME"""
    for name in NAMES:
        assert run(filled(shape, name=name)) == [(1, 1, 2, 7), (2, 2, 2, 7)], name


@pytest.mark.parametrize("shape", SHAPES)
def test_comments_change_no_answer(run, shape):
    chance = random.Random(f"{SEED} {shape}")

    def commented(match):
        text = chance.choice(TEXTS)
        styles = ["/*{}*/"] if "\n" in text else ["/*{} */", "--{}\n", "#{}\n"]
        return match[0] if match[0] != " " else f" {chance.choice(styles).format(text)} "

    plain = filled(shape)
    for _ in range(ROUNDS):
        sql = re.sub("'[^']*'| ", commented, plain)
        assert run(sql) == run(plain), sql


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT RAND() - RAND() = 0, GREATEST(RAND(), RAND()) < 1", (False, True)),
        ("SELECT SUM(RAND()) = SUM(RAND()) FROM jobs", (False,)),
        ("SELECT COUNT(*) FROM (SELECT DISTINCT k FROM jobs ORDER BY RAND())", (2,)),
        (
            "SELECT a = MIN(a) OVER () FROM (SELECT RAND() AS a, RAND() AS b FROM UNNEST(GENERATE_ARRAY(1, 999)) "
            "ORDER BY a) LIMIT 1",
            (True,),
        ),
        (
            "SELECT TYPEOF(a), TYPEOF(b) FROM (SELECT CAST(d AS DATETIME) AS a, CAST(d AS TIMESTAMP) AS b "
            "FROM UNNEST([DATE '2025-06-01']) AS d GROUP BY CAST(d AS DATETIME), CAST(d AS TIMESTAMP))",
            ("DATETIME", "TIMESTAMP"),
        ),
    ],
)
def test_values_that_look_alike_stay_apart(run, sql, expected):
    assert run(filled(sql)) == [expected]
