"""The errors that users see. A caller such as a server tells them apart by class."""

from typing import Any

from slotbook._load_result import LoadResult


class SlotbookError(Exception):
    """A failure whose message names the cause. The command line prints it without a traceback.

    Attributes:
        result: What the call would have returned, if it did some or all of its work before it failed. Else None.
    """

    def __init__(self, *args: object, result: object = None) -> None:
        super().__init__(*args)
        self.result: Any = result


class BadArgumentError(SlotbookError, ValueError):
    """An argument is wrong whatever the store holds. On the command line this is wrong usage.

    Attributes:
        argument: The keyword at fault, or None if several are.
    """

    def __init__(self, message: str, argument: str | None = None) -> None:
        super().__init__(message)
        self.argument = argument


class BadQueryError(SlotbookError):
    """The SQL is wrong, is not supported, or failed on its data."""


class NotFoundError(SlotbookError):
    """There is no such store, table, view, batch or input file, or the store is empty."""


class DeniedError(SlotbookError):
    """BigQuery would refuse the principal this view, or Google refused a pull's credentials."""


class BusyError(SlotbookError):
    """Another program or thread held the store for longer than the wait allowed. Trying again may work."""


class DamagedError(SlotbookError):
    """Files of the store are missing or changed."""


class SetAsideError(SlotbookError):
    """Some files or records were set aside. The rest is loaded."""

    result: LoadResult


class StaleError(SlotbookError):
    """The newest job is older than `max_age` allows, or there is none."""


class CancelledError(SlotbookError):
    """The caller stopped the query, or Ctrl-C a pull."""


class TimeLimitError(CancelledError):
    """The query ran past its time limit."""
