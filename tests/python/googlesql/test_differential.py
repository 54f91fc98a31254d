"""Compares answers with ZetaSQL, Google's reference engine. For a longer run, set TEST_ROUNDS and TEST_SEED."""

import math
import os
import random
import re
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from zetasql.api import CatalogBuilder, PreparedQuery
from zetasql.core import ServerError, ZetaSqlLocalService
from zetasql.types import AnalyzerOptions, LanguageFeature, LanguageOptions, ProductMode, ZetaSQLBuiltinFunctionOptions

from slotbook._googlesql.environment import Environment
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions.aggregates import AGGREGATES
from slotbook._googlesql.functions.navigation import WINDOW_FUNCTIONS
from slotbook._googlesql.functions.registry import SCALARS
from slotbook._googlesql.script import Script
from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.spool import Spool
from slotbook._store.database import connect

ROUNDS, SEED = int(os.environ.get("TEST_ROUNDS", "1")), int(os.environ.get("TEST_SEED", "1"))
QUERIES, TIME_QUERIES = (
    [sql.strip() for sql in Path(__file__).with_name(name).read_text().split(";\n") if sql.strip()]
    for name in ("queries.googlesql", "times.googlesql")
)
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
    "INTERVAL": [
        "INTERVAL 1 DAY",
        "INTERVAL -90 MINUTE",
        "INTERVAL 14 MONTH",
        "INTERVAL '1 -45 50:30' MONTH TO MINUTE",
    ],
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
# The calls of supported functions that are refused: the function, words of the refusal, and one such call.
REFUSED_CALLS = [
    ("TO_JSON_STRING", "pretty-printed JSON", "TO_JSON_STRING([1], TRUE)"),
    ("REGEXP_EXTRACT", "a pattern to extract that is computed or NULL", "REGEXP_EXTRACT('a', LOWER('A'))"),
    ("REGEXP_EXTRACT_ALL", "a pattern to extract that is computed or NULL", "REGEXP_EXTRACT_ALL('a', LOWER('A'))"),
    ("REGEXP_SUBSTR", "a pattern to extract that is computed or NULL", "REGEXP_SUBSTR('a', LOWER('A'))"),
    ("CAST", "FORMAT for numbers and bytes", "CAST(12 AS STRING FORMAT '999')"),
    ("EDIT_DISTANCE", "only for ASCII text", "EDIT_DISTANCE('é', 'e')"),
    ("TO_JSON", "does not fit FLOAT64 exactly", "TO_JSON(NUMERIC '123456789012.345678901')"),
    ("JSON_ARRAY", "does not fit FLOAT64 exactly", "JSON_ARRAY(NUMERIC '123456789012.345678901')"),
    ("JSON_OBJECT", "does not fit FLOAT64 exactly", "JSON_OBJECT('a', NUMERIC '123456789012.345678901')"),
    # These check one argument even where another is NULL.
    *(
        (name, "must be 1 or more", f"{name}(CAST(NULL AS STRING), 'a', 0)")
        for name in ("REGEXP_EXTRACT", "REGEXP_SUBSTR")
    ),
    *(
        (name, "Invalid or unsupported JSONPath", f"{name}(CAST(NULL AS STRING), 'x')")
        for name in (
            *("JSON_EXTRACT", "JSON_EXTRACT_SCALAR", "JSON_EXTRACT_ARRAY", "JSON_EXTRACT_STRING_ARRAY"),
            *("JSON_QUERY", "JSON_VALUE", "JSON_QUERY_ARRAY", "JSON_VALUE_ARRAY"),
        )
    ),
]
ERROR = "error"


class Refusal(str):
    """slotbook's error message."""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """All on one connection, as opening one takes longer than most of these queries."""
    with connect(tmp_path_factory.mktemp("spill")) as db, closing(Spool()) as spool:
        session = Session(db)

        def rows(sql):
            script = Script(Environment(session, Settings(as_of=datetime.now(UTC).replace(tzinfo=None))), spool)
            script.run(sql)
            return list(script.answer.rows)

        yield rows


@pytest.fixture(scope="module")
def language():
    """Every feature, but BigQuery's microseconds."""
    language = LanguageOptions.maximum_features()
    language.product_mode = ProductMode.PRODUCT_EXTERNAL
    finer = (LanguageFeature.FEATURE_TIMESTAMP_NANOS, LanguageFeature.FEATURE_TIMESTAMP_PICOS)
    language.enabled_language_features = [each for each in language.enabled_language_features if each not in finer]
    return language


@pytest.fixture(scope="module")
def reference(language):
    """The first column of ZetaSQL's rows. None where this build lacks the function, or its Unicode data."""
    functions = ZetaSQLBuiltinFunctionOptions(language_options=language)
    catalog = CatalogBuilder("empty").with_builtin_functions(functions).build()
    catalog_id = ZetaSqlLocalService.get_instance().register_catalog(simple_catalog=catalog).registered_id

    def texts(sql, zone="UTC"):
        options = AnalyzerOptions(language_options=language, default_timezone=zone)
        builder = PreparedQuery.builder().set_sql(sql).set_analyzer_options(options)
        try:
            with builder.set_registered_catalog_id(catalog_id).prepare() as query:
                return [row.cell[0].string_value for row in query.execute().content.table_data.row]
        except (ServerError, UnicodeDecodeError) as error:  # a message may quote half a character
            is_lacking = re.search(
                "INTERNAL|Function not found|not implemented|Unsupported built-in|supported yet", str(error)
            )
            return None if is_lacking else ERROR

    return texts


def is_same(ours, theirs):
    """The last digits of a transcendental function depend on the C library."""
    try:
        return ours == theirs or (
            len(ours[0]) > 15 and "." in ours[0] and math.isclose(float(*ours), float(*theirs), rel_tol=1e-14)
        )
    except (ValueError, TypeError):
        return False


def answer(run, sql):
    try:
        return [text for (text,) in run(sql)]
    except QueryError as error:
        return Refusal(error)


def differences(run, reference, queries):
    """Wrong answers, and refusals that are not listed. `queries` pairs the name of a function or test with its SQL."""
    found, agreed = [], 0
    for name, sql in queries:
        if (theirs := reference(sql)) is None:
            continue
        ours = answer(run, sql)
        if not isinstance(ours, Refusal):
            agreed += 1
            is_fine = is_same(ours, theirs)
        else:
            is_fine = theirs == ERROR or any(name == listed and cause in ours for listed, cause, _ in REFUSED_CALLS)
        if not is_fine:
            found.append(f"{name}: {sql}\n  ours {ours}, theirs {theirs}")
    assert agreed
    return "\n".join(found)


def value_of(kind, chance):
    if kind.startswith("["):
        items = [value_of(kind[1:-1], chance) for _ in range(chance.randrange(4))]
        return f"ARRAY<{kind[1:-1]}>[{', '.join(items)}]"
    if kind.startswith("RANGE<"):
        return "RANGE({}, {})".format(*sorted(chance.sample(VALUES[kind[6:-1]], 2)))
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


def as_text(name, call):
    """This build of ZetaSQL cannot FORMAT a range."""
    return f"TO_JSON_STRING({call})" if "RANGE" in name else f"FORMAT('%T', {call})"


def test_every_signature_of_every_function(run, reference):
    chance = random.Random(SEED)
    calls = [
        (name, call_of(name, rule.parameters, chance))
        for name, rules in SCALARS.items()
        for rule in rules * 2 * ROUNDS
        if not NOT_COMPARED.fullmatch(name)
    ]
    queries = [
        (name, f"SELECT {as_text(name, call)}")
        for name, call in calls
        if not (SIZED.fullmatch(name) and re.search(r"92233|e\+|00000|1969|inf", call))
    ]
    assert not (found := differences(run, reference, queries)), found


def test_the_functions_that_are_refused_are_those_listed(language):
    lines = Path(__file__).with_name("refused_functions.txt").read_text().splitlines()
    listed = {name for line in lines for name in line.partition("#")[0].split()}
    built_in = ZetaSqlLocalService.get_instance().get_builtin_functions(language_options=language).function
    names = {".".join(function.name_path).upper() for function in built_in}
    functions = {name for name in names if not name.startswith(("$", "ST_"))}  # without operators and geography
    assert functions - {*SCALARS, *AGGREGATES, *WINDOW_FUNCTIONS} == listed


@pytest.mark.parametrize(("name", "cause", "call"), REFUSED_CALLS, ids=[call for *_, call in REFUSED_CALLS])
def test_a_listed_call_is_still_refused(run, reference, name, cause, call):
    sql = f"SELECT {as_text(name, call)}"
    assert reference(sql) not in (None, ERROR)
    with pytest.raises(QueryError, match=cause):
        run(sql)


def test_farm_fingerprint_of_every_length(run, reference):
    chance = random.Random(SEED)
    contents = [each for size in (*range(200), 1024, 4099) for each in (chance.randbytes(size), b"\xff" * size)]
    listed = ", ".join(f"'{content.hex()}'" for content in contents)
    sql = f"""SELECT FORMAT('%t', (FARM_FINGERPRINT(FROM_HEX(x)), FARM_FINGERPRINT(x || 'é')))
        FROM UNNEST([{listed}]) x WITH OFFSET n ORDER BY n"""
    assert [text for (text,) in run(sql)] == reference(sql)


def test_casts(run, reference):
    chance = random.Random(SEED)
    kinds = ["INT64", "FLOAT64", "NUMERIC", "BOOL", "STRING", "TIMESTAMP", "DATETIME", "DATE", "TIME", "INTERVAL"]
    queries = [
        (cast, f"SELECT FORMAT('%T', {cast}(x AS {target})) FROM UNNEST([{value_of(kind, chance)}]) x")
        for cast in ["CAST", "SAFE_CAST"] * ROUNDS
        for kind in kinds
        for target in kinds
    ]
    assert not (found := differences(run, reference, queries)), found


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
        ("arithmetic", f"SELECT FORMAT('%T', {number(chance.randint(1, 3))}) FROM (SELECT {row()})")
        for _ in range(120 * ROUNDS)
    ]
    assert not (found := differences(run, reference, queries)), found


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


@pytest.mark.parametrize("zone", ["UTC", "America/St_Johns"])
@pytest.mark.parametrize("sql", TIME_QUERIES, ids=lambda sql: sql.partition("\n")[0].removeprefix("-- "))
def test_times_in_the_scripts_zone(run, reference, sql, zone):
    moments = ", ".join(f"TIMESTAMP '{time}'" for time in [*TIMES, "2024-01-31 11:00:00+02", "2023-04-30 12:00:00"])
    spans = ", ".join([*VALUES["INTERVAL"], "INTERVAL '-0-1 29 24:0:0.000001' YEAR TO SECOND", "INTERVAL 24 HOUR"])
    rows = f"""WITH
        moments AS (SELECT t, DATETIME(t, 'UTC') AS dt, DATE(t, 'UTC') AS d FROM UNNEST([{moments}, NULL]) t),
        spans AS (SELECT i FROM UNNEST([{spans}, NULL]) i)
        SELECT TO_JSON_STRING(answer) FROM (\n{sql}\n) AS answer"""
    theirs = reference(rows, zone)
    assert theirs not in (None, ERROR)
    assert sorted(text for (text,) in run(f"SET @@time_zone = '{zone}'; {rows}")) == sorted(theirs)


def test_parsing_with_random_layouts(run, reference):
    """Elements repeat and contradict each other, and some texts are out of range."""
    chance = random.Random(SEED)
    elements = """%Y=2024,987 %y=68,69 %C=19 %m=2,12,13 %b=feb,MARCH %d=29,31,0 %j=60,366 %U=0,10,53 %W=0,52
        %G=2020,2021 %g=84 %H=23,24 %I=12,3 %p=pm,AM %M=59 %S=60,7 %E3S=01.25,01.1234 %E*S=5.1234567 %z=+0530,-08,+05:30
        %Ez=Z,-08:00 %Z=Asia/Tokyo,UTC-3 %s=-100 %E4Y=0044,44 %%=%"""
    models = """YYYY=2024,987 YYY=018 YY=18,7 Y=8 RR=49,50 MM=02,2,13 MON=feb Month=march,Mar DD=29,31,5 HH=12,3,0
        HH24=23,24,5 A.M.=p.m.,A.M. MI=59,60 SS=60,07 SSSSS=03723,86400 FF3=16,123,1234 TZH=-08,+5,+15 TZM=30 "1x"=1x"""

    def pair(listed):
        chosen = [each.split("=") for each in chance.sample(listed.split(), chance.randint(1, 4))]
        between = chance.choice(["", " ", "/"])
        texts = (chance.choice(choices.split(",")) for _, choices in chosen)
        return f"STRUCT('{between.join(element for element, _ in chosen)}' AS layout, '{between.join(texts)}' AS text)"

    for kind in ("TIMESTAMP", "DATETIME", "DATE", "TIME"):
        for listed, call in (
            (elements, f"SAFE.PARSE_{kind}(layout, text)"),
            (models, f"SAFE_CAST(text AS {kind} FORMAT layout)"),
        ):
            pairs = ", ".join(pair(listed) for _ in range(100 * ROUNDS))
            sql = f"SELECT FORMAT('%T', (layout, text, {call})) FROM UNNEST([{pairs}]) WITH OFFSET n ORDER BY n"
            assert [text for (text,) in run(sql)] == reference(sql)
