"""Lands input files in the archive. It unwraps, recognises and refuses; judging the values is left to dbt's staging."""

from slotbook._landing.loading import load
from slotbook._landing.manifest import Demo

__all__ = ["Demo", "load"]
