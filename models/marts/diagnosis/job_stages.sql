{% set costly_share = 0.5 %}
{% set skewed_multiple = 5 %}
{% set multiplying_multiple = 10 %}
{#- Workers that take a few milliseconds differ widely, and it matters to nobody. -#}
{% set noticeable_ms = 1000 %}

with

plans as (
    select
        *,
        transform(job_stages, {{ slotbook.each('stage') }} stage.slot_ms) as stage_slot_times
    from {{ ref('int_jobs') }}
    where array_size(job_stages) > 0
),

-- The stages add up to the job, unless some lack their slot time or a running job's total lags behind them.
totals as (
    select
        *,
        {{ slotbook.array_sum('stage_slot_times') }} as known_slot_ms,
        array_size(filter(stage_slot_times, {{ slotbook.each('used') }} used is null)) = 0 as are_all_known
    from plans
),

stages as (
    select
        region,
        project_id,
        job_id,
        creation_time,
        case when total_slot_ms is not null or are_all_known then greatest(total_slot_ms, known_slot_ms) end
            as job_slot_ms,
        explode(job_stages) as stage
    from totals
),

measured as (
    select
        *,
        transform(stage.steps, {{ slotbook.each('step') }} step.kind) as step_kinds,
        cast(stage.slot_ms as double) / nullif(job_slot_ms, 0) as slot_share,
        cast(stage.compute_ms_max as double) / nullif(stage.compute_ms_avg, 0) as slowest_to_mean,
        cast(stage.records_written as double) / nullif(stage.records_read, 0) as written_to_read,
        cast(stage.compute_ms_avg as double) + coalesce(stage.read_ms_avg, 0) + coalesce(stage.write_ms_avg, 0)
            as work_ms_avg
    from stages
),

judged as (
    select
        *,
        -- Multiplying, not dividing, also judges a mean that was rounded down to 0.
        stage.compute_ms_max >= {{ noticeable_ms }}
        and stage.compute_ms_max >= {{ skewed_multiple }} * cast(stage.compute_ms_avg as double) as has_skew,
        stage.shuffle_output_bytes_spilled > 0 as has_spill,
        coalesce(
            contains(lower(stage.name), 'join') or contains(array_join(step_kinds, ' '), 'JOIN'), false
        ) and (written_to_read >= {{ multiplying_multiple }}) as has_multiplying_join,
        stage.wait_ms_avg >= {{ noticeable_ms }} and stage.wait_ms_avg >= work_ms_avg as has_long_wait,
        coalesce(contains(lower(stage.name), 'repartition') or array_contains(step_kinds, 'REPARTITION'), false)
            as is_repartition
    from measured
)

select
    region,
    project_id,
    job_id,
    creation_time,
    stage.id as stage_id,
    stage.name as stage_name,
    stage.status,
    stage.input_stages,
    stage.start_ms,
    stage.end_ms,
    case when stage.start_ms > 0 and stage.end_ms >= stage.start_ms then stage.end_ms - stage.start_ms end
        as duration_ms,
    stage.slot_ms,
    slot_share,
    stage.parallel_inputs,
    stage.wait_ms_avg,
    stage.compute_ms_avg,
    stage.compute_ms_max,
    slowest_to_mean,
    stage.records_read,
    stage.records_written,
    written_to_read,
    stage.shuffle_output_bytes as shuffled_bytes,
    stage.shuffle_output_bytes_spilled as spilled_bytes,
    has_skew,
    has_spill,
    has_multiplying_join,
    has_long_wait,
    is_repartition,
    coalesce(slot_share > {{ costly_share }} and (has_skew or has_spill or has_multiplying_join), false) as is_costly,
    nullif(concat_ws(
        ', ',
        case when has_long_wait then 'waiting' end,
        case when has_multiplying_join then 'join multiplies rows' end,
        case when has_skew then 'skew' end,
        case when has_spill then 'spill' end,
        case when is_repartition then 'repartition' end
    ), '') as verdict,
    stage.steps
from judged
