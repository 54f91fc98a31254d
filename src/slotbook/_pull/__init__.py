"""Fetches history from Google's APIs, by listing jobs or by querying the views, and loads it like any other files."""

from slotbook._pull.listing import pull
from slotbook._pull.outcome import Pulled, Query
from slotbook._pull.views import Request, pull_views

__all__ = ["Pulled", "Query", "Request", "pull", "pull_views"]
