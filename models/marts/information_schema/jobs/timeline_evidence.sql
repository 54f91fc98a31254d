with imports as (
    select
        job_key,
        count(*) filter (where is_imported) as imported_second_count,
        bool_and(is_imported) as is_fully_imported,
        cast(sum(period_slot_ms) as bigint) as timeline_slot_ms
    from {{ ref('int_imported_job_seconds') }}
    group by job_key
)

select
    jobs.region,
    jobs.project_id,
    jobs.job_id,
    jobs.creation_time,
    case
        when imports.is_fully_imported then 'imported'
        when imports.imported_second_count > 0 then 'partly_imported'
        when
            array_size(filter(
                jobs.timeline,
                {{ slotbook.each('point') }} point.elapsed_ms is not null and point.total_slot_ms is not null
            )) > 0
            then 'samples'
        when jobs.total_slot_ms is not null then 'even_spread'
        else 'none'
    end as evidence,
    coalesce(imports.imported_second_count, 0) as imported_second_count,
    jobs.total_slot_ms,
    coalesce(imports.timeline_slot_ms, jobs.total_slot_ms) as timeline_slot_ms,
    coalesce(imports.timeline_slot_ms != jobs.total_slot_ms, false) as has_mismatch
from {{ ref('int_jobs') }} as jobs
left join imports on jobs.job_key = imports.job_key
