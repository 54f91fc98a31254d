with

held_periods as (
    select
        region,
        lower(reservation_id) as reservation_key,
        recorded_edition,
        hour_start,
        period_start,
        period_end
    from {{ ref('int_held_periods') }}
    where reservation_id is not null
),

held_hours as (
    select
        region,
        reservation_key,
        hour_start,
        max(recorded_edition) as recorded_edition,
        sum({{ slotbook.millis_between('period_start', 'period_end') }}) < 3600000
        or min(recorded_edition) != max(recorded_edition) as is_divided
    from held_periods
    group by all
),

job_hours as (
    select
        jobs.job_key,
        jobs.region,
        coalesce(hours.imported_reservation_id, jobs.reservation_id) as reservation_id,
        lower(coalesce(hours.imported_reservation_id, jobs.reservation_id, '')) as reservation_key,
        hours.imported_reservation_id,
        {{ slotbook.edition_sku('jobs.edition') }} as job_edition,
        coalesce(hours.hour_start, date_trunc('hour', jobs.creation_time)) as hour_start,
        coalesce(hours.slot_ms, jobs.slot_ms) as slot_ms,
        case when jobs.is_script then jobs.slot_ms end as script_slot_ms,
        hours.job_key is null as is_whole_job
    from {{ ref('int_work_to_price') }} as jobs
    left join {{ ref('int_job_hours') }} as hours on jobs.job_key = hours.job_key
    where jobs.pricing_model = 'capacity' and not jobs.is_spark and coalesce(hours.slot_ms, jobs.slot_ms) > 0
),

matched as (
    select
        job_hours.*,
        held_hours.hour_start is not null as is_held,
        coalesce(held_hours.recorded_edition, job_hours.job_edition) as recorded_edition,
        coalesce(held_hours.is_divided, false) as is_divided
    from job_hours
    left join held_hours
        on job_hours.hour_start = held_hours.hour_start and job_hours.reservation_key = held_hours.reservation_key
            and job_hours.region = held_hours.region
),

-- Only where the records of held slots begin or end within an hour does it matter in which second a job ran.
divided as (
    select * from matched
    where is_divided
),

divided_hours as (
    select
        divided.job_key,
        divided.region,
        divided.reservation_id,
        divided.reservation_key,
        divided.hour_start,
        held_periods.hour_start is not null as is_held,
        coalesce(held_periods.recorded_edition, divided.job_edition) as recorded_edition,
        divided.script_slot_ms,
        cast(sum(seconds.period_slot_ms) as bigint) as slot_ms
    from {{ ref('int_job_seconds') }} as seconds
    inner join divided
        on seconds.job_key = divided.job_key and date_trunc('hour', seconds.period_start) = divided.hour_start
            and seconds.imported_reservation_id is not distinct from divided.imported_reservation_id
    left join held_periods
        on divided.hour_start = held_periods.hour_start and divided.reservation_key = held_periods.reservation_key
            and divided.region = held_periods.region
            -- A second belongs to the period that holds its end.
            and seconds.period_start + interval '1' second > held_periods.period_start
            and seconds.period_start + interval '1' second <= held_periods.period_end
    where seconds.period_slot_ms > 0
    group by all
),

pieces as (
    select * from divided_hours
    union all
    select
        job_key,
        region,
        reservation_id,
        reservation_key,
        hour_start,
        is_held,
        recorded_edition,
        script_slot_ms,
        slot_ms
    from matched
    where not is_divided and not is_whole_job
),

numbered_pieces as (
    select
        *,
        -- A script's seconds include its children's, so they only tell when its own part ran.
        coalesce({{ slotbook.allocate(
            'script_slot_ms', 'slot_ms', 'job_key', 'hour_start, reservation_key, is_held, recorded_edition, slot_ms'
        ) }}, slot_ms) as own_slot_ms,
        row_number() over (
            partition by job_key order by hour_start, reservation_key, is_held, recorded_edition, slot_ms
        ) as piece_number
    from pieces
)

select
    job_key,
    region,
    reservation_id,
    reservation_key,
    hour_start,
    is_held,
    recorded_edition,
    slot_ms,
    true as is_last_piece
from matched
where is_whole_job and not is_divided
union all
select
    job_key,
    region,
    reservation_id,
    reservation_key,
    hour_start,
    is_held,
    recorded_edition,
    own_slot_ms as slot_ms,
    piece_number = max(piece_number) over (partition by job_key) as is_last_piece
from numbered_pieces
where own_slot_ms > 0
