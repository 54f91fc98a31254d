"""Comparisons. DuckDB finds NaN equal to itself and above every number, and a NULL field equal to a NULL field."""

from collections.abc import Sequence
from functools import partial

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import coerce, unified
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import registry
from slotbook._googlesql.functions.registry import rule
from slotbook._googlesql.types import BOOL, FLOAT64, STRING
from slotbook._googlesql.values import Value, apply


def comparable(given: Sequence[Value], operator: str) -> list[Value]:
    operands = unified(given, f"The operands of {operator}")
    is_ordering = operator in ("<", "<=", ">", ">=", "BETWEEN", "GREATEST", "LEAST")
    if operands[0].type.contains("ARRAY", "JSON", types.SKETCH.kind, *["STRUCT"] * is_ordering):
        raise QueryError(f"{operator} is not defined for values of type {operands[0].type}.")
    return operands


def compare(operator: str, left: Value, right: Value) -> Value:
    left, right = comparable([left, right], operator)
    if operator == "!=" and left.type.contains("STRUCT", "FLOAT64"):
        return apply("(NOT $1)", BOOL, compare("=", left, right))
    if left.type.kind == "STRUCT":
        return values.once([left, right], _equal_fields)
    if left.type == FLOAT64:
        return apply(f"($1 {operator} $2 AND NOT isnan(abs($1) + abs($2)))", BOOL, left, right)
    return apply(f"($1 {operator} $2)", BOOL, left, right)


def _equal_fields(left: Value, right: Value) -> Value:
    tests = " AND ".join(
        compare("=", *pair).sql for pair in zip(values.fields(left), values.fields(right), strict=True)
    )
    return Value(f"CASE WHEN {left.sql} IS NOT NULL AND {right.sql} IS NOT NULL THEN {tests} END", BOOL)


def is_distinct(left: Value, right: Value) -> Value:
    return apply("($1 IS DISTINCT FROM $2)", BOOL, *unified([left, right], "The operands of IS DISTINCT FROM"))


def between(*operands: Value) -> Value:
    coerced = comparable(operands, "BETWEEN")
    if coerced[0].type != FLOAT64:
        return apply("($1 BETWEEN $2 AND $3)", BOOL, *coerced)
    return values.once(
        coerced,
        lambda value, low, high: apply("($1 AND $2)", BOOL, compare(">=", value, low), compare("<=", value, high)),
    )


def case_tests(compared: Sequence[Value]) -> tuple[str, list[str]]:
    """What stands between CASE and WHEN, and after each WHEN."""
    subject, *choices = comparable(compared, "CASE")
    if subject.type.contains("STRUCT", "FLOAT64"):
        return "", [compare("=", subject, choice).sql for choice in choices]
    return f"{subject.sql} ", [choice.sql for choice in choices]


def in_list(value: Value, candidates: Sequence[Value]) -> Value:
    value, *choices = comparable([value, *candidates], "IN")
    if value.type.contains("STRUCT", "FLOAT64"):
        return in_array(value, values.array(choices, value.type))
    return Value(f"({value.sql} IN ({', '.join(choice.sql for choice in choices)}))", BOOL)


def in_array(value: Value, elements: Value) -> Value:
    def tested(bound: Value, candidates: Value) -> Value:
        return _any_true(values.each_element(candidates, partial(compare, "=", bound)))

    _, operands, _ = registry.choose("IN UNNEST", [registry.Rule(["T", "[T]"], "BOOL", "")], [value, elements])
    return values.once(operands, tested)


def like_many(value: Value, patterns: Value, *, needs_all: bool) -> Value:
    def tested(text: Value, candidates: Value) -> Value:
        results = values.each_element(candidates, lambda pattern: registry.call("LIKE", [text, pattern]))
        if not needs_all:
            return _any_true(results)
        return apply("(NOT $1)", BOOL, _any_true(values.each_element(results, partial(apply, "(NOT $1)", BOOL))))

    return values.once([coerce(value, STRING), coerce(patterns, types.array_of(STRING))], tested)


def _any_true(results: Value) -> Value:
    """OR over an array: false for an empty or NULL one."""
    return apply("CASE WHEN true IN $1 THEN true WHEN list_count($1) < len($1) THEN NULL ELSE false END", BOOL, results)


def _like(text: Value, pattern: Value) -> Value:
    # An escape character keeps DuckDB from turning a prefix into a range.
    needs_escape = pattern.known is None or "\\" in pattern.known
    return apply("($1 LIKE $2 ESCAPE '\\')" if needs_escape else "($1 LIKE $2)", BOOL, text, pattern)


def _extreme(name: str, *given: Value) -> Value:
    """DuckDB's skip NULLs."""

    def of(*bound: Value) -> Value:
        listed = ", ".join(each.sql for each in bound)
        has_null = " OR ".join(f"{each.sql} IS NULL" for each in bound)
        nan = f" WHEN isnan(greatest({listed})) THEN 'nan'::DOUBLE" if bound[0].type == FLOAT64 else ""
        return Value(f"CASE WHEN {has_null} THEN NULL{nan} ELSE {name.lower()}({listed}) END", bound[0].type)

    return values.once(comparable(given, name), of)


for _operator in ("=", "!=", "<", "<=", ">", ">="):
    rule(_operator, "T T", partial(compare, _operator))
for _name in ("GREATEST", "LEAST"):
    rule(_name, "T ...", partial(_extreme, _name))
rule("IS DISTINCT FROM", "T T", is_distinct)
rule("IS NULL", "ANY -> BOOL", "($1 IS NULL)")
rule("IS UNKNOWN", "BOOL -> BOOL", "($1 IS NULL)")
rule("IS TRUE", "BOOL -> BOOL", "($1 IS TRUE)")
rule("IS FALSE", "BOOL -> BOOL", "($1 IS FALSE)")
rule("LIKE", "STRING STRING", _like)
