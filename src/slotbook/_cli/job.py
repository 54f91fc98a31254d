"""`slotbook job`."""

import shutil
import sys
import textwrap
from pathlib import Path
from typing import Any

import click

from slotbook import JobResult, Store
from slotbook._cli.command import StoreCommand, print_table
from slotbook._cli.messages import print_warnings
from slotbook._cli.options import format_option, region_option, store_option
from slotbook._output import print_rows, say, warn

_MOST_ROWS = 10
_WIDEST_LINE = 110
_WIDEST_NAME = 60


@click.command(cls=StoreCommand)
@click.argument("job_id", metavar="ID")
@click.option("--project", help="The project that ran it, if several have this id.")
@region_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="An HTML file to draw its stages and slots in.",
)
@format_option
@store_option
def job(
    job_id: str, project: str | None, region: str | None, output: Path | None, output_format: str, store_path: Path
) -> None:
    """Explain why one job was slow or dear.

    It gives the cost, waiting against running, the usual runs, the stage that took the slot time, and who used the
    slots meanwhile. The rows are its stages, or a script's children. CSV and JSON have them all, and leave the words to
    standard error.

    \b
      slotbook job bquxjob_1a2b3c
      slotbook job my-project:US.bquxjob_1a2b3c -o job.html
    """
    result = Store(store_path).job(job_id, project=project, region=region, output=output)
    if output_format == "table":
        say(_wrapped(result.text) if sys.stdout.isatty() else result.text)
        _print_small_table(result)
    else:
        print_table(result, output_format)
        warn(result.text)
    print_warnings(result.warnings)
    if result.output:
        warn(f"Wrote {result.output}")


def _wrapped(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, _WIDEST_LINE)
    wrapper = textwrap.TextWrapper(width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))


def _print_small_table(result: JobResult) -> None:
    rows = [(_child if result.is_script else _stage)(row) for row in result.rows[:_MOST_ROWS]]
    if rows:
        say("")
        print_rows(list(rows[0]), (list(row.values()) for row in rows), "table", ["cost"])
    if len(result.rows) > _MOST_ROWS:
        warn(f"The table has the {_MOST_ROWS} costliest of {len(result.rows):,}. --format csv prints them all.")


def _stage(row: dict[str, Any]) -> dict[str, object]:
    return {
        "stage": row["stage_name"] and row["stage_name"][:_WIDEST_NAME],
        "slot_percent": _tenths(row["slot_share"], 100),
        "slot_seconds": _tenths(row["slot_ms"], 0.001),
        "seconds": _tenths(row["duration_ms"], 0.001),
        "rows_read": row["records_read"],
        "rows_written": row["records_written"],
        "verdict": row["verdict"] or "",
    }


def _child(row: dict[str, Any]) -> dict[str, object]:
    return {
        "job_id": row["job_id"],
        "statement_type": row["statement_type"],
        "seconds": _tenths(row["run_ms"], 0.001),
        "slot_seconds": _tenths(row["slot_ms"], 0.001),
        "cost": row["cost"],
        "error": row["error_reason"] or "",
    }


def _tenths(number: float | None, scale: float) -> float | None:
    return None if number is None else round(float(number) * scale, 1)
