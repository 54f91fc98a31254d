"""Puts the report together as one HTML page."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import duckdb

from slotbook._arguments import DEFAULT_MAX_DELAY_SECONDS, DEFAULT_TEAM_LABEL
from slotbook._costs.background import Background
from slotbook._costs.chargeback import NOBODY
from slotbook._costs.period import Row
from slotbook._errors import NotFoundError
from slotbook._pages.rendering import render
from slotbook._planning.notes import assumptions
from slotbook._planning.plans.advice import SEVERAL_RESERVATIONS
from slotbook._planning.streams import job_window, read_once, regions_with_jobs
from slotbook._planning.window import Window
from slotbook._query_text.redaction import Redactor
from slotbook._report import bill, charts, plans
from slotbook._report.breakdown import Breakdown
from slotbook._report.change import latest_change
from slotbook._report.completeness import completeness_of
from slotbook._report.filters import FILTERS
from slotbook._report.quotes import quotes_of
from slotbook._report.redacting import redacted
from slotbook._report.scope import Scope
from slotbook._report.slots import slots_in
from slotbook._report.teams import TeamName, owner_names, owners_of_findings, teams_of
from slotbook._savings.search import find_savings

_MOST_FINDINGS = 30
# A store's warnings quote paths and dbt's errors, which can hold anything of anyone's.
_WITHHELD_WARNING = (
    "The store has a fault, so these figures may lack some of what was loaded. slotbook status says more."
)


def render_report(
    db: duckdb.DuckDBPyConnection,
    first_day: date | None,
    last_day: date | None,
    *,
    team_label: str,
    owner: str | None,
    redactor: Redactor | None,
    store_warnings: list[str],
    step: Callable[[str], None],
) -> str:
    if store_warnings and (redactor or owner is not None):
        store_warnings = [_WITHHELD_WARNING]
    values = _figures(db, first_day, last_day, team_label, owner, step)
    values |= {"store_warnings": store_warnings, "is_redacted": redactor is not None}
    return render("slotbook._report", "report.html", redacted(db, values, redactor) if redactor else values, FILTERS)


def _figures(
    db: duckdb.DuckDBPyConnection,
    first_day: date | None,
    last_day: date | None,
    team_label: str,
    owner: str | None,
    step: Callable[[str], None],
) -> dict[str, object]:
    regions_with_jobs(db)
    window, history = job_window(db, first_day, last_day), job_window(db, None, None)
    scope, breakdown = _by_team(db, window, team_label)
    if not breakdown.of("region"):
        raise NotFoundError(f"No jobs ran from {window}. The store has jobs from {history}.")
    recorded = _recorded(window, history, breakdown.of("day"))
    datasets = bill.stored_datasets(scope)
    names = owner_names(breakdown, datasets)
    if owner is not None:
        if owner not in {*names, *names.values()}:
            names = owners_of_findings(scope) | names
        scope = scope.of_owner(owner, names)
        breakdown = Breakdown(scope)
    is_full, regions = scope.owner is None, breakdown.of("region")

    scope.choose()
    with Background(db) as background:
        charted, job_count = [row.name for row in regions], breakdown.total.job_count
        slots = background.read(
            lambda db: slots_in(replace(scope, db=db, window=recorded), charted, job_count) if is_full else None
        )
        comparison = background.read(lambda db: latest_change(replace(scope, db=db), history))
        rises = background.read(lambda db: _jumps(replace(scope, db=db)))
        savings = find_savings(
            db, first_day, last_day, step, owner=scope.owner, with_trials=True, before_search=background.start
        )
        step("Comparing and explaining the costs")
        slot_use, change, jumps = slots(), comparison(), rises()
    teams = teams_of(breakdown, datasets, savings.findings) if is_full else []
    rising = [change.rising_query] if change and change.rising_query else []
    of_teams = sorted((row for team in teams for row in team.queries), key=lambda row: -row.used_cost)
    return {
        "window": window,
        "history": history,
        "recorded": recorded,
        "owner_name": None if scope.owner is None else names[scope.owner],
        "is_by_folder": scope.by == "folder",
        "total": breakdown.total,
        "regions": regions,
        "change": change,
        "findings": savings.findings[:_MOST_FINDINGS],
        "finding_count": len(savings.findings),
        "savings_notes": savings.notes,
        "jumps": jumps,
        "cost_chart": charts.cost_by_day(breakdown.of("day"), jumps, recorded),
        "rankings": {dimension: breakdown.ranking(dimension) for dimension in ("user", "project", "owner")},
        "teams": teams,
        "team_of": {team.owner: TeamName(team.number, team.name) for team in teams},
        "queries": breakdown.of("query"),
        "quotes": quotes_of(scope, [*breakdown.of("query"), *rising, *of_teams]),
        "failures": breakdown.of("error_reason"),
        "storage": bill.storage_of(scope, datasets),
        "completeness": completeness_of(scope),
        # These are about everyone's work, so one owner's page is never given them.
        "plans": plans.shown(savings.plans) if is_full else [],
        "assumptions": assumptions(DEFAULT_MAX_DELAY_SECONDS, SEVERAL_RESERVATIONS),
        "slots": slot_use,
        "unread_tables": _unread_tables(scope) if is_full else [],
        "invoices": bill.invoices(scope) if is_full else [],
    }


def _recorded(window: Window, history: Window, days: list[Row]) -> Window:
    """The window's days that the history covers. Slots held before the first job or after the last have a cost too."""
    charged = [date.fromisoformat(day.name) for day in days]
    first_day, last_day = max(window.first_day, history.first_day), min(window.last_day, history.last_day)
    return replace(window, first_day=min(first_day, *charged), last_day=max(last_day, *charged))


def _by_team(db: duckdb.DuckDBPyConnection, window: Window, team_label: str) -> tuple[Scope, Breakdown]:
    """An owner is the team that owners.csv or the label names. If no job has one, folders stand in."""
    scope = Scope(db, window, "owner" if team_label == DEFAULT_TEAM_LABEL else f"label:{team_label}")
    breakdown = Breakdown(scope)
    if _has_teams(breakdown):
        return scope, breakdown
    by_folder = replace(scope, by="folder")
    return (by_folder, folders) if _has_teams(folders := Breakdown(by_folder)) else (scope, breakdown)


def _has_teams(breakdown: Breakdown) -> bool:
    return any(row.name not in NOBODY for row in breakdown.of("owner"))


def _jumps(scope: Scope) -> list[Row]:
    window = scope.window
    return scope.rows(
        f"""from slotbook.cost_jumps where last_date >= '{window.first_day}' and first_date <= '{window.last_day}'
        order by first_date"""
    )


def _unread_tables(scope: Scope) -> list[Row]:
    """Over all history, as a read outside the window still shows that a table is needed."""
    # Without its inputs the mart has no rows, but takes a pass over every job's tables to find that out.
    if scope.rows(f"from {read_once(scope.db, 'missing_inputs')} where table_name = 'unread_tables'"):
        return []
    return scope.rows(
        """select concat_ws('.', project_id, dataset_id, table_id) as name, write_count, write_used_cost as used_cost,
            untraced_job_count
        from slotbook.unread_tables where write_used_cost >= 0.01 order by used_cost desc, name limit 5"""
    )
