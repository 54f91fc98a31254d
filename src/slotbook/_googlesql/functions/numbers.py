"""Arithmetic and mathematics, with BigQuery's errors where DuckDB would give NULL, infinity or NaN."""

from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from functools import partial

from slotbook._googlesql import values
from slotbook._googlesql.coercion import coerce
from slotbook._googlesql.errors import QueryError
from slotbook._googlesql.functions import registry
from slotbook._googlesql.functions.registry import python_rules, rule, rules
from slotbook._googlesql.types import FLOAT64, INT64, NUMERIC
from slotbook._googlesql.values import Value, apply, failing

_EXACT = Context(prec=100)
_KINDS = ("INT64", "FLOAT64", "NUMERIC")
_ROUNDING_MODES = {"ROUND_HALF_AWAY_FROM_ZERO": ROUND_HALF_UP, "ROUND_HALF_EVEN": ROUND_HALF_EVEN, "TRUNC": ROUND_DOWN}


def _finite(template: str, *given: Value) -> Value:
    """A float computation that fails if finite operands give infinity or NaN."""
    are_finite = " AND ".join(f"isfinite(${n})" for n in range(1, len(given) + 1))
    message = "Floating point error: the result overflows or is undefined"
    return apply(failing(f"NOT isfinite({template}) AND {are_finite}", message, template), FLOAT64, *given)


def _as_numeric(exact: Decimal) -> Decimal:
    if abs(exact) >= 10**30 or (rounded := exact.quantize(Decimal("1e-9"), ROUND_HALF_UP, _EXACT)).adjusted() >= 29:
        raise QueryError("NUMERIC overflow.")
    return rounded


def _numeric_product(left: Decimal, right: Decimal) -> Decimal:
    return _as_numeric(_EXACT.multiply(left, right))


def _multiply_numerics(left: Value, right: Value) -> Value:
    # DuckDB's product has 18 decimals, which leaves it too few digits past 1e20.
    fast = f"TRY(({left.sql} * {right.sql})::{NUMERIC.duckdb})"
    return Value(f"coalesce({fast}, {values.in_python(_numeric_product, NUMERIC, left, right).sql})", NUMERIC)


def _divide(dividend: Value, divisor: Value) -> Value:
    operands = coerce(dividend, FLOAT64), coerce(divisor, FLOAT64)
    if dividend.type == FLOAT64:
        return values.once(operands, lambda top, bottom: _nonzero(top, bottom, _finite("($1 / $2)", top, bottom)))
    if divisor.known:
        return apply("($1 / $2)", FLOAT64, *operands)
    return apply(failing("$2 = 0 AND $1 IS NOT NULL", "Division by zero", "$1 / $2"), FLOAT64, *operands)


def _nonzero(dividend: Value, divisor: Value, result: Value) -> Value:
    return Value(
        failing(f"{divisor.sql} = 0 AND {dividend.sql} IS NOT NULL", "Division by zero", result.sql), result.type
    )


for _sign in "+-*":
    rule(_sign, "INT64 INT64 -> INT64", f"($1 {_sign} $2)")
    rule(_sign, "FLOAT64 FLOAT64", partial(_finite, f"($1 {_sign} $2)"))
rule("+", "NUMERIC NUMERIC -> NUMERIC", "($1 + $2)")
rule("-", "NUMERIC NUMERIC -> NUMERIC", "($1 - $2)")
rule("*", "NUMERIC NUMERIC", lambda *given: values.once(given, _multiply_numerics))
rule("/", "INT64 INT64", _divide)
rule("/", "FLOAT64 FLOAT64", _divide)


@python_rules("/", "NUMERIC NUMERIC -> NUMERIC")
def _numeric_quotient(dividend: Decimal, divisor: Decimal) -> Decimal:
    if not divisor:
        raise QueryError("Division by zero.")
    return _as_numeric(_EXACT.divide(dividend, divisor))


def _safely(operator: str, *given: Value) -> Value:
    def attempt(*bound: Value) -> Value:
        # Zero is the common case, and an error for each row would be slow.
        operands = [bound[0], apply("nullif($1, 0)", bound[1].type, bound[1])] if operator == "/" else bound
        return registry.call(operator, operands)

    return values.tried(given, attempt)


for _kind in _KINDS:
    for _name, _sign in (("ADD", "+"), ("SUBTRACT", "-"), ("MULTIPLY", "*"), ("DIVIDE", "/")):
        rule(f"SAFE_{_name}", f"{_kind} {_kind}", partial(_safely, _sign))
    rule("SAFE_NEGATE", _kind, partial(_safely, "UNARY -"))
    rule("UNARY -", f"{_kind} -> {_kind}", "(0::BIGINT - $1)" if _kind == "INT64" else "(- $1)")
    rule("UNARY +", f"{_kind} -> {_kind}", "$1")
    rule("ABS", f"{_kind} -> {_kind}", "abs($1)")
rule("SIGN", "INT64 -> INT64", "sign($1)::BIGINT")
rule("SIGN", "FLOAT64 -> FLOAT64", "CASE WHEN isnan($1) THEN $1 ELSE sign($1) END")
rule("SIGN", "NUMERIC -> NUMERIC", f"sign($1)::{NUMERIC.duckdb}")
rule("DIV", "INT64 INT64 -> INT64", failing("$2 = 0 AND $1 IS NOT NULL", "Division by zero", "$1 // $2"))
rule("MOD", "INT64 INT64 -> INT64", failing("$2 = 0 AND $1 IS NOT NULL", "Division by zero", "$1 % if($2 = -1, 1, $2)"))
rule("MOD", "NUMERIC NUMERIC -> NUMERIC", failing("$2 = 0 AND $1 IS NOT NULL", "Division by zero", "$1 % $2"))
rule("IEEE_DIVIDE", "FLOAT64 FLOAT64 -> FLOAT64", "($1 / $2)")
rule("IS_INF", "FLOAT64 -> BOOL", "isinf($1)")
rule("IS_NAN", "FLOAT64 -> BOOL", "isnan($1)")
rule("RAND", "", partial(values.random, "random()", FLOAT64))
rule("UNARY ~", "INT64 -> INT64", "(~ $1)")
rule("&", "INT64 INT64 -> INT64", "($1 & $2)")
rule("|", "INT64 INT64 -> INT64", "($1 | $2)")
rule("^", "INT64 INT64 -> INT64", "xor($1, $2)")
rule("BIT_COUNT", "INT64 -> INT64", "bit_count($1)::BIGINT")
for _sign in ("<<", ">>"):
    _shifted = f"($1::BIT {_sign} least($2, 64)::INTEGER)::BIGINT + 0 * sign($2)"
    rule(_sign, "INT64 INT64 -> INT64", failing("$2 < 0 AND $1 IS NOT NULL", "A shift must not be negative", _shifted))

_REAL_FUNCTIONS = {
    **{name: f"{name.lower()}($1)" for name in ("SQRT", "CBRT", "EXP", "LN", "LOG10", "SIN", "COS", "TAN", "ASIN")},
    **{name: f"{name.lower()}($1)" for name in ("ACOS", "ATAN", "SINH", "COSH", "TANH", "ASINH", "ACOSH", "ATANH")},
    **{name: f"(1 / {of}($1))" for name, of in (("COT", "tan"), ("SEC", "cos"), ("CSC", "sin"))},
    **{name: f"(1 / {of}($1))" for name, of in (("COTH", "tanh"), ("SECH", "cosh"), ("CSCH", "sinh"))},
    "LOG": "ln($1)",
}
for _name, _template in _REAL_FUNCTIONS.items():
    rule(_name, "FLOAT64", partial(_finite, _template))
rule("LOG", "FLOAT64 FLOAT64", partial(_finite, "(ln($1) / if($2 > 0 AND isfinite($2), ln($2), 0 * $2))"))
rule("POW, POWER", "FLOAT64 FLOAT64", partial(_finite, "pow($1, $2)"))
rule("ATAN2", "FLOAT64 FLOAT64 -> FLOAT64", "atan2($1, $2)")


def _numeric_function(name: str, *operands: Decimal) -> Decimal:
    first = operands[0]
    try:
        if name == "POW":
            return _as_numeric(_EXACT.power(first, operands[1]) if operands[1] else Decimal(1))
        if name == "DIV":
            return _as_numeric(_EXACT.divide_int(*operands))
        if name == "CBRT":
            return _as_numeric(_EXACT.power(first.copy_abs(), _EXACT.divide(1, 3)).copy_sign(first))
        if name == "LOG" and len(operands) == 2 and operands[1]:
            return _as_numeric(_EXACT.divide(_EXACT.ln(first), _EXACT.ln(operands[1])))
        return _as_numeric(getattr(_EXACT, "ln" if name == "LOG" else name.lower())(*operands))
    except (ArithmeticError, TypeError):
        raise QueryError(f"{name} is undefined for {', '.join(f'{each:f}' for each in operands)}.") from None


def _of_numerics(name: str, *given: Value) -> Value:
    return values.in_python(_numeric_function, NUMERIC, values.keyword(name), *given)


for _name in ("SQRT", "CBRT", "EXP", "LN", "LOG", "LOG10"):
    rule(_name, "NUMERIC", partial(_of_numerics, _name))
for _names in ("POW, POWER", "LOG", "DIV"):
    rule(_names, "NUMERIC NUMERIC", partial(_of_numerics, _names[:3]))

for _names, _function in (("ROUND", "round"), ("TRUNC", "trunc"), ("CEIL, CEILING", "ceil"), ("FLOOR", "floor")):
    rule(_names, "FLOAT64 -> FLOAT64", f"{_function}($1)")
    rule(_names, "NUMERIC -> NUMERIC", f"{_function}($1)::{NUMERIC.duckdb}")


def _rounded(number: Decimal, digits: int, mode: str) -> Decimal:
    if mode not in _ROUNDING_MODES:
        raise QueryError(f"Unknown rounding mode: {mode}.")
    return number.quantize(Decimal(1).scaleb(-max(-400, min(digits, 400))), _ROUNDING_MODES[mode], Context(prec=800))


def _rounded_float(number: float, digits: int, mode: str) -> float:
    exact = Decimal(number)
    return float(_rounded(exact, digits, mode)) if exact.is_finite() else number


def _rounded_numeric(number: Decimal, digits: int, mode: str) -> Decimal:
    return _as_numeric(_rounded(number, digits, mode))


@rules("ROUND", "FLOAT64 INT64", "NUMERIC INT64", "NUMERIC INT64 STRING")
def _round(number: Value, digits: Value, mode: Value | None = None) -> Value:
    if mode is None and digits.known in range(10):
        if number.type == NUMERIC:
            return apply(f"round($1, {digits.known})::{NUMERIC.duckdb}", NUMERIC, number)
        # 1.115 is a little under that, but times 100 it is 111.5. printf sees the difference, and round true halves.
        is_false_half = f"abs($1 * 1e{digits.known} % 1) = 0.5 AND $1 * {2 ** (digits.known + 1)} % 1 != 0"
        exact, fast = f"printf('%.{digits.known}f', $1)::DOUBLE", f"round($1, {digits.known})"
        return apply(
            f"CASE WHEN {is_false_half} OR abs($1) >= 1e{15 - digits.known} THEN {exact} ELSE {fast} END",
            FLOAT64,
            number,
        )
    mode = mode or values.keyword("ROUND_HALF_AWAY_FROM_ZERO")
    if number.type == NUMERIC:
        return values.in_python(_rounded_numeric, NUMERIC, number, digits, mode)
    # A NaN that Python returns would reach DuckDB as NULL.
    rounded = values.in_python(_rounded_float, FLOAT64, number, digits, mode)
    return apply("CASE WHEN isnan($1) AND $2 IS NOT NULL THEN $1 ELSE $3 END", FLOAT64, number, digits, rounded)


@rules("TRUNC", "FLOAT64 INT64", "NUMERIC INT64")
def _truncate(number: Value, digits: Value) -> Value:
    return _round(number, digits, values.keyword("TRUNC"))


@rules("RANGE_BUCKET", "T [T]")
def _range_bucket(point: Value, bounds: Value) -> Value:
    is_unfit = "list_count($2) < len($2) OR list_sort($2) != $2"
    below = "len(list_filter($2, lambda bound: bound <= $1))"
    bucket = failing(is_unfit, "The bounds of RANGE_BUCKET must be sorted and not NULL", below)
    is_number = "NOT isnan($1)" if point.type == FLOAT64 else "$1 IS NOT NULL"
    return apply(f"CASE WHEN {is_number} THEN {bucket} END", INT64, point, bounds)
