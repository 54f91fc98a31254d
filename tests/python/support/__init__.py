"""Builders of input records, and a scratch store on which to run the command."""

from support.commands import Commands
from support.dbt import ROOT, copy_project, dbt
from support.records import (
    MIB,
    TIB,
    audit_entry,
    folder,
    instant,
    job,
    job_row,
    json_lines,
    legacy_audit_entry,
    project,
    reservation_minute,
)
from support.workspace import ODD_NAMES, Workspace, snapshot

__all__ = [
    "MIB",
    "ODD_NAMES",
    "ROOT",
    "TIB",
    "Commands",
    "Workspace",
    "audit_entry",
    "copy_project",
    "dbt",
    "folder",
    "instant",
    "job",
    "job_row",
    "json_lines",
    "legacy_audit_entry",
    "project",
    "reservation_minute",
    "snapshot",
]
