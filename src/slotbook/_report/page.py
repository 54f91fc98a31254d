"""Puts the report together as one HTML page."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from importlib.metadata import version

import duckdb
from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from slotbook._arguments import DEFAULT_MAX_DELAY_SECONDS, DEFAULT_TEAM_LABEL
from slotbook._controls import printable_lines
from slotbook._costs.period import Row
from slotbook._costs.warnings import MISSING, cost_warnings
from slotbook._diagnostics import progress
from slotbook._errors import NotFoundError
from slotbook._planning.advice import ONE_RESERVATION, recommend_for
from slotbook._planning.notes import assumptions
from slotbook._planning.streams import job_window, read_streams, regions_with_jobs
from slotbook._planning.survey import survey_region
from slotbook._planning.window import Window
from slotbook._report import charts
from slotbook._report.actions import best_actions
from slotbook._report.figures import Figures, Owner
from slotbook._wording import byte_size, counted, day_name, dollars, listed, slot_hours

# The costliest regions get a slots chart and a recommendation. The totals cover every region.
_MOST_REGIONS = 5


def render_report(
    db: duckdb.DuckDBPyConnection,
    first_day: date | None,
    last_day: date | None,
    team_label: str,
    store_warnings: list[str],
) -> str:
    regions_with_jobs(db)
    window, history = job_window(db, first_day, last_day), job_window(db, None, None)
    figures = Figures(db, window)
    regions = figures.regions()
    if not regions:
        raise NotFoundError(f"No jobs ran from {window}. The store has jobs from {history}.")
    main_regions = [row.region for row in regions[:_MOST_REGIONS]]
    with progress() as step:
        busy = (region for region in main_regions if read_streams(db, region, window))
        surveys = (survey_region(db, region, first_day, last_day, step) for region in busy)
        recommendations = [recommend_for(survey, DEFAULT_MAX_DELAY_SECONDS, True, step) for survey in surveys]

    change = figures.change(history)
    queries, failures, reservations = figures.queries(), figures.failures(), figures.reservations()
    totals, unread_tables = figures.totals(), figures.unread_tables()
    # Unread tables are priced over all history, so they rank among the actions only in a report on all of it.
    is_whole = window.first_day <= history.first_day and history.last_day <= window.last_day
    actions = best_actions(
        totals.cost or Decimal(0),
        recommendations,
        reservations,
        change,
        queries,
        unread_tables if is_whole else [],
        failures,
        figures.bi_tools(),
    )
    quoted = [*queries, *([change.rising_query] if change and change.rising_query else [])]

    hours = figures.slot_hours(main_regions)
    by_region = {
        region: charts.slots([hour for hour in hours if hour.region == region], window) for region in main_regions
    }
    slot_charts = {region: chart for region, chart in by_region.items() if chart["data"]}
    drawn = {f"slots-{number}": chart for number, chart in enumerate(slot_charts.values(), 1)}
    if (cost_chart := charts.cost_by_day(figures.days(), window))["data"]:
        drawn["cost-by-day"] = cost_chart

    users, projects, teams, folders = _rankings(figures, team_label)
    stock = figures.stock()
    gaps = list(_gaps(db, window, stock, len(regions)))
    # In the scripts this touches only string literals, where the escapes mean what they replace.
    return printable_lines(
        _template_environment()
        .get_template("report.html")
        .render(
            window=window,
            history=history,
            store_warnings=store_warnings,
            is_demo=stock.is_demo,
            totals=totals,
            total_cost=None if totals.is_unpriced else totals.cost or Decimal(0),
            change=change,
            actions=actions,
            users=users,
            projects=projects,
            teams=teams,
            folders=folders,
            bucket_hours=charts.bucket_hours(window),
            slot_regions=list(slot_charts),
            reservations=reservations,
            queries=queries,
            query_texts=figures.query_texts([row.query_hash for row in quoted]),
            unread_tables=unread_tables,
            failures=failures,
            recommendations=recommendations,
            assumptions=assumptions(DEFAULT_MAX_DELAY_SECONDS, ONE_RESERVATION),
            regions=regions,
            gaps=gaps,
            has_missing_days=any(gap.startswith(MISSING) for gap in gaps),
            charts=drawn,
            plotly_js=get_plotlyjs(),
            version=version("slotbook"),
        )
    )


def _rankings(figures: Figures, team_label: str) -> list[list[Owner]]:
    """Users, projects, teams and folders. Folders only stand in for teams, and each takes a pass over all jobs."""
    # An owner is the team that owners.csv names, or with no such file the default label's value.
    team = "owner" if team_label == DEFAULT_TEAM_LABEL else f"label:{team_label}"
    users, projects, teams = figures.owners("user", "project", team)
    if any(each.name != "(unallocated)" for each in teams):
        return [users, projects, teams, []]
    return [users, projects, [], *figures.owners("folder")]


def _gaps(db: duckdb.DuckDBPyConnection, window: Window, stock: Row, region_count: int) -> Iterator[str]:
    yield from cost_warnings(db, window.first_day, window.last_day)
    if stock.set_aside_count:
        yield f"Records or files set aside unread: {stock.set_aside_count:,}. `slotbook status` gives the reasons."
    if stock.newest_job_time < window.utc_bounds[1]:
        yield f"The newest job was created on {day_name(stock.newest_job_time)} at {stock.newest_job_time:%H:%M} UTC."
    yield "Slots used are reconstructed from job records wherever JOBS_TIMELINE rows were not loaded."
    if region_count > _MOST_REGIONS:
        yield f"Slots and recommendations are shown for the {_MOST_REGIONS} costliest of {region_count} regions."


def _template_environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("slotbook._report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        function.__name__: function for function in (byte_size, counted, dollars, listed, slot_hours)
    }
    environment.filters |= {
        "number": "{:,}".format,
        "sentence": lambda text: text[:1].upper() + text[1:],
        "short": _short,
        "excerpt": _excerpt,
        "span": _span,
    }
    return environment


def _short(text: str | None, most: int = 120) -> str:
    if text is None:
        return "(unknown)"
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _excerpt(query: str) -> str:
    """The start of a query, less a leading comment such as dbt's, which would fill the line."""
    return _short(" ".join((re.sub(r"^\s*/\*.*?\*/", "", query, flags=re.DOTALL) or query).split()), 190)


def _span(window: Window) -> str:
    first, last = window.first_day, window.last_day
    if first == last:
        return day_name(last)
    if first.year != last.year:
        return f"{day_name(first)} to {day_name(last)}"
    return f"{first.day}{'' if first.month == last.month else f' {first:%B}'} to {day_name(last)}"
