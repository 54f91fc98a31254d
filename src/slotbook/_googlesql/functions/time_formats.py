"""FORMAT_TIMESTAMP and its kin."""

import re

from slotbook._googlesql import values
from slotbook._googlesql.errors import unsupported
from slotbook._googlesql.functions.registry import rule
from slotbook._googlesql.functions.zones import to_shown_local
from slotbook._googlesql.types import DATE, DATETIME, STRING, TIME, TIMESTAMP, Type
from slotbook._googlesql.values import Value, apply, failing

# An element, or the text between two. Python and DuckDB read this pattern alike.
PIECE = r"(?s)%(?:E[0-9]+S|E\*S|E4Y|Ez|.)?|[^%]+"
SHORTHANDS = {
    "%F": "%Y-%m-%d",
    "%T": "%H:%M:%S",
    "%X": "%H:%M:%S",
    "%R": "%H:%M",
    "%D": "%m/%d/%y",
    "%x": "%m/%d/%y",
    "%h": "%b",
    "%r": "%I:%M:%S %p",
    "%c": "%a %b %e %H:%M:%S %Y",
    "%n": "\n",
    "%t": "\t",
}
# $1 is the local time and $2 the instant.
_OFFSET = "((epoch_us($1) - epoch_us($2)) // 60000000)"
_SIGN, _HOURS, _MINUTES = f"if({_OFFSET} < 0, '-', '+')", f"abs({_OFFSET}) // 60", f"abs({_OFFSET}) % 60"
_DATE_ELEMENTS = {
    **{f"%{letter}": f"strftime($1, '%{letter}')" for letter in "aAbBdjmuUVwWy"},
    "%Y": "year($1)::VARCHAR",
    "%E4Y": "printf('%04d', year($1))",
    "%C": "printf('%02d', year($1) // 100)",
    "%G": "isoyear($1)::VARCHAR",
    "%g": "printf('%02d', isoyear($1) % 100)",
    "%J": "printf('%03d', (week($1) - 1) * 7 + isodow($1))",
    "%e": "printf('%2d', day($1))",
    "%Q": "quarter($1)::VARCHAR",
}
_CLOCK_ELEMENTS = {
    **{f"%{letter}": f"strftime($1, '%{letter}')" for letter in "HIMSp"},
    **{f"%E{n}S": f"rpad(strftime($1, '%S.%f'), {n + 3 if n else 2}, '0')" for n in range(13)},
    "%E*S": r"regexp_replace(strftime($1, '%S.%f'), '\.?0*$', '')",
    "%P": "lower(strftime($1, '%p'))",
    "%k": "printf('%2d', hour($1))",
    "%l": "printf('%2d', (hour($1) + 11) % 12 + 1)",
}
_EPOCH_ELEMENTS = {"%s": "(epoch_us(date_trunc('second', $2)) // 1000000)::VARCHAR"}
_ZONE_ELEMENTS = {
    "%z": f"printf('%s%02d%02d', {_SIGN}, {_HOURS}, {_MINUTES})",
    "%Ez": f"printf('%s%02d:%02d', {_SIGN}, {_HOURS}, {_MINUTES})",
    "%Z": f"CASE WHEN {_OFFSET} = 0 THEN 'UTC' WHEN {_MINUTES} = 0 THEN printf('UTC%s%d', {_SIGN}, {_HOURS}) "
    f"ELSE printf('UTC%s%02d%02d', {_SIGN}, {_HOURS}, {_MINUTES}) END",
}
ELEMENTS = {
    DATE: _DATE_ELEMENTS,
    TIME: _CLOCK_ELEMENTS,
    DATETIME: _DATE_ELEMENTS | _CLOCK_ELEMENTS | _EPOCH_ELEMENTS,
    TIMESTAMP: _DATE_ELEMENTS | _CLOCK_ELEMENTS | _EPOCH_ELEMENTS | _ZONE_ELEMENTS,
}


def format_time(layout: Value, value: Value, zone: Value | None = None) -> Value:
    templates = _templates(value.type)

    def written(local: Value, instant: Value, layout: Value) -> Value:
        if layout.known is None:
            text = apply(_for_any_layout(templates), STRING, local, instant, layout)
        else:
            pieces = [_written(piece, templates, local, instant) for piece in re.findall(PIECE, layout.known) or [""]]
            text = Value(f"concat({', '.join(piece.sql for piece in pieces)})", STRING)
        return apply("CASE WHEN $1 IS NOT NULL THEN $2 END", STRING, local, text)

    moment = apply("(DATE '1970-01-01' + $1)", DATETIME, value) if value.type == TIME else value
    return values.once([moment, layout], lambda at, text: values.once([to_shown_local(at, zone), at, text], written))


def _templates(of_type: Type) -> dict[str, str]:
    """For every documented element. One that the type lacks stays as it is written."""
    own = ELEMENTS[of_type]
    templates = {element: f"'{element}'" for element in (*ELEMENTS[TIMESTAMP], *SHORTHANDS, "%")} | own | {"%%": "'%'"}
    for shorthand, layout in SHORTHANDS.items():
        if all(element in own for element in re.findall("%.", layout)):
            templates[shorthand] = " || ".join(own.get(piece, f"'{piece}'") for piece in re.findall(PIECE, layout))
    return templates


def _written(piece: str, templates: dict[str, str], local: Value, instant: Value) -> Value:
    if piece in templates:
        return apply(templates[piece], STRING, local, instant)
    if piece.startswith("%"):
        raise unsupported(f"the format element {piece}, which Google does not document")
    return values.constant(piece, STRING)


def _for_any_layout(templates: dict[str, str]) -> str:
    """For a layout at $3 that is computed as the query runs."""
    cases = " ".join(f"WHEN '{element}' THEN {template}" for element, template in templates.items())
    other = failing("piece[1] = '%'", "slotbook does not support this format element", "piece", culprit="piece")
    pieces = f"list_transform(regexp_extract_all($3, '{PIECE}'), lambda piece: CASE piece {cases} ELSE {other} END)"
    return f"if($3 = '', '', list_aggregate({pieces}, 'string_agg', ''))"


for _type in ELEMENTS:
    rule(f"FORMAT_{_type}", f"STRING {_type}", format_time)
rule("FORMAT_DATE, FORMAT_DATETIME", "STRING TIMESTAMP", format_time)
rule("FORMAT_DATE, FORMAT_TIMESTAMP", "STRING DATETIME", format_time)
rule("FORMAT_DATE, FORMAT_DATETIME, FORMAT_TIMESTAMP", "STRING TIMESTAMP STRING", format_time)
