{{ config(materialized=slotbook.answer_materialization()) }}

{%- set least_share_saved = 0.1 %}
{%- set sizes = [
    'active_logical_gib', 'long_term_logical_gib', 'active_physical_gib', 'long_term_physical_gib', 'time_travel_gib',
] %}

with unused_tables as (
    select item_key from {{ ref('int_quiet_tables') }}
    where is_unused
),

unused as (
    select
        sizes.region,
        sizes.project_id,
        sizes.dataset_id,
        snapshots.valid_to,
        {%- for size in sizes %}
            sum({{ size }}) as {{ size }},
        {%- endfor %}
        count(*) as table_count
    from {{ ref('int_table_sizes') }} as sizes
    semi join unused_tables on sizes.item_key = unused_tables.item_key
    inner join {{ ref('int_storage_snapshots') }} as snapshots on sizes.snapshot_key = snapshots.snapshot_key
    where not is_deleted and not is_copy
    group by sizes.region, sizes.project_id, sizes.dataset_id, snapshots.valid_to
),

-- An unused table has a finding of its own, so its bytes save nothing here.
in_use as (
    select
        region,
        project_id,
        dataset_id,
        valid_to = {{ slotbook.end_of_time() }} as is_newest,
        {%- for size in sizes %}
            stored.{{ size }} - coalesce(unused.{{ size }}, 0) as {{ size }},
        {%- endfor %}
        stored.deleted_gib,
        stored.copy_count,
        stored.table_count - coalesce(unused.table_count, 0) as table_count,
        coalesce(unused.table_count, 0) as unused_count
    from {{ ref('int_dataset_snapshots') }} as stored
    left join unused using (region, project_id, dataset_id, valid_to)
),

-- Every snapshot is priced alike, so that only its sizes differ.
priced as (
    select
        *,
        {{ slotbook.monthly_storage_cost('logical') }} as logical_cost,
        {{ slotbook.monthly_storage_cost('physical') }} as physical_cost
    from in_use
    inner join {{ ref('int_current_datasets') }} using (region, project_id, dataset_id)
    where is_recent
),

-- NULL where a size or a price is unknown.
compared as (
    select
        *,
        round(case
            when billing_model = 'logical' then {{ 1 - least_share_saved }} * logical_cost - physical_cost
            else {{ 1 - least_share_saved }} * physical_cost - logical_cost
        end, 9) >= 0 as is_other_cheaper
    from priced
),

judged as (
    select
        *,
        count(is_other_cheaper) over snapshots as snapshot_count,
        coalesce(is_other_cheaper and min(is_other_cheaper) over snapshots, false)
        and not (billing_model = 'logical' and has_flat_rate) as should_switch
    from compared
    window snapshots as (partition by region, project_id, dataset_id)
)

select
    region,
    project_id,
    dataset_id,
    snapshot_time,
    snapshot_count,
    billing_model,
    case
        when not should_switch then billing_model
        when billing_model = 'logical' then 'physical'
        else 'logical'
    end as best_model,
    logical_cost,
    physical_cost,
    active_logical_gib + long_term_logical_gib as logical_gib,
    active_physical_gib + long_term_physical_gib as physical_gib,
    time_travel_gib,
    deleted_gib,
    time_travel_gib * active_physical_price as time_travel_cost,
    time_travel_hours,
    is_window_assumed,
    other_model_day,
    model_note
    || case
        when unused_count > 0
            then ' Left out: ' || {{ slotbook.count_in_words('unused_count', 'unused table') }} || ', counted apart.'
        else ''
    end
    || case
        when copy_count > 0
            then
                ' Left out: '
                || {{ slotbook.count_in_words('copy_count', 'clone or table snapshot', 'clones or table snapshots') }}
                || ', whose billed size TABLE_STORAGE does not show.'
        else ''
    end as notes
from judged
where is_newest and table_count > 0
