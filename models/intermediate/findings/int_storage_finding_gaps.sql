{{ config(materialized=slotbook.answer_materialization()) }}

{%- set days = slotbook.unused_days() %}

with rules (finding) as (
    values ('storage_model'), ('time_travel'), ('unused_table')
),

datasets as (
    select
        *,
        project_id || '.' || dataset_id as subject,
        case when region in ('us', 'eu') then upper(region) else region end as region_name,
        active_logical_gib + long_term_logical_gib is null as lacks_logical,
        active_physical_gib + long_term_physical_gib is null as lacks_physical,
        {{ slotbook.monthly_storage_cost('logical') }} as logical_cost,
        {{ slotbook.monthly_storage_cost('physical') }} as physical_cost
    from {{ ref('int_dataset_snapshots') }}
    inner join {{ ref('int_current_datasets') }} using (region, project_id, dataset_id, snapshot_time)
),

needs as (
    select
        *,
        finding = 'storage_model' or finding = 'unused_table' and billing_model = 'logical' as needs_logical,
        finding = 'storage_model' or billing_model = 'physical' as needs_physical
    from datasets
    cross join rules
),

passed_over as (
    select
        finding,
        subject,
        case
            when not is_recent then 'the newest snapshot is far older than the last job. Load TABLE_STORAGE again.'
            when
                needs_logical and lacks_logical or needs_physical and lacks_physical
                or finding = 'time_travel' and needs_physical and time_travel_gib is null
                then 'sizes are missing. Export TABLE_STORAGE with all its columns.'
            when needs_logical and logical_cost is null or needs_physical and physical_cost is null
                then
                    'a storage price for ' || region || ' is missing. prices.csv in the store takes, per GiB-month, '
                    || 'active_logical_storage, long_term_logical_storage, active_physical_storage and '
                    || 'long_term_physical_storage.'
            when finding = 'storage_model' and billing_model = 'logical' and has_flat_rate
                then 'a legacy flat-rate commitment in ' || region_name || ' bars physical billing.'
            when finding = 'time_travel' and is_model_assumed and coalesce(time_travel_gib > 0, true)
                and coalesce(physical_cost >= logical_cost, true)
                then 'logical billing is assumed, on which time travel is free. Load SCHEMATA_OPTIONS.'
        end as reason
    from needs
),

regions as (
    select
        stored.region_name,
        coalesce(history.complete_days, 0) as complete_days,
        history.first_day,
        history.last_day
    from (
        select distinct
            region,
            region_name
        from datasets
    ) as stored
    left join {{ ref('int_read_history') }} as history using (region)
)

select
    finding,
    'No TABLE_STORAGE is loaded. An export of that view has the size of each table.' as message,
    false as is_partial
from rules
where 'TABLE_STORAGE' not in (select snapshots.view_name from {{ ref('int_storage_snapshots') }} as snapshots)
union all
select
    finding,
    'In ' || {{ slotbook.count_in_words('count(*)', 'dataset') }} || ' ('
    || case when count(*) > 1 then 'such as ' else '' end || min(subject) || '), ' || reason as message,
    true as is_partial
from passed_over
where reason is not null
group by finding, reason
union all
select
    'unused_table' as finding,
    'It needs {{ days }} days of jobs in a row that show their referenced_tables. The store has '
    || {{ slotbook.count_in_words('complete_days', 'day') }} || ' in '
    || {{ slotbook.concat_in_order('region_name', 'region_name', ' and ') }}
    || coalesce(', from ' || cast(first_day as string) || ' to ' || cast(last_day as string), '') || '.' as message,
    false as is_partial
from regions
where complete_days < {{ days }}
group by complete_days, first_day, last_day
union all
select
    'unused_table' as finding,
    'Not judged: ' || {{ slotbook.count_in_words('count(*)', 'table') }} || ' in '
    || {{ slotbook.count_in_words('count(distinct project_id)', 'project') }} || ' ('
    || case when count(distinct project_id) > 1 then 'such as ' else '' end || min(project_id) || '), costing '
    || {{ slotbook.dollars_in_words('sum(monthly_cost)') }} || ' a month, with no use on record. For a month or more '
    || 'no job ran there or used any table there, so the readers may be in jobs that are not loaded.' as message,
    true as is_partial
from {{ ref('int_quiet_tables') }}
where not is_unused
group by is_unused
