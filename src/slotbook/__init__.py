"""BigQuery job history, offline. `open_store` is the way in from Python, and every other module is private."""

from slotbook._api import QueryResult, Store, open_store
from slotbook._errors import SlotbookError

__all__ = ["QueryResult", "SlotbookError", "Store", "open_store"]
