"""Builders of input records, and a scratch store on which to run the command."""

from support.records import (
    folder,
    instant,
    job,
    job_row,
    json_lines,
    project,
    reservation_minute,
)
from support.workspace import Workspace

__all__ = ["Workspace", "folder", "instant", "job", "job_row", "json_lines", "project", "reservation_minute"]
