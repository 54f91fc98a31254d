{{ config(materialized=slotbook.answer_materialization()) }}

{%- set recent_snapshot_days = 180 %}
{#- A change of model takes a day to reach the usage timeline, which is itself three days late. #}
{%- set change_days = 2 %}
{%- set late_days = 3 %}

with history as (
    select max(last_creation_time) as last_job_time from {{ ref('int_project_regions') }}
),

datasets as (
    select
        region,
        project_id,
        dataset_id,
        snapshot_time,
        greatest(snapshot_time, history.last_job_time) as last_known_time
    from {{ ref('int_dataset_snapshots') }}
    cross join history
    where valid_to = {{ slotbook.end_of_time() }} and table_count > 0
),

newest_exports as (
    select * from {{ ref('int_storage_snapshots') }}
    where valid_to = {{ slotbook.end_of_time() }}
),

projects as (
    select
        region,
        project_id,
        max(snapshot_time) filter (where view_name = 'SCHEMATA_OPTIONS') as options_time,
        min(snapshot_time) filter (where view_name = 'SCHEMATA') as schemata_time
    from newest_exports
    group by region, project_id
),

listed as (
    select distinct
        region,
        project_id,
        schema_name as dataset_id,
        true as is_listed
    from {{ ref('int_schemata_records') }} as records
    semi join newest_exports on records.snapshot_key = newest_exports.snapshot_key
    where problem is null
),

settings as (
    select
        region,
        project_id,
        schema_name as dataset_id,
        max(billing_model) as set_model,
        max(time_travel_hours) as set_hours
    from {{ slotbook.counted_records(ref('int_schemata_option_records')) }} as records
    semi join newest_exports on records.snapshot_key = newest_exports.snapshot_key
    group by region, project_id, schema_name
),

usage as (
    select
        region,
        project_id,
        table_schema as dataset_id,
        max_by(billing_model, usage_date) as metered_model,
        max({{ slotbook.midday('usage_date') }}) as metered_time,
        max(usage_date) filter (where billing_model = 'logical') as last_logical_day,
        max(usage_date) filter (where billing_model = 'physical') as last_physical_day
    from {{ ref('int_dataset_usage_days') }}
    where billing_model is not null
    group by region, project_id, table_schema
),

metered as (
    select
        *,
        max(metered_time) over (partition by region, project_id) as project_metered_time
    from usage
),

-- The options say how a dataset is billed, unless the usage timeline is newer. A dataset that a later list or
-- later usage lacks is gone.
standing as (
    select
        *,
        case
            when coalesce(metered_time > options_time + interval '{{ change_days }}' day, options_time is null)
                and metered_model is not null then 'usage'
            when options_time is not null then 'options'
            else 'assumed'
        end as model_source
    from datasets
    inner join projects using (region, project_id)
    left join listed using (region, project_id, dataset_id)
    left join settings using (region, project_id, dataset_id)
    left join metered using (region, project_id, dataset_id)
    where coalesce(is_listed, schemata_time <= snapshot_time, true)
        and coalesce(
            project_metered_time <= greatest(metered_time, snapshot_time) + interval '{{ late_days }}' day, true
        )
),

modelled as (
    select
        *,
        case when model_source = 'usage' then metered_model else coalesce(set_model, 'logical') end as billing_model,
        {{ slotbook.billing_date('last_known_time') }} as price_day
    from standing
),

daily_prices as (
    select
        {%- for sku in ['active_logical', 'long_term_logical', 'active_physical', 'long_term_physical'] %}
            cast(max(prices.price) filter (where prices.sku = '{{ sku }}_storage') as double) as {{ sku }}_price,
        {%- endfor %}
        days.region,
        days.price_day
    from (
        select distinct
            region,
            {{ slotbook.billing_date('last_known_time') }} as price_day
        from datasets
    ) as days
    inner join {{ ref('prices') }} as prices
        on days.region = prices.region and days.price_day >= prices.valid_from and days.price_day < prices.valid_to
    group by days.region, days.price_day
),

commitments as (
    select * from {{ ref('int_commitment_changes') }}
    qualify
        row_number() over (
            partition by region, project_id, capacity_commitment_id
            order by change_timestamp desc, coalesce(action = 'DELETE', false) desc
        ) = 1
),

flat_rate as (
    select
        region,
        max(coalesce({{ slotbook.lapse_time('commitments') }}, {{ slotbook.end_of_time() }})) as flat_rate_until
    from commitments
    where {{ slotbook.priced_plan('commitments') }} like '%flat_rate'
        and coalesce(action, 'UPDATE') != 'DELETE' and coalesce(state, 'ACTIVE') = 'ACTIVE'
    group by region
)

select
    region,
    project_id,
    dataset_id,
    snapshot_time,
    last_known_time <= snapshot_time + interval '{{ recent_snapshot_days }}' day as is_recent,
    billing_model,
    model_source = 'assumed' as is_model_assumed,
    case model_source
        when 'assumed' then ' Logical billing is assumed, as no SCHEMATA_OPTIONS are loaded for the project.'
        when 'usage' then ' The usage timeline shows ' || billing_model || ' billing.'
        else ''
    end as model_note,
    case
        when billing_model = 'logical' and last_physical_day >= price_day - 14 then last_physical_day
        when billing_model = 'physical' and last_logical_day >= price_day - 14 then last_logical_day
    end as other_model_day,
    coalesce(set_hours, {{ slotbook.default_time_travel_hours() }}) as time_travel_hours,
    set_hours is null as is_window_assumed,
    coalesce(flat_rate_until > last_known_time, false) as has_flat_rate,
    active_logical_price,
    long_term_logical_price,
    active_physical_price,
    long_term_physical_price
from modelled
left join daily_prices using (region, price_day)
left join flat_rate using (region)
