{{ config(materialized='table') }}

with records as (
    select
        *,
        coalesce(
            billable_total_logical_usage,
            coalesce(billable_active_logical_usage, 0) + coalesce(billable_long_term_logical_usage, 0)
        ) as logical_usage,
        coalesce(
            billable_total_physical_usage,
            coalesce(billable_active_physical_usage, 0) + coalesce(billable_long_term_physical_usage, 0)
        ) as physical_usage
    from {{ ref('int_storage_usage_records') }}
    where problem is null
),

-- A day's figure grows until BigQuery has all of it, so of overlapping exports the largest stands.
repeats as (
    select
        batch,
        file,
        position
    from records
    qualify
        row_number() over (
            partition by table_key, usage_date
            order by logical_usage + physical_usage desc, known_count desc, fingerprint asc
        ) > 1
)

select records.{{ slotbook.all_columns_except(
    ['batch', 'file', 'position', 'known_count', 'fingerprint', 'table_key', 'problem']
) }}
from records
anti join repeats
    on records.batch = repeats.batch and records.file = repeats.file and records.position = repeats.position
