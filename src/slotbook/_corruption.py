"""Tells a warehouse file that has gone bad from a query that has."""


def is_corruption(error: Exception) -> bool:
    """DuckDB has no class for it. Only the opening counts, as the rest of a message can quote a user's text."""
    return str(error).startswith(("Corrupt database file", "IO Error: Corrupt database file"))
