"""A repeatable, synthetic detailed billing export of a whole account, as JSON Lines in gzip."""

from pathlib import Path

import duckdb

_EXPORT = """
    with drawn as (
        select
            range as number,
            range % {step} = 0 as is_bigquery,
            'project-' || hash(range) % 40 as project_id,
            timestamp '2025-01-01 08:00:00' + to_hours(range * 720 // {rows}) as hour,
            (hash(range, 'cost') % 5000000) / 1e6 as cost
        from range({rows})
    )
    select
        '000000-AAAAAA-111111' as billing_account_id,
        if(
            is_bigquery,
            {{id: '24E6-581D-38E5', description: 'BigQuery'}},
            {{id: '6F81-5844-456A', description: 'Compute Engine'}}
        ) as service,
        {{id: '0000-0000-0000', description: if(is_bigquery, 'Analysis', 'E2 Instance Core')}} as sku,
        hour as usage_start_time,
        hour + interval 1 hour as usage_end_time,
        hour + interval 9 hour as export_time,
        {{id: project_id, name: project_id}} as project,
        [{{key: 'team', value: 'team-' || number % 12}}] as labels,
        {{location: 'us'}} as location,
        {{name: 'resource_' || number}} as resource,
        cost,
        'USD' as currency,
        1 as currency_conversion_rate,
        {{amount: round(cost / 6.25 * 2 ** 40), unit: if(is_bigquery, 'bytes', 'seconds')}} as usage,
        if(number % 3 = 0, [{{name: 'Promotion', amount: -round(cost / 10, 6), type: 'PROMOTION'}}], []) as credits,
        {{month: '202501'}} as invoice,
        'regular' as cost_type
    from drawn
"""

_BILLED_JOBS = """
    select
        {id: '24E6-581D-38E5', description: 'BigQuery'} as service,
        {description: 'Analysis'} as sku,
        date_trunc('hour', end_time) as usage_start_time,
        {id: project_id} as project,
        {location: 'us'} as location,
        {name: job_id, global_name: '//bigquery.googleapis.com/projects/' || project_id || '/jobs/' || job_id}
            as resource,
        round(total_bytes_billed / 2 ** 40 * 5.625, 6) as cost,
        'USD' as currency,
        {amount: total_bytes_billed, unit: 'bytes'} as usage,
        {month: $month} as invoice
    from read_parquet($jobs)
    where reservation_id is null and strftime(end_time - interval 8 hour, '%Y%m') = $month
"""


def write_bill_of_jobs(path: Path, jobs: Path, month: str) -> Path:
    """One row for each on-demand job of a JOBS export that ended in this month, such as 202502."""
    with duckdb.connect() as db:
        db.sql(_BILLED_JOBS, params={"jobs": str(jobs), "month": month}).write_parquet(str(path))
    return path


def write_bill(path: Path, rows: int, bigquery_rows: int) -> Path:
    query = _EXPORT.format(rows=rows, step=rows // max(bigquery_rows, 1))
    with duckdb.connect() as db:
        db.execute(f"copy ({query}) to ? (format json, compression gzip)", [str(path)])
    return path
