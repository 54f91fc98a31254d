"""Whose work a report covers, and on which days."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

import duckdb

from slotbook._costs.chargeback import choose
from slotbook._costs.period import Row, named_rows
from slotbook._errors import NotFoundError
from slotbook._planning.window import Window
from slotbook._store.database import literal
from slotbook._wording import listed

_NEAR_NAMES = 8


@dataclass(frozen=True)
class Scope:
    """`by` is the dimension of `chargeback` that names the teams. With no `owner`, everyone's work counts."""

    db: duckdb.DuckDBPyConnection
    window: Window
    by: str
    owner: str | None = None

    def choose(self) -> None:
        """Sets the variables that the marts follow."""
        choose(self.db, [self.by], "hour", self.window.first_day, self.window.last_day)
        if self.owner is not None:
            self.db.execute(f"set variable slotbook_owner = {literal(self.owner)}")

    def rows(self, sql: str) -> list[Row]:
        self.choose()
        return named_rows(self.db, sql)

    def of_owner(self, wanted: str, names: dict[str, str]) -> "Scope":
        """`names` has what each owner is called. A folder goes by its number or its name."""
        number = wanted.removeprefix("folders/") if self.by == "folder" else wanted
        matches = [number] if number in names else [owner for owner, name in names.items() if name == wanted]
        if len(matches) == 1:
            return replace(self, owner=matches[0])
        if matches:
            raise NotFoundError(f"Several folders are named {wanted!r}. Give its number: {listed(matches, 20)}.")
        by_case = {name.casefold(): name for name in names.values()}
        near = [by_case[name] for name in get_close_matches(wanted.casefold(), by_case, _NEAR_NAMES)]
        hint = "The nearest names are" if near else "The owners are"
        choices = listed([repr(name) for name in near or names.values()], _NEAR_NAMES)
        raise NotFoundError(f"No owner {wanted!r} has any cost or saving from {self.window}. {hint}: {choices}.")
