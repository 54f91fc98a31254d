-- A billing day's version is a digest of all that its rows in the ledger follow from. Whatever int_job_work or the
-- steps after it read must leave a mark here, or a change in it would not reach the ledger.
with

-- A job that changes takes the number of the newest batch.
job_hours as (
    select
        date_trunc('hour', timeline_from) as first_time,
        date_trunc('hour', timeline_to) as last_time,
        label_dbt_model,
        region,
        reservation_id,
        count(*) as job_count,
        max(batch) as batch
    from {{ ref('int_jobs') }}
    group by all
),

marks as (
    select
        first_time,
        last_time,
        label_dbt_model,
        region,
        reservation_id,
        {{ slotbook.hash_of_row('job_hours') }} as mark
    from job_hours
    union all
    select
        hours.hour_start as first_time,
        hours.hour_start as last_time,
        null as label_dbt_model,
        jobs.region,
        hours.imported_reservation_id as reservation_id,
        {{ slotbook.hash_of(['hours.job_key']) }} as mark
    from {{ ref('int_job_hours') }} as hours
    inner join {{ ref('int_merged_jobs') }} as jobs on hours.job_key = jobs.job_key
    where hours.imported_reservation_id is not null and jobs.has_imported_seconds
    union all
    select
        first_time,
        last_time,
        label_dbt_model,
        region,
        children_reservation_id as reservation_id,
        {{ slotbook.hash_of_row('scripts') }} as mark
    from {{ ref('int_scripts') }} as scripts  -- noqa: AL05
    union all
    select
        timeline_from as first_time,
        timeline_to as last_time,
        null as label_dbt_model,
        null as region,
        null as reservation_id,
        {{ slotbook.hash_of_row('repeats') }} as mark
    from {{ ref('int_unhashed_repeats') }} as repeats  -- noqa: AL05
    union all
    select
        hour_start as first_time,
        hour_start as last_time,
        null as label_dbt_model,
        region,
        reservation_id,
        {{ slotbook.hash_of_row('held') }} as mark
    from {{ ref('int_held_periods') }} as held  -- noqa: AL05
),

-- A record of any day can tell a dbt model's full name, or the edition of a reservation whose own records do not.
hour_spans as (
    select
        date_trunc('hour', marks.first_time) as first_hour,
        date_trunc('hour', marks.last_time) as last_hour,
        sum(cast({{ slotbook.hash_of(['marks.mark', 'full_names.dbt_model', 'editions.edition']) }} as decimal(28, 0)))
            as mark
    from marks
    left join {{ ref('int_dbt_model_labels') }} as full_names on marks.label_dbt_model = full_names.label
    left join {{ ref('int_reservation_editions') }} as editions
        on marks.region = editions.region and lower(marks.reservation_id) = editions.reservation_key
    group by all
),

day_spans as (
    select
        {{ slotbook.billing_date('first_hour') }} as first_day,
        {{ slotbook.billing_date("last_hour + interval '59' minute") }} as last_day,
        sum(mark) as mark
    from hour_spans
    group by all
),

span_days as (
    select
        *,
        explode({{ slotbook.series(0, slotbook.day_number('last_day') ~ ' - ' ~ slotbook.day_number('first_day')) }})
            as days_in
    from day_spans
),

days as (
    select
        first_day + cast(days_in as int) as billing_date,
        max(last_day) as last_day,
        sum(mark) as mark
    from span_days
    group by all
),

rates as (
    select
        valid_from,
        valid_to,
        cast({{ slotbook.hash_of(['region', 'sku', 'price']) }} as decimal(28, 0)) as mark
    from {{ ref('prices') }}
),

-- A job's on-demand cost is at the price of the day on which it ended, even on its row of an earlier day.
rated as (
    select
        days.billing_date,
        days.mark,
        sum(cast(
            {{ slotbook.hash_of(['rates.mark', 'greatest(rates.valid_from, days.billing_date)']) }} as decimal(28, 0)
        )) as price_mark
    from days
    left join rates on days.billing_date < rates.valid_to and days.last_day >= rates.valid_from
    group by days.billing_date, days.mark
)

select
    billing_date,
    {{ slotbook.text_key("concat_ws('/', mark, price_mark)") }} as day_version
from rated
