"""Undoes what spreadsheets do to times and numbers.

Whether 03/04/2025 is in March is a fact about a whole file, so it is settled here, before staging reads single rows.
"""

from collections.abc import Iterable, Mapping

import duckdb

from slotbook._landing.columns import view_columns
from slotbook._landing.inputs import InputFile
from slotbook._landing.statements import is_one_of
from slotbook._store.database import literal

_LOCAL_DATE = r"'^(\d{1,2})([/.-])(\d{1,2})[/.-](\d{4}|\d{2})(?:,?[ T](.*))?$'"
_NAMED_MONTH = r"'^(\d{1,2}[ -])?[A-Za-z]{3,9}[ -]\d'"
_DAY_NUMBER = r"'^[3-7]\d{4}([.,]\d+)?$'"  # days since 1899-12-30, for the years 1982 to 2119
_TWELVE_HOUR = r"'(?i)\d\s?[ap]m\b'"
_GROUPED = "'^[1-9]\\d{0,2}([,.'' \u00a0\u202f\u2019]\\d{3})+([.,]0{1,2})?$'"
_ROUNDED = r"'^\d([.,]\d{1,8})?[Ee]\+\d+$'"
_RESPELLED_TYPES = ("timestamp", "date", "bigint", "double")
_MONTH_FORMATS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def settle(
    db: duckdb.DuckDBPyConnection, rows: str, files: Mapping[int, InputFile], columns: Iterable[str]
) -> str | None:
    """SQL for `record` in the standard spellings, or None if it has no others. Ambiguous files are refused."""
    types = {name: view_columns()[name] for name in columns if view_columns().get(name) in _RESPELLED_TYPES}
    if not types:
        return None
    found: dict[int, dict[str, tuple[str, str]]] = {}
    respelled: set[str] = set()
    for number, name, spelling, example in db.execute(_survey(rows, types)).fetchall():
        found.setdefault(number, {}).setdefault(spelling, (name, example))
        respelled.add(name)
    for number, spellings in found.items():
        if reason := _ambiguity(spellings):
            files[number].refuse(reason)
    if not respelled:
        return None
    day_first = is_one_of("file", (number for number, spellings in found.items() if "day first" in spellings))
    pairs = (f"'{name}', {_standard(name, types[name], day_first)}" for name in sorted(respelled))
    return f"cast(json_merge_patch(record, json_object({', '.join(pairs)})) as varchar)"


def _survey(rows: str, types: Mapping[str, str]) -> str:
    """One example of each unusual spelling, per file and column."""
    first, second = (f"try_cast(regexp_extract(text, {_LOCAL_DATE}, {group}) as integer)" for group in (1, 3))
    return f"""
        select file, name,
            case
                when type = 'double' then case when regexp_matches(text, '^\\d+,\\d+$') then 'plain' end
                when type = 'bigint' then case
                    when not is_quoted then null
                    when regexp_matches(text, {_ROUNDED}) then 'rounded'
                    when regexp_matches(text, '^[1-9]\\d{{0,2}}[.,]000$') then 'thousands or decimals'
                    when regexp_matches(text, '^(0|\\d{{4,}})[.,]\\d{{3}}$') then 'decimals'
                    when regexp_matches(text, {_GROUPED}) then 'thousands'
                    when regexp_matches(text, '^\\d+,0+$') then 'plain'
                end
                when regexp_matches(text, {_LOCAL_DATE}) then case
                    when {first} > 12 and {second} > 12 or {first} = {second} then 'plain'
                    when {first} > 12 or regexp_extract(text, {_LOCAL_DATE}, 2) = '.' then 'day first'
                    when {second} > 12 then 'month first'
                    else 'either first'
                end
                when regexp_matches(text, {_ROUNDED}) then 'rounded'
                when regexp_matches(text, {_NAMED_MONTH}) or regexp_matches(text, {_DAY_NUMBER})
                    or regexp_matches(text, {_TWELVE_HOUR}) then 'plain'
            end as spelling,
            min(text)
        from (
            select file, name, type, trim(cell, '"') as text, starts_with(cell, '"') as is_quoted
            from (
                select file, unnest({list(types)}) as name, unnest({list(types.values())}) as type,
                    cast(unnest(json_extract(record, {[f"$.{name}" for name in types]})) as varchar) as cell
                from ({rows})
            )
            where not regexp_full_match(cell, '"?(\\d{{1,4}}|\\d{{6,}}|\\d{{4}}-[^MmAaPp]*|null)"?')
        )
        where spelling is not null
        group by all
        order by all
    """


def _ambiguity(spellings: Mapping[str, tuple[str, str]]) -> str | None:
    def example(spelling: str) -> str:
        name, text = spellings[spelling]
        return f"{text[:40]} in {name}"

    advice = "Write times like 2025-03-04 10:00:00"
    if "day first" in spellings and "month first" in spellings:
        return f"has dates in two orders: {example('day first')} and {example('month first')}. {advice}"
    if "either first" in spellings and "day first" not in spellings and "month first" not in spellings:
        return f"has ambiguous dates: {example('either first')} could be day first or month first. {advice}"
    if "rounded" in spellings:
        return f"has numbers that a spreadsheet rounded: {example('rounded')}. Load the original export"
    if "thousands" in spellings and "decimals" in spellings:
        return f"has ambiguous numbers: {example('thousands')} beside {example('decimals')}"
    if "thousands or decimals" in spellings and "thousands" not in spellings:
        return f"has ambiguous numbers: {example('thousands or decimals')}. Write them without separators"
    return None


def _standard(name: str, type_name: str, day_first: str) -> str:
    """What cannot be read stays as it is, for staging to set aside."""
    text = f"(record ->> '$.{name}')"
    if type_name == "double":
        return f"replace({text}, ',', '.')"
    if type_name == "bigint":
        return rf"""
            case when json_type(record, '$.{name}') = 'VARCHAR' and regexp_matches({text}, {_GROUPED})
                then regexp_replace(regexp_replace({text}, '[.,]0{{1,2}}$', ''), '\D', '', 'g')
                else regexp_replace({text}, '^(\d+)[.,]0+$', '\1')
            end
        """
    first, second, year, time = (f"regexp_extract({text}, {_LOCAL_DATE}, {group})" for group in (1, 3, 4, 5))
    month_and_day = f"if({day_first}, {second} || '-' || {first}, {first} || '-' || {second})"
    named = r"'^(.*?\d{4}),?(?: at)? ?(.*)$'"
    named_date = f"regexp_replace(regexp_extract({text}, {named}, 1), '[-, ]+', ' ', 'g')"
    days_since_1970 = f"(cast(replace({text}, ',', '.') as double) - 25569)"
    iso = f"""
        case
            when regexp_matches({text}, {_LOCAL_DATE})
                then lpad({year}, 4, '20') || '-' || {month_and_day} || ' ' || {time}
            when regexp_matches({text}, {_NAMED_MONTH})
                then strftime(try_strptime({named_date}, {list(_MONTH_FORMATS)}), '%Y-%m-%d ')
                    || regexp_extract({text}, {named}, 2)
            when regexp_matches({text}, {_DAY_NUMBER})
                then cast(epoch_ms(cast({days_since_1970} * 86400000 as bigint)) as varchar)
        end
    """
    return f"list_transform([trim(coalesce({iso}, {text}))], lambda time: {_on_24_hour_clock('time')})[1]"


def _on_24_hour_clock(text: str) -> str:
    clock = literal(r"(?i)^(.*[ T])(\d{1,2})(:[0-9:.]+)[\s\x{202f}]?([ap])m\b(.*)$")
    date, hour, rest, half, zone = (f"regexp_extract({text}, {clock}, {group})" for group in range(1, 6))
    hour_of_day = f"try_cast({hour} as integer) % 12 + if(lower({half}) = 'p', 12, 0)"
    return f"coalesce({date} || lpad(cast({hour_of_day} as varchar), 2, '0') || {rest} || {zone}, {text})"
