"""The models of alerts on an invented ledger. That takes no load, so each case can have weeks of its own."""

import json
import shutil
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import duckdb
import pytest

PACIFIC = ZoneInfo("America/Los_Angeles")
STAND_INS = """
    use slotbook;
    create table charges as from int_ledger limit 0;
    create table reservation_days as from int_reservation_days limit 0;
    drop table int_ledger;
    create view int_ledger as from slotbook.charges;
    create or replace view int_reservation_days as from slotbook.reservation_days;
    create or replace view int_placed_jobs as select job_key, []::bigint[] as folder_numbers from slotbook.charges;
    create or replace view job_texts as select job_key from slotbook.charges where false;
    create or replace view int_jobs as
        select region, creation_time, creation_time as last_observed_time from slotbook.charges where not is_idle;
    use main
"""


class Ledger:
    """Days are counted from `start`, a Monday, and hours are in US Pacific time."""

    def __init__(self, db, folder):
        self.db, self.file, self.charges, self.start = db, folder / "charges.json", [], date(2025, 6, 2)
        db.execute("truncate slotbook.charges; truncate slotbook.reservation_days")

    def day(self, number):
        return self.start + timedelta(number)

    def time(self, day, hour):
        local = datetime.combine(self.day(day), datetime.min.time(), PACIFIC) + timedelta(hours=hour)
        return local.astimezone(UTC).replace(tzinfo=None)

    def job(self, day, cost, hour=11, unused=0, **columns):
        """A cost of None is unpriced."""
        number = len(self.charges)
        nanos = (
            {"cost_nanos": round((cost + unused) * 1e9), "used_nanos": round(cost * 1e9)} if cost is not None else {}
        )
        names = {"job_key": number, "job_id": f"job_{number}", "region": "us", "project_id": "shop", "query_hash": "h"}
        self.charges.append(
            {**names, "billing_date": self.day(day), "creation_time": self.time(day, hour), "is_idle": False}
            | {"is_last_row": True, "unpriced_reason": None if nanos else "hidden_bytes", **nanos, **columns}
        )

    def daily(self, days, cost=100, hours=(11,), **columns):
        for day in days:
            for hour in hours:
                self.job(day, cost and cost / len(hours), hour, **columns)

    def timeline(self, unknown_shares):
        """How much of each day the timeline of admin:US.etl lacks."""
        self.db.execute(
            """insert into slotbook.reservation_days by name
            select unnest(?) as billing_date, unnest(?) as unknown_share, 'us' as region,
                'admin:US.etl' as reservation_id, true as has_held_records""",
            [[self.day(day) for day in range(len(unknown_shares))], unknown_shares],
        )

    def read(self, mart, today, hour=13, budget=None, owner=None):
        self.db.execute("truncate slotbook.charges")
        if self.charges:
            self.file.write_text(json.dumps(self.charges, default=str))
            sql = "insert into slotbook.charges by name from read_json(?, sample_size = -1)"
            self.db.execute(sql, [str(self.file)])
        for name, value in {"as_of": self.time(today, hour), "budget": budget, "owner": owner}.items():
            self.db.execute(f"set variable slotbook_{name} = ?", [value])
        result = self.db.execute(f"from slotbook.{mart} order by all")
        return [dict(zip((each[0] for each in result.description), row, strict=True)) for row in result.fetchall()]


@pytest.fixture(scope="session")
def stand_in_warehouse(blank, tmp_path_factory):
    path = shutil.copy(blank.workspace.store.path / "warehouse.duckdb", tmp_path_factory.mktemp("ledger"))
    with duckdb.connect(path, config={"autoinstall_known_extensions": False, "threads": 1}) as db:
        db.execute(STAND_INS)
        db.execute("set disabled_optimizers = 'projection_pullup,common_subplan,statistics_propagation'")
        yield db


@pytest.fixture
def ledger(stand_in_warehouse, tmp_path):
    return Ledger(stand_in_warehouse, tmp_path)
