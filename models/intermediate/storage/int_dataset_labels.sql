{{ config(materialized=slotbook.answer_materialization()) }}

-- The option is written like [STRUCT("team", "sales")].
select
    region,
    project_id,
    schema_name as dataset_id,
    transform(
        {{ slotbook.all_matches('max(option_value)', '"[^"]*", *"[^"]*"') }},
        {{ slotbook.each('pair') }} {{ slotbook.struct_of({
            'key': "split_part(pair, '\"', 2)", 'value': "split_part(pair, '\"', 4)",
        }) }}
    ) as labels
from {{ slotbook.counted_records(ref('int_schemata_option_records')) }} as records
semi join {{ ref('int_storage_snapshots') }} as snapshots
    on records.snapshot_key = snapshots.snapshot_key and snapshots.valid_to = {{ slotbook.end_of_time() }}
where option_name = 'labels'
group by region, project_id, schema_name
