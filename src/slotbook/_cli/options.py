"""Flags that several commands share."""

import re
from datetime import datetime, timedelta
from pathlib import Path

import click

from slotbook._arguments import parse_instant, parse_region
from slotbook._errors import SlotbookError


class Instant(click.ParamType[datetime]):
    name = "time"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            return parse_instant(value)
        except SlotbookError as error:
            self.fail(str(error), param, ctx)


class Duration(click.ParamType[timedelta]):
    """A number with a unit of s, m, h or d, as a timedelta. Zero needs no unit."""

    name = "duration"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> timedelta:
        match = re.fullmatch(r"([0-9]{1,8}(?:\.[0-9]+)?) ?([smhd])", "0s" if value == "0" else value.lower())
        if not match:
            self.fail(f"{value!r} is not a duration. Write it like 30s, 5m, 36h or 2d.", param, ctx)
        return timedelta(seconds=float(match[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[match[2]])


def _region_name(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    try:
        return None if value is None else parse_region(value)
    except SlotbookError as error:
        raise click.BadParameter(str(error)) from None


store_option = click.option(
    "--store",
    "store_path",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="SLOTBOOK_STORE",
    default="slotbook-store",
    help="The store's folder. Default: $SLOTBOOK_STORE, else ./slotbook-store.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
    help="How to print rows.",
)
region_option = click.option(
    "--region",
    "--location",
    "region",
    metavar="REGION",
    callback=_region_name,
    help="A BigQuery region, such as us or europe-west2.",
)
first_day_option = click.option(
    "--from", "first_day", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="First billing day (US Pacific)."
)
last_day_option = click.option(
    "--to", "last_day", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Last billing day, included."
)
verbose_option = click.option(
    "--verbose", is_flag=True, help="Show dbt's log, which otherwise goes to dbt.log in the store."
)
