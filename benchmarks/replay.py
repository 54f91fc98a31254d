"""Times `simulate` and `recommend`, each as a whole process, on a store whose every second has work."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

# Twenty projects, from light scans with heavy computing to the reverse. Half of them run in a reservation.
_JOBS = """
    with drawn as (
        select
            range as number,
            range % 20 as project,
            timestamp '2025-01-01 08:00:00'
                + to_milliseconds((range * ({days} * 86400000 - 900000)::hugeint // {jobs})::bigint) as creation_time,
            (1000 * pow(200, hash(range, 1) % 1000 / 1000))::bigint as run_ms,
            10 + (hash(range, 2) % 150)::bigint * (2 + sin(range * 2 * pi() * {days} / {jobs})) as slots
        from range({jobs})
    )
    select
        'job_' || number as job_id,
        'project-' || project as project_id,
        'QUERY' as job_type,
        'SELECT' as statement_type,
        'DONE' as state,
        creation_time,
        creation_time as start_time,
        creation_time + to_milliseconds(run_ms) as end_time,
        case when project % 2 = 0 then 'admin:US.shared' end as reservation_id,
        case when project % 2 = 0 then 'ENTERPRISE' end as edition,
        (run_ms * slots)::bigint as total_slot_ms,
        (run_ms * slots * 500 * pow(1.3, project))::bigint as total_bytes_billed
    from drawn
"""


def run(store: Path, *arguments: str) -> tuple[float, str]:
    started = time.perf_counter()
    command = [sys.executable, "-m", "slotbook", *arguments, "--store", str(store)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - started, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=180)
    parser.add_argument("--jobs", type=int, default=1_000_000)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        store, export = Path(folder, "store"), Path(folder, "jobs.parquet")
        duckdb.sql(_JOBS.format(days=options.days, jobs=options.jobs)).write_parquet(str(export))
        run(store, "load", str(export), "--region", "us")
        print(f"{options.jobs:,} jobs over {options.days} days")

        reservation = ("--edition", "enterprise", "--baseline", "200", "--max-slots", "1000")
        seconds, output = run(store, "simulate", *reservation, "--format", "json")
        [replay] = json.loads(output)
        print(f"simulate   {seconds:6.1f} s   {replay['used_slot_seconds']:,.0f} slot-seconds replayed")

        seconds, output = run(store, "recommend", "--format", "json")
        choices = json.loads(output)
        print(f"recommend  {seconds:6.1f} s   {len(choices)} choices, the cheapest on {choices[0]['edition']}")


if __name__ == "__main__":
    main()
