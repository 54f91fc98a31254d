"""The store: an archive of records, and the warehouse that dbt derives from it."""

from slotbook._store.store import Store

__all__ = ["Store"]
