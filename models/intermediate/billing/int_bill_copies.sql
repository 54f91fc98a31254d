{{ config(materialized='table') }}

with

records as (
    select
        batch,
        file,
        position,
        source,
        shard_set,
        fingerprint,
        list_cost,
        conversion_rate
    from {{ ref('int_bill_records') }}
    where problem is null
),

shared_fingerprints as (
    select fingerprint
    from records
    group by fingerprint
    having count(*) > 1
),

numbered as (
    select
        *,
        row_number() over (partition by fingerprint, batch, file order by position) as copy_number
    from records
    where fingerprint in (select fingerprint from shared_fingerprints)
),

-- The second of two equal rows in a file is repeated only by the second in another. So the highest count stands.
ranked as (
    select
        *,
        row_number() over copies as file_rank,
        first_value(concat_ws(':', batch, shard_set)) over copies as first_shard_set
    from numbered
    window copies as (
        partition by fingerprint, copy_number
        order by list_cost is null, conversion_rate is null, batch, file
    )
)

select
    batch,
    file,
    position,
    copy_number,
    -- A cost table replaces another whole.
    file_rank > 1 and source != 'cost_table' as is_repeat,
    file_rank > 1 and shard_set is not null and concat_ws(':', batch, shard_set) = first_shard_set as is_in_two_shards
from ranked
where copy_number > 1 or file_rank > 1
