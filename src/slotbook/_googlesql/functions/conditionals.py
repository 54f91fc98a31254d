"""Functions that choose among their arguments, and evaluate only the chosen one."""

from slotbook._googlesql import types, values
from slotbook._googlesql.functions.comparisons import compare
from slotbook._googlesql.functions.registry import rule, rules
from slotbook._googlesql.values import Value, apply

rule("IF", "BOOL T T -> T", "CASE WHEN $1 THEN $2 ELSE $3 END")
rule("IFNULL", "T T -> T", "coalesce($1, $2)")
for _kind in ("INT64", "FLOAT64", "NUMERIC"):
    rule("ZEROIFNULL", f"{_kind} -> {_kind}", "coalesce($1, 0)")
    rule("NULLIFZERO", f"{_kind} -> {_kind}", "nullif($1, 0)")


@rules("COALESCE", "T ...")
def _coalesce(*given: Value) -> Value:
    return Value(f"coalesce({', '.join(each.sql for each in given)})", given[0].type)


@rules("NULLIF", "T T")
def _null_if(*given: Value) -> Value:
    return values.once(
        given,
        lambda value, other: apply("CASE WHEN $1 THEN NULL ELSE $2 END", value.type, compare("=", value, other), value),
    )


@rules("ERROR", "STRING")
def _error(message: Value) -> Value:
    # Like NULL, it takes the type that its place needs.
    return Value(f"(CASE WHEN {values.marked(f'concat({message.sql})')}::BOOLEAN THEN NULL END)", types.NULL)


@rules("TYPEOF", "ANY")
def _type_of(value: Value) -> Value:
    return values.constant(str(value.type), types.STRING)
