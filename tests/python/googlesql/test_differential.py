"""Compares answers with ZetaSQL, Google's reference engine. For a longer run, set TEST_ROUNDS and TEST_SEED."""

import math
import os
import random
import re
from pathlib import Path

import pytest
from zetasql.api import CatalogBuilder, PreparedQuery
from zetasql.core import ServerError
from zetasql.types import AnalyzerOptions, LanguageOptions, ProductMode, ZetaSQLBuiltinFunctionOptions

from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.registry import SCALARS

ROUNDS, SEED = int(os.environ.get("TEST_ROUNDS", "1")), int(os.environ.get("TEST_SEED", "1"))
QUERIES = [sql.strip() for sql in Path(__file__).with_name("queries.googlesql").read_text().split(";\n") if sql.strip()]
TIMES = ["2025-03-09 10:30:00", "2024-02-29 23:59:59.999999", "2025-11-02 08:59:59.5", "1969-12-31 23:59:58.25"]
TEXTS = [
    "",
    "a",
    "Ab, cd,ab",
    " é ß ",
    "12",
    "-2.5",
    "a.c",
    "(b)+",
    "%b_",
    "2025-01-05",
    "America/Los_Angeles",
    "+05:30",
]
TEXTS += ["%Y-%m-%d", "%F %T %Ez %j %a %b", "$.a", '{"a": [1, "x", null]}']
VALUES = {
    "INT64": ["0", "1", "2", "-1", "3", "-7", "25", "1000", "9223372036854775807"],
    "STEP": ["0", "1", "-1", "13", "-400"],
    "FLOAT64": [f"CAST('{number}' AS FLOAT64)" for number in (0, 0.5, -2.5, 1.005, 3, 1e15, 1e300, "inf", "nan")],
    "NUMERIC": [f"NUMERIC '{number}'" for number in (0, "0.000000001", "2.5", "-1.005", 3, "123456789012.345678901")],
    "BOOL": ["TRUE", "FALSE"],
    "STRING": [f"'{text}'" for text in TEXTS],
    "BYTES": ["b''", "b'ab'", r"b'\x00\xff'"],
    "TIMESTAMP": [f"TIMESTAMP '{time}'" for time in TIMES],
    "DATETIME": [f"DATETIME '{time}'" for time in TIMES],
    "DATE": [f"DATE '{time[:10]}'" for time in [*TIMES, "2023-01-31", "2023-01-01"]],
    "TIME": [f"TIME '{time[11:]}'" for time in TIMES],
    "INTERVAL": ["INTERVAL 1 DAY", "INTERVAL -90 MINUTE", "INTERVAL 14 MONTH"],
    "JSON": [f"JSON '{text}'" for text in ('{"a": {"b": [1, 2.5]}}', "[1, null]", '"7"', "7", "true", "null", "1.5")],
    "KEYWORD": "MILLISECOND SECOND MINUTE HOUR DAY WEEK WEEK(MONDAY) ISOWEEK MONTH QUARTER YEAR ISOYEAR".split(),  # noqa: SIM905
}
# Their answers change from call to call, or they are not part of the language itself.
NOT_COMPARED = re.compile("RAND|GENERATE_UUID|SESSION_USER|CURRENT_.*|.*_URL|HLL.*|SEARCH|CONTAINS_SUBSTR")
# A large argument asks these for a huge answer.
SIZED = re.compile("REPEAT|[LR]PAD|GENERATE_.*")
# The last of so many arguments is one of a few words.
MODES = {
    "ROUND": (3, ["'ROUND_HALF_EVEN'", "'ROUND_HALF_AWAY_FROM_ZERO'"]),
    **dict.fromkeys(["NORMALIZE", "NORMALIZE_AND_CASEFOLD"], (2, ["NFD", "NFKC"])),
}
ERROR = "error"


@pytest.fixture(scope="module")
def reference():
    """The first column of ZetaSQL's rows. None where this build lacks the function, or its Unicode data."""
    language = LanguageOptions.maximum_features()
    language.product_mode = ProductMode.PRODUCT_EXTERNAL
    functions = ZetaSQLBuiltinFunctionOptions(language_options=language)
    catalog = CatalogBuilder("empty").with_builtin_functions(functions).build()
    options = AnalyzerOptions(language_options=language, default_timezone="UTC")

    def texts(sql):
        try:
            with (
                PreparedQuery.builder()
                .set_sql(sql)
                .set_analyzer_options(options)
                .set_catalog(catalog)
                .prepare() as query
            ):
                return [row.cell[0].string_value for row in query.execute().content.table_data.row]
        except (ServerError, UnicodeDecodeError) as error:  # a message may quote half a character
            return (
                None
                if re.search("INTERNAL|Function not found|not (supported|implemented)|Unsupported built-in", str(error))
                else ERROR
            )

    return texts


def is_same(ours, theirs):
    """The last digits of a transcendental function depend on the C library."""
    try:
        return ours == theirs or (
            len(ours[0]) > 15 and "." in ours[0] and math.isclose(float(*ours), float(*theirs), rel_tol=1e-14)
        )
    except (ValueError, TypeError):
        return False


def wrong_answers(run, reference, queries):
    """A refusal is not a wrong answer, but nearly all must be answered."""
    wrong, answered, answerable = [], 0, 0
    for sql in queries:
        if (theirs := reference(sql)) is None:
            continue
        try:
            ours = [text for (text,) in run(sql)]
        except QueryError:
            ours = ERROR
        answerable += theirs != ERROR
        answered += ERROR not in (ours, theirs)
        if ours != ERROR and not is_same(ours, theirs):
            wrong.append(f"{sql}\n  ours {ours}, theirs {theirs}")
    print(f"{answered} answered of {answerable} that ZetaSQL answers")
    assert answered > 0.9 * answerable > 0
    return wrong


def value_of(kind, chance):
    if kind.startswith("["):
        items = [value_of(kind[1:-1], chance) for _ in range(chance.randrange(4))]
        return f"ARRAY<{kind[1:-1]}>[{', '.join(items)}]"
    if kind.startswith("RANGE<"):
        return f"RANGE({value_of(kind[6:-1], chance)}, {value_of(kind[6:-1], chance)})"
    if kind == "STEP":
        return f"INTERVAL {chance.choice(VALUES[kind])}"
    return f"CAST(NULL AS {kind})" if kind != "KEYWORD" and chance.random() < 0.05 else chance.choice(VALUES[kind])


def call_of(name, parameters, chance):
    common = chance.choice(["INT64", "FLOAT64", "NUMERIC", "STRING", "TIMESTAMP", "DATE"])
    kinds = [re.sub(r"\b(T|ANY)\b", common, kind) for kind in parameters if kind != "..."]
    arguments = [value_of(kind, chance) for kind in kinds]
    if name in MODES and len(arguments) == MODES[name][0]:
        arguments[-1] = chance.choice(MODES[name][1])
    if name == "EXTRACT":
        return f"EXTRACT({arguments[0]} FROM {' AT TIME ZONE '.join(arguments[1:])})"
    if name.startswith("UNARY"):
        return f"({name[-1]}({arguments[0]}))"
    if name.startswith("IS ") or name == "LIKE" or not name[0].isalpha():
        return f"({arguments[0]} {name} {' '.join(arguments[1:])})"
    listed = re.sub(r"(INTERVAL -?\d+), ", r"\1 ", ", ".join(arguments))
    return f"{name}({listed})"


def test_every_signature_of_every_function(run, reference):
    chance = random.Random(SEED)
    calls = [
        (name, call_of(name, rule.parameters, chance))
        for name, rules in SCALARS.items()
        for rule in rules * 2 * ROUNDS
        if not NOT_COMPARED.fullmatch(name)
    ]
    queries = [
        f"SELECT FORMAT('%T', {call})"
        for name, call in calls
        if not (SIZED.fullmatch(name) and re.search(r"92233|e\+|00000|1969|inf", call))
    ]
    assert not (wrong := wrong_answers(run, reference, queries)), "\n".join(wrong)


def test_farm_fingerprint_of_every_length(run, reference):
    chance = random.Random(SEED)
    contents = [each for size in (*range(200), 1024, 4099) for each in (chance.randbytes(size), b"\xff" * size)]
    listed = ", ".join(f"'{content.hex()}'" for content in contents)
    sql = f"""SELECT FORMAT('%t', (FARM_FINGERPRINT(FROM_HEX(x)), FARM_FINGERPRINT(x || 'é')))
        FROM UNNEST([{listed}]) x WITH OFFSET n ORDER BY n"""
    assert [text for (text,) in run(sql)] == reference(sql)


def test_casts(run, reference):
    chance = random.Random(SEED)
    kinds = ["INT64", "FLOAT64", "NUMERIC", "BOOL", "STRING", "TIMESTAMP", "DATETIME", "DATE", "TIME"]
    queries = [
        f"SELECT FORMAT('%T', {cast}(x AS {target})) FROM UNNEST([{value_of(kind, chance)}]) x"
        for cast in ["CAST", "SAFE_CAST"] * ROUNDS
        for kind in kinds
        for target in kinds
    ]
    assert not (wrong := wrong_answers(run, reference, queries)), "\n".join(wrong)


def test_nested_arithmetic_on_mixed_types(run, reference):
    chance = random.Random(SEED)

    def number(depth):
        if depth == 0:
            return chance.choice(["i", "f", "n", "2", "1024", "0.1"])
        shape = chance.choice(
            ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "SAFE_DIVIDE({}, {})", "IF({} < {}, i, n)"]
        )
        return shape.format(number(depth - 1), number(chance.randrange(depth)))

    def row():
        return (
            f"{value_of('INT64', chance)} AS i, {value_of('FLOAT64', chance)} AS f, {value_of('NUMERIC', chance)} AS n"
        )

    queries = [
        f"SELECT FORMAT('%T', {number(chance.randint(1, 3))}) FROM (SELECT {row()})" for _ in range(120 * ROUNDS)
    ]
    assert not (wrong := wrong_answers(run, reference, queries)), "\n".join(wrong)


@pytest.mark.parametrize("sql", QUERIES, ids=lambda sql: sql.partition("\n")[0].removeprefix("-- "))
def test_clause(run, reference, sql):
    jobs = """SELECT * FROM UNNEST([
        STRUCT('a' AS id, 'x' AS team, 30 AS ms, 1.5 AS gib, [STRUCT('k' AS key, 'v' AS value), ('l', 'w')] AS labels),
        ('b', 'x', 10, 0.25, ARRAY<STRUCT<STRING, STRING>>[]),
        ('c', 'y', NULL, NULL, [('k', 'z')]),
        ('d', NULL, 10, 4.0, ARRAY<STRUCT<STRING, STRING>>[])
    ])"""
    rows = f"WITH jobs AS ({jobs}) SELECT FORMAT('%T', answer) AS text FROM (\n{sql}\n) AS answer ORDER BY text"
    assert [text for (text,) in run(rows)] == reference(rows)
