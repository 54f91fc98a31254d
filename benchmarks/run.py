"""Times slotbook's commands, each as a whole process, on synthetic histories. docs/performance.md has the figures."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from bill import write_bill, write_bill_of_jobs
from endpoint import serving, soak, warm_seconds
from history import write_commitment, write_export, write_reservation_timeline, write_wasteful_export

ALERT_STATUS = 4
DAYS = 180
JOBS = 2_000_000
NIGHTS = 365
RESERVATIONS = 10
VIEWS = "`region-us`.INFORMATION_SCHEMA"
SLOTS_PER_MINUTE = f"""
    SELECT TIMESTAMP_TRUNC(period_start, MINUTE), SUM(period_slot_ms) FROM {VIEWS}.JOBS_TIMELINE_BY_ORGANIZATION
"""
ONE_DAY = "BETWEEN '2025-01-02' AND '2025-01-03'"
QUERIES = {
    "the top jobs of a day": f"""
        SELECT job_id FROM {VIEWS}.JOBS_BY_ORGANIZATION WHERE creation_time {ONE_DAY}
        ORDER BY total_slot_ms DESC LIMIT 5
    """,
    "a day's slots per minute": f"{SLOTS_PER_MINUTE} WHERE period_start {ONE_DAY} GROUP BY 1",
    "all history's slots per minute": f"{SLOTS_PER_MINUTE} GROUP BY 1 ORDER BY 2 DESC LIMIT 5",
    "all history's busiest seconds": f"""
        SELECT period_start, SUM(period_slot_ms) FROM {VIEWS}.JOBS_TIMELINE_BY_ORGANIZATION
        GROUP BY 1 ORDER BY 2 DESC LIMIT 5
    """,
}


def wait_for(pid: int) -> tuple[int, int]:
    """The status, and the most memory that the process and its children held at once, sampled ten times a second."""
    has_ended, peak = threading.Event(), 0

    def sample() -> None:
        nonlocal peak
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            while not has_ended.wait(0.1):
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))

    threading.Thread(target=sample).start()
    _, status, usage = os.wait4(pid, 0)
    has_ended.set()
    return status, max(peak, usage.ru_maxrss * 1024)


def timed(store: Path, *arguments: object, label: str = "", memory_limit: str = "") -> float:
    """Prints the wall time, and the peak memory of the command and its dbt worker together, if given a label."""
    command = [sys.executable, "-m", "slotbook", *map(str, arguments), "--store", str(store)]
    environment = os.environ | ({"SLOTBOOK_MEMORY_LIMIT": memory_limit} if memory_limit else {})
    with tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages, env=environment)
        status, peak_bytes = wait_for(process.pid)
        seconds = time.perf_counter() - started
        if os.waitstatus_to_exitcode(status) not in (0, ALERT_STATUS):
            messages.seek(0)
            sys.exit(messages.read())
    if label:
        print(f"{label:52}{seconds:8.1f} s{peak_bytes / 2**30:7.2f} GiB", flush=True)
    return seconds


def load(store: Path, export: Path, label: str = "", memory_limit: str = "") -> float:
    return timed(store, "load", export, "--region", "us", label=label, memory_limit=memory_limit)


def bytes_per_job(store: Path, jobs: int) -> str:
    archive, warehouse = (
        sum(path.stat().st_size for path in store.glob(pattern) if path.is_file()) / jobs
        for pattern in ("archive/**/*", "warehouse.duckdb")
    )
    return f"{archive:.0f} bytes per job in the archive, {warehouse:.0f} in the warehouse"


def commands(folder: Path, jobs: int) -> None:
    store, per_day = folder / "store", jobs // DAYS
    load(store, write_export(folder / "all.parquet", jobs, per_day), f"load {jobs:,} jobs over {DAYS} days")
    print(bytes_per_job(store, jobs))
    for name, sql in QUERIES.items():
        timed(store, "query", sql, "--all-history", label=f"query {name}")
    timed(store, "status", label="status")
    timed(store, "chargeback", "--by", "label:team", label="chargeback")
    timed(store, "simulate", "--edition", "enterprise", "--baseline", 200, "--max-slots", 1000, label="simulate")
    timed(store, "recommend", label="recommend")
    timed(store, "plan", label="plan")
    advise(store, jobs)
    timed(store, "report", "-o", folder / "report.html", label="report")
    february = write_bill_of_jobs(folder / "bill.parquet", folder / "all.parquet", "202502")
    timed(store, "load", february, label="load a month's detailed bill")
    timed(store, "reconcile", "--month", "2025-02", label="reconcile")
    timed(store, "chargeback", "--by", "owner", "--invoice", "2025-02", label="chargeback --invoice")
    overlapping = write_export(folder / "overlap.parquet", jobs, per_day, first=jobs // 2)
    load(store, overlapping, f"load {jobs:,} more, half of them in the store")


def advise(store: Path, jobs: int) -> None:
    timed(store, "savings", label="savings")
    timed(store, "alerts", "--as-of", "2025-06-20T12:00:00Z", "--budget", 1000, label="alerts")
    for number, place in ((jobs // 4 * 2, "in a reservation"), (jobs // 4 * 2 + 1, "on demand")):
        timed(store, "job", f"job_{hashlib.md5(str(number).encode()).hexdigest()}", label=f"job, {place}")


def waste(folder: Path, jobs: int) -> None:
    """The most work for `savings`: thousands of findings, half of them with slots to replay."""
    store = folder / "store"
    load(store, write_wasteful_export(folder / "all.parquet", jobs, jobs // DAYS), f"load {jobs:,} jobs with waste")
    load(store, write_reservation_timeline(folder / "minutes.parquet", 1, DAYS)[0])
    advise(store, jobs)


def plans(folder: Path, jobs: int) -> None:
    """The most work for a search: reservations that lend, a backtest, and a commitment to plan with and without."""
    store = folder / "store"
    export = write_export(folder / "all.parquet", jobs, jobs // DAYS, projects=200, reservations=RESERVATIONS)
    load(store, export, f"load {jobs:,} jobs of 200 projects")
    load(store, write_reservation_timeline(folder / "minutes.parquet", RESERVATIONS, 7)[0])
    load(store, write_commitment(folder / "commitment.json", 200))
    for command in ("recommend", "plan"):
        timed(store, command, label=f"{command}, with {RESERVATIONS} reservations and a commitment")


def busy_day(folder: Path, jobs: int) -> None:
    count = jobs // 2
    load(folder / "store", write_export(folder / "day.parquet", count, count), f"load one day of {count:,} jobs")


def nightly(folder: Path, jobs: int) -> None:
    """The two nights that are compared are loaded last, in turns and into copies, so that the machine is the same."""
    store, per_day, compared = folder / "store", jobs // NIGHTS, (10, NIGHTS)

    def export(night: int) -> Path:
        return write_export(folder / "night.parquet", per_day, per_day, first=(night - 1) * per_day)

    for night in range(1, NIGHTS + 1):
        if night in compared:
            shutil.copytree(store, folder / f"before-{night}")
        load(store, export(night))
        if night in compared:
            print(f"after night {night}: {bytes_per_job(store, night * per_day)}", flush=True)
    for night in compared * 3:
        shutil.rmtree(store)
        shutil.copytree(folder / f"before-{night}", store)
        load(store, export(night), f"night {night}, of {per_day:,} jobs")
    timed(store, "query", QUERIES["all history's slots per minute"], "--all-history", label="query all history")
    timed(store, "chargeback", "--by", "label:team", label="chargeback")
    timed(store, "rebuild", label="rebuild")
    print(f"after a rebuild: {bytes_per_job(store, NIGHTS * per_day)}")


def scale(folder: Path, jobs: int) -> None:
    seconds_per_job = []
    for count in (jobs, jobs * 10):
        export = write_export(folder / "all.parquet", count, count // DAYS)
        seconds = load(folder / "store", export, f"load {count:,} jobs with a 4 GiB limit", memory_limit="4GiB")
        seconds_per_job.append(seconds / count)
        shutil.rmtree(folder / "store")
    print(f"time per job: {seconds_per_job[1] / seconds_per_job[0]:.2f} times that of the smaller load")


def capacity(folder: Path, jobs: int) -> None:
    """The days are scaled with `jobs`, and are all 180 at the default."""
    most_days = max(10, DAYS * jobs // JOBS)
    seconds_per_row = []
    for days in (most_days // 10, most_days):
        export, rows = write_reservation_timeline(folder / "minutes.parquet", RESERVATIONS, days)
        label = f"load {RESERVATIONS} reservations for {days} days: {rows:,} rows"
        seconds_per_row.append(load(folder / f"store-{days}", export, label) / rows)
    print(f"time per row: {seconds_per_row[1] / seconds_per_row[0]:.2f} times that of the smaller load")
    timed(folder / f"store-{most_days}", "chargeback", "--by", "project", label="chargeback")


def bill(folder: Path, jobs: int) -> None:
    """At the default, an account's export of 1 and of 10 million rows. 10,000 of each are BigQuery's."""
    for rows in (jobs // 2, jobs * 5):
        export = write_bill(folder / "bill.jsonl.gz", rows, bigquery_rows=jobs // 200)
        timed(folder / f"store-{rows}", "load", export, label=f"load a billing export of {rows:,} rows")


def serve(folder: Path, jobs: int) -> None:
    store, per_day = folder / "store", jobs // DAYS
    load(store, write_export(folder / "all.parquet", jobs, per_day))
    next_day = write_export(folder / "day.parquet", per_day, per_day, first=jobs)
    with serving(store) as (ask, process):
        for name, sql in {"SELECT 1": "SELECT 1", **QUERIES}.items():
            print(f"{f'served: {name}':52}{warm_seconds(ask, sql):8.3f} s", flush=True)
    with serving(store) as (ask, process):
        soak(ask, process, lambda: load(store, next_day, f"load {per_day:,} jobs meanwhile"), (jobs, jobs + per_day))


BENCHMARKS: dict[str, Callable[[Path, int], None]] = {
    each.__name__: each for each in (commands, serve, waste, plans, busy_day, nightly, scale, capacity, bill)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--jobs", type=int, default=JOBS, help="the size that every benchmark is scaled from")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # The first load on a machine also parses the dbt project, which later ones find in the cache.
        load(Path(folder, "store"), write_export(Path(folder, "one.parquet"), 1, 1))
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder), options.jobs)


if __name__ == "__main__":
    main()
