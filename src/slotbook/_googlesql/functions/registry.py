"""The known functions, and the choice among a function's signatures.

A signature reads `STRING INT64 -> STRING`. `[T]` is an array, and `T` is one common type for all its places. `ANY` is
any type, `KEYWORD` a word such as DAY, and `STEP` the amount in `INTERVAL 1 DAY`. A last `...` repeats.
"""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature as python_signature
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from slotbook._googlesql import types, values
from slotbook._googlesql.coercion import can_coerce, coerce, is_written_out, settled, settled_type, supertype
from slotbook._googlesql.errors import QueryError, unsupported
from slotbook._googlesql.types import Type
from slotbook._googlesql.values import Value

Body = str | Callable[..., Value]
_Function = TypeVar("_Function", bound=Callable[..., object])


class Rule(NamedTuple):
    parameters: Sequence[str]
    result: str
    body: Body  # a template for `values.apply`, or a function of the arguments


# The environment answers these, so they have a name here but no rule.
FROM_OUTSIDE = ("CURRENT_TIMESTAMP", "CURRENT_DATE", "CURRENT_DATETIME", "CURRENT_TIME", "SESSION_USER")

_scalars: dict[str, tuple[Rule, ...]] = dict.fromkeys(FROM_OUTSIDE, ())
SCALARS = MappingProxyType(_scalars)


def seal() -> None:
    """Drops the one way to change the registry, which all threads share."""
    global _scalars
    _scalars = SCALARS  # type: ignore[assignment]


def rule(names: str, signature: str, body: Body) -> None:
    """Adds a signature to each of the comma-separated names. A function that is the body decides the result's type."""
    parameters, _, result = signature.partition("->")
    for name in names.split(", "):
        _scalars[name] = (*_scalars.get(name, ()), Rule(tuple(parameters.split()), result.strip(), body))


def rules(names: str, *signatures: str) -> Callable[[_Function], _Function]:
    """`rule` as a decorator."""

    def register(function: _Function) -> _Function:
        for signature in signatures:
            rule(names, signature, function)  # type: ignore[arg-type]
        return function

    return register


def python_rules(names: str, *signatures: str) -> Callable[[_Function], _Function]:
    """Rules for a function of Python values, which DuckDB calls for each row."""

    def register(function: _Function) -> _Function:
        for signature in signatures:
            result = _type_named(signature.partition("->")[2].strip(), types.NULL)
            rule(names, signature, lambda *given, result=result: values.in_python(function, result, *given))
        return function

    return register


def parameter_kinds(name: str, position: int) -> set[str]:
    return {each.parameters[position] for each in SCALARS[name] if position < len(each.parameters)}


def call(
    name: str, arguments: Sequence[Value], named: Mapping[str, Value] | None = None, zone: Value | None = None
) -> Value:
    """`zone` is the script's time zone. A body with a parameter of that name gets it, unless the call gives one."""
    chosen, coerced, common = choose(name, SCALARS[name], arguments)
    options = dict(named or {})
    unfilled = _unfilled(chosen.body, coerced) if options or zone else set()
    if unknown := options.keys() - (unfilled - {"zone"}):
        raise unsupported(f"the named argument {min(unknown)} in this call of {name}")
    if zone and "zone" in unfilled:
        options["zone"] = zone
    if isinstance(chosen.body, str):
        return values.apply(chosen.body, _type_named(chosen.result, common), *coerced)
    return chosen.body(*coerced, **options)


def choose(name: str, candidates: Sequence[Rule], arguments: Sequence[Value]) -> tuple[Rule, list[Value], Type]:
    """The first of the rules that need the fewest coercions, the coerced arguments, and what T stands for."""
    fitting = []
    for candidate in candidates:
        if fit := _fit(list(candidate.parameters), arguments):
            changed = [given for given, wanted in zip(arguments, fit[0], strict=True) if given.type != wanted]
            fitting.append(((sum(not is_written_out(each) for each in changed), len(changed)), candidate, *fit))
    if not fitting:
        given = ", ".join(str(each.type) for each in arguments) or "no arguments"
        accepted = "; ".join(dict.fromkeys(_in_users_words(each.parameters) for each in candidates))
        kind = "function" if name[0].isalpha() else "operator"
        raise QueryError(f"No matching signature for {kind} {name} with {given}. It takes: {accepted}.")
    _, chosen, wanted_types, common = min(fitting, key=lambda each: each[0])
    return chosen, list(map(coerce, arguments, wanted_types)), common


def _unfilled(body: Body, arguments: Sequence[Value]) -> set[str]:
    if isinstance(body, str):
        return set()
    signature = python_signature(body)
    return signature.parameters.keys() - signature.bind_partial(*arguments).arguments.keys()


def _in_users_words(parameters: Sequence[str]) -> str:
    words = {"T": "any one type", "[T]": "an ARRAY", "ANY": "any type", "STEP": "INTERVAL n", "KEYWORD": "a keyword"}
    spelled = [words.get(each) or (f"ARRAY<{each[1:-1]}>" if each.startswith("[") else each) for each in parameters]
    return ", ".join(spelled).replace("n, a keyword", "n DATE_PART") or "no arguments"


def _fit(parameters: list[str], arguments: Sequence[Value]) -> tuple[list[Type], Type] | None:
    if parameters[-1:] == ["..."]:
        parameters = parameters[:-1] + parameters[-2:-1] * (len(arguments) - len(parameters) + 1)
    if len(parameters) != len(arguments):
        return None
    pairs = list(zip(parameters, arguments, strict=True))
    generic = [given for wanted, given in pairs if wanted == "T"]
    for wanted, given in pairs:
        if wanted == "[T]" and given.type.kind == "ARRAY":
            generic += [values.plain("", given.type.element)] if given.parts is None else given.parts
    common = supertype(generic)
    if common is None or (common.kind == "ARRAY" and "[T]" in parameters):
        return None
    common = settled_type(common)
    wanted_types = [settled(given).type if wanted == "ANY" else _type_named(wanted, common) for wanted, given in pairs]
    return (wanted_types, common) if all(map(can_coerce, arguments, wanted_types)) else None


def _type_named(word: str, common: Type) -> Type:
    if word.startswith("["):
        return types.array_of(_type_named(word[1:-1], common))
    if word.startswith("RANGE<"):
        return types.range_of(Type(word[6:-1]))
    return {"T": common, "STEP": types.INT64}.get(word) or Type(word)
