"""Repeatable, synthetic exports of JOBS and RESERVATIONS_TIMELINE in Parquet."""

import json
from pathlib import Path

import duckdb

# A job follows from its number alone, so two exports of overlapping numbers hold the same jobs. Run times go from half
# a second to a minute. Half of the projects are in a reservation, and they range from light to heavy scanning.
_EXPORT = """
    with drawn as (
        select
            range as number,
            range % {projects} as project,
            timestamp '2025-01-01 08:00:00' + to_milliseconds(range * 86400000 // {per_day}) as creation_time,
            (500 * pow(120, pow(hash(range, 'run') % 1000 / 1000, 1.3)))::bigint as run_ms,
            run_ms * (5 + hash(range, 'slots') % 150)::bigint as total_slot_ms,
            least(1 + run_ms // 1000, 15) as sample_count
        from range({first}, {first} + {count})
    )
    select
        'job_' || md5(number::text) as job_id,
        'project-' || project as project_id,
        'person' || hash(number, 'user') % 900 || '@example.com' as user_email,
        'QUERY' as job_type,
        'SELECT' as statement_type,
        'DONE' as state,
        creation_time,
        creation_time + interval 200 millisecond as start_time,
        start_time + to_milliseconds(run_ms) as end_time,
        case when project % 2 = 0 then 'admin:US.pool' || project // 2 % {reservations} end as reservation_id,
        case when project % 2 = 0 then 'ENTERPRISE' end as edition,
        total_slot_ms,
        (total_slot_ms * 500 * pow(1.15, project % 40))::bigint as total_bytes_billed,
        [{{key: 'team', value: 'team-' || project % 12}}] as labels,
        [{{project_id: 'lake', dataset_id: 'raw', table_id: 'events_' || number % 700}}] as referenced_tables,
        list_transform(
            generate_series(1, sample_count),
            lambda n: {{elapsed_ms: run_ms * n // sample_count, total_slot_ms: total_slot_ms * n // sample_count}}
        ) as timeline,
        [{{name: 'S00: Input', id: 0::bigint, start_ms: epoch_ms(start_time), slot_ms: total_slot_ms}}] as job_stages
    from drawn
"""

# The same jobs, with waste among them. One in ten rebuilds a table, half of which nothing reads, one in fifty fails,
# and each has a hash, a text, and a scan that filters.
_WASTEFUL_EXPORT = """
    with drawn as (
        select *, hash(job_id, 'kind') % 100 as kind, hash(job_id, 'query') % 100 as query_number from ({export})
    )
    select
        * exclude (kind, query_number) replace (
            if(kind < 10, 'CREATE_TABLE_AS_SELECT', 'SELECT') as statement_type,
            if(kind // 10 = 1, [{{project_id: project_id, dataset_id: 'marts', table_id: 't' || query_number % 50}}],
                referenced_tables) as referenced_tables,
            list_transform(job_stages, lambda stage: struct_insert(
                stage,
                records_read := 1000000::bigint,
                records_written := if(query_number = 0, 1000, 500000)::bigint,
                steps := [{{kind: 'READ', substeps: ['$1:day', 'FROM lake.raw.events', 'WHERE equal($1, 1)']}}]
            )) as job_stages
        ),
        if(kind < 10, {{project_id: project_id, dataset_id: 'marts', table_id: 't' || query_number}}, null)
            as destination_table,
        if(kind >= 98, {{reason: 'resourcesExceeded'}}, null) as error_result,
        {{query_hashes: {{normalized_literals: md5(project_id || query_number || (kind < 10))}}}} as query_info,
        'SELECT c' || query_number || ' FROM lake.raw.events WHERE day = ' || kind as query
    from drawn
"""

# Every minute has its 60 seconds, and the autoscaler takes a new step in each third of it.
_RESERVATION_TIMELINE = """
    with drawn as (
        select
            range as number,
            'pool' || range % {reservations} as reservation_name,
            timestamp '2025-01-01 08:00:00' + to_minutes(range // {reservations}) as period_start
        from range({count})
    )
    select
        period_start,
        'admin' as project_id,
        'admin:US.' || reservation_name as reservation_id,
        reservation_name,
        'ENTERPRISE' as edition,
        100::bigint as slot_capacity,
        100::bigint as slots_assigned,
        1000::bigint as slots_max_assigned,
        list_transform(range(60), lambda tick: {{
            start_time: period_start + to_seconds(tick),
            autoscale_current_slots: (hash(number, tick // 20) % 8 * 50)::bigint,
            autoscale_max_slots: 400::bigint,
            slots_assigned: 100::bigint,
            slots_max_assigned: 1000::bigint
        }}) as per_second_details
    from drawn
"""


def write_reservation_timeline(path: Path, reservations: int, days: int) -> tuple[Path, int]:
    """Also returns the number of rows."""
    count = reservations * days * 24 * 60
    with duckdb.connect() as db:
        db.sql(_RESERVATION_TIMELINE.format(reservations=reservations, count=count)).write_parquet(str(path))
    return path, count


def write_export(
    path: Path, count: int, per_day: int, first: int = 0, projects: int = 40, reservations: int = 1
) -> Path:
    sql = _EXPORT.format(count=count, per_day=per_day, first=first, projects=projects, reservations=reservations)
    with duckdb.connect() as db:
        db.sql(sql).write_parquet(str(path))
    return path


def write_wasteful_export(path: Path, count: int, per_day: int) -> Path:
    export = _EXPORT.format(count=count, per_day=per_day, first=0, projects=40, reservations=1)
    with duckdb.connect() as db:
        db.sql(_WASTEFUL_EXPORT.format(export=export)).write_parquet(str(path))
    return path


def write_commitment(path: Path, slots: int) -> Path:
    commitment = {
        "name": "projects/admin/locations/US/capacityCommitments/1",
        "slotCount": slots,
        "plan": "THREE_YEAR",
        "state": "ACTIVE",
        "edition": "ENTERPRISE",
        "commitmentStartTime": "2024-12-01T08:00:00Z",
    }
    path.write_text(json.dumps(commitment))
    return path
