{{ config(materialized='table') }}

-- A day's figure grows until BigQuery has all of it, so of overlapping exports the largest stands.
with repeats as (
    select
        batch,
        file,
        position
    from {{ ref('int_storage_usage_records') }}
    where problem is null
    qualify
        row_number() over (
            partition by table_key, usage_date
            order by logical_usage + physical_usage desc, known_count desc, fingerprint asc
        ) > 1
)

select records.{{ slotbook.all_columns_except(
    ['batch', 'file', 'position', 'known_count', 'fingerprint', 'table_key', 'problem']
) }}
from {{ ref('int_storage_usage_records') }} as records
anti join repeats
    on records.batch = repeats.batch and records.file = repeats.file and records.position = repeats.position
where records.problem is null
