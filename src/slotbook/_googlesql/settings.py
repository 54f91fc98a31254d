"""What a query is told from outside its text."""

from collections.abc import Callable, Mapping
from datetime import datetime
from types import MappingProxyType
from typing import NamedTuple

from slotbook._googlesql.values import Value

MAX_QUERY_LENGTH = 1024 * 1024


class Settings(NamedTuple):
    project: str | None = None
    region: str | None = None
    principal: str | None = None
    as_of: datetime | None = None  # naive, in UTC
    all_history: bool = False
    strict: bool = False
    parameters: Mapping[str, Value] = MappingProxyType({})  # those by position are named ?1, ?2 and so on
    default_dataset: str | None = None
    time_zone: str | None = None
    read_descriptions: Callable[[], Mapping[str, Mapping[str, str]]] = dict  # of each mart's columns
