"""`slotbook demo`."""

import shlex
import tempfile
from pathlib import Path

import click
from click.core import ParameterSource

from slotbook._cli.options import store_option, verbose_option
from slotbook._demo.company import ADMIN_PROJECT, END
from slotbook._demo.files import write_files
from slotbook._landing import Demo, load
from slotbook._output import print_rows, warn
from slotbook._store import Store

_FIRST_ANSWER = """
    select owner as project, sum(job_count) as jobs, sum(cost) as cost
    from slotbook.costs_by_owner where dimension = 'project' group by all order by cost desc
"""
_NEXT_STEPS = (
    "query 'SELECT user_email, COUNT(*) AS jobs FROM `region-us`.INFORMATION_SCHEMA.JOBS_BY_ORGANIZATION GROUP BY 1'",
    "chargeback --by label:team",
    "recommend",
    "report -o slotbook-report.html",
    "tables",
)


@click.command()
@store_option
@verbose_option
@click.pass_context
def demo(context: click.Context, store_path: Path, verbose: bool) -> None:
    """Fill a store with a synthetic month of jobs, and show a first answer.

    The demo never mixes with real records: it refuses a store that has some, and your first load replaces it.
    """
    store = Store(store_path)
    warn("Loading a synthetic month: June 2025 at an invented company.")
    with tempfile.TemporaryDirectory(prefix="slotbook-demo-") as folder:
        paths = write_files(Path(folder))
        pins = Demo(END.replace(tzinfo=None), ADMIN_PROJECT)
        load(store, paths, demo=pins, labels={path: f"demo:{path.name}" for path in paths}, verbose=verbose)
    with store.reading() as db:
        rows = db.execute(_FIRST_ANSWER).fetchall()

    warn("What did each project cost, in US dollars?\n")
    print_rows(("project", "jobs", "cost"), rows, "table", money_columns=("cost",))
    is_named = context.get_parameter_source("store_path") is ParameterSource.COMMANDLINE
    flag = f" --store {shlex.quote(str(store_path))}" if is_named else ""
    warn("\nTry next:\n" + "\n".join(f"  slotbook {step}{flag}" for step in _NEXT_STEPS))
