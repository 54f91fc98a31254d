"""`pull` without `--views`: lists each project's jobs through the REST API, and loads them as one batch."""

from slotbook._pull.listing.pulling import pull

__all__ = ["pull"]
