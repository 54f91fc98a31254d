"""What `Store.job` returns."""

from slotbook._api.rows import QueryResult


class JobResult(QueryResult):
    """One job, explained. The rows are its stages, or a script's children."""
