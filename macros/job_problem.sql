{% macro longest_job_days(continuous='continuous') -%}
    {#- BigQuery stops a query after 6 hours, ML training after 3 days and a continuous query after 150. -#}
    case when {{ continuous }} then 180 else 14 end
{%- endmacro %}


{% macro may_be_continuous() -%}
    {#- A continuous query needs a reservation. Where none is recorded, the statement must stream rows out. -#}
    (
        coalesce(job_type, 'QUERY') = 'QUERY'
        and (
            reservation_id is not null
            or has_reservation_column is false
            or coalesce(statement_type, 'INSERT') in ('INSERT', 'EXPORT_DATA')
        )
    )
{%- endmacro %}


{% macro job_problem(continuous='continuous') -%}
    {%- set days = slotbook.longest_job_days(continuous) -%}
    case
        when coalesce(job_id, '') = '' then 'the job has no id'
        when creation_time is null then 'the job has no creation time'
        when coalesce(project_id, '') = '' then 'the job has no project: load it with --project'
        when coalesce(region, '') = '' then 'the job has no region: load it with --region'
        when regexp_extract(lower(region), '^[a-z][a-z0-9-]{0,40}$', 0) = '' then 'not a region: ' || left(region, 60)
        when creation_time not between timestamp '2010-01-01' and timestamp '2200-01-01'
            then 'the creation time is outside the years 2010 to 2199'
        when upper(state) not in ('PENDING', 'RUNNING', 'DONE')
            then 'state is not PENDING, RUNNING or DONE: ' || left(state, 60)
        when end_time < start_time then 'the job ends before it starts'
        when end_time < creation_time then 'the job ends before it was created'
        when start_time < creation_time - interval '1' day then 'the job starts before it was created'
        when greatest(start_time, end_time) > creation_time + {{ days }} * interval '1' day
            then 'the job lasts longer than the limit of ' || cast({{ days }} as string) || ' days'
        when least(total_slot_ms, total_bytes_billed, total_bytes_processed) < 0 then 'slot time or bytes are negative'
    end
{%- endmacro %}
