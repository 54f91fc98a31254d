with

jobs as (
    select
        *,
        case
            when observed_slot_ms is null then paid_slot_ms
            -- A script's samples include its children's, so they say nothing of how much is its own.
            when is_script and paid_slot_ms is null then 0
            when is_shared_pool or is_spark then 0
            else least(coalesce(paid_slot_ms, observed_slot_ms), observed_slot_ms)
        end as replayed_slot_ms
    from {{ ref('int_job_measures') }}
),

judged as (
    select
        region,
        project_id,
        assignment_type,
        reservation_id,
        workload,
        workload_field,
        principal,
        billing_date,
        creation_time,
        pricing_model,
        is_spark,
        replayed_slot_ms as paid_slot_ms,
        coalesce(jobs.paid_slot_ms - replayed_slot_ms, 0) as unfinished_slot_ms,
        is_shapeless and not is_shared_pool and not is_spark as is_left_out,
        -- An unfinished job's bytes are not missing. They are yet to come.
        case when is_unfinished then 0 else jobs.on_demand_nanos end as on_demand_nanos,
        jobs.is_unmeasured and not is_unfinished as is_unmeasured,
        case when pricing_model = 'on_demand' and unpriced_reason is null then jobs.on_demand_nanos end as paid_nanos,
        spark_nanos,
        case
            when is_unfinished then null
            -- The ledger prices such a job by its imported seconds.
            when unpriced_reason = 'no_slot_time' and replayed_slot_ms > 0 then null
            when unpriced_reason is not null then unpriced_reason
            when pricing_model = 'on_demand' and not has_price then 'no_price'
        end as unknown_cost_reason,
        case when replayed_slot_ms > 0 then creation_time end as replayed_time,
        -- A script starts at once, and its statements wait in its place.
        case
            when replayed_slot_ms > 0 and not is_script and start_time > creation_time
                then {{ slotbook.millis_between('creation_time', 'start_time') }}
            else 0
        end as wait_ms
    from jobs
),

days as (
    select
        billing_date,
        region,
        project_id,
        assignment_type,
        reservation_id,
        workload,
        workload_field,
        principal,
        {{ slotbook.work_totals() }},
        count(*) filter (where is_spark) as spark_job_count,
        count(*) filter (where is_left_out or judged.unfinished_slot_ms > 0) as unfinished_job_count,
        cast(sum(unfinished_slot_ms) as bigint) as unfinished_slot_ms,
        {{ slotbook.sum_of_nanos('paid_nanos') }} as paid_cost,
        {{ slotbook.sum_of_nanos('spark_nanos') }} as spark_cost,
        count(unknown_cost_reason) as unknown_cost_job_count,
        cast(coalesce(sum(paid_slot_ms) filter (where unknown_cost_reason is not null), 0) as bigint)
            as unknown_cost_slot_ms,
        count(unknown_cost_reason) filter (where coalesce(paid_slot_ms, 0) = 0) as blank_job_count,
        min(unknown_cost_reason) as unknown_cost_reason,
        cast(max(wait_ms) as double) / 1000 as longest_wait_seconds,
        min(replayed_time) as first_job_time,
        max(replayed_time) as last_job_time
    from judged
    group by billing_date, region, project_id, assignment_type, reservation_id, workload, workload_field, principal
)

select
    -- Hashing the days is much quicker than hashing the jobs.
    {{ slotbook.stream_key() }} as stream_key,
    *
from days
