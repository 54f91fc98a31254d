"""The one error that users see."""


class SlotbookError(Exception):
    """A failure whose message names the cause. The command line prints it without a traceback."""
