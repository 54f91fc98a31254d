"""SQLGlot takes as long to import as a warehouse to open, so a process's first query does the two side by side.

Nothing that is imported here may import SQLGlot.
"""

import importlib
import sys
import threading
from contextlib import suppress

from slotbook._googlesql.session import Session
from slotbook._googlesql.settings import Settings
from slotbook._googlesql.views import Views

_TRANSLATOR = "slotbook._googlesql.running"


def start_importing() -> None:
    """The caller's own import of `running` then waits for this one."""

    def work() -> None:
        with suppress(Exception):  # the caller meets it again, and raises it
            importlib.import_module(_TRANSLATOR)

    if _TRANSLATOR not in sys.modules:
        threading.Thread(target=work, name="slotbook-import").start()


def views_for(sql: str, session: Session, settings: Settings) -> Views:
    views = Views(session, settings)
    if "INFORMATION_SCHEMA" in sql:  # a wrong guess changes no answer
        views.read_ahead()
    return views
