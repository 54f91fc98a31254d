{{ config(materialized='table') }}

with

commented as (
    select distinct
        comment_dbt_model as dbt_model,
        label_dbt_model as label
    from {{ ref('int_jobs') }}
    where comment_dbt_model is not null
),

spellings as (
    select
        label,
        dbt_model
    from commented
    union all
    -- What dbt makes of a name to fit it into a label.
    select left({{ slotbook.replace_matches('lower(dbt_model)', '[^a-z0-9_-]', '_') }}, 63) as label, dbt_model
    from commented
)

select
    label,
    min(dbt_model) as dbt_model
from spellings
where label is not null
group by label
having count(distinct dbt_model) = 1
