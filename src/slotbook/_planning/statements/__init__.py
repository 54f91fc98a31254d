"""Writes a plan's changes as DDL or as Terraform. Nothing here applies them."""

from slotbook._planning.statements.hcl import terraform
from slotbook._planning.statements.sql import ddl

__all__ = ["ddl", "terraform"]
