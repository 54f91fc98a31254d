"""Fetches job history and project ancestry from Google's APIs, and loads them like any other files."""

from slotbook._pull.pulling import PullResult, pull

__all__ = ["PullResult", "pull"]
