"""The errors that users see. A caller such as a server tells them apart by class."""


class SlotbookError(Exception):
    """A failure whose message names the cause. The command line prints it without a traceback."""


class BadQueryError(SlotbookError):
    """The SQL is wrong, is not supported, or failed on its data."""


class NotFoundError(SlotbookError):
    """There is no such store, table, view or batch."""


class DeniedError(SlotbookError):
    """BigQuery would refuse the principal this view."""


class BusyError(SlotbookError):
    """Another program held the store for longer than the wait allowed. Trying again may work."""


class DamagedError(SlotbookError):
    """Files of the store are missing or changed."""


class CancelledError(SlotbookError):
    """The caller stopped the query."""


class TimeLimitError(CancelledError):
    """The query ran past its time limit."""
