"""The store: an archive of records, and the warehouse that dbt derives from it."""

from slotbook._store.store import StoreOnDisk

__all__ = ["StoreOnDisk"]
