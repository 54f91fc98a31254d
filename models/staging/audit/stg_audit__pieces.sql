{%- set split = {'uid': 'string', 'index': 'bigint', 'totalSplits': 'bigint', 'total_splits': 'bigint'} -%}

-- The pieces are wide, so they are counted without their payloads and read a second time.
with splits as (
    select
        batch,
        file,
        position,
        {{ slotbook.parse_json('split_json', split) }} as piece
    from {{ slotbook.log_entries('audit_splits') }} as entries
),

numbered as (
    select
        batch,
        file,
        position,
        piece.uid as split_uid,
        -- JSON leaves a zero out.
        coalesce(piece.index, 0) as piece_index,
        coalesce(piece.totalSplits, piece.total_splits) as piece_count
    from splits
),

first_copies as (
    select * from numbered
    qualify row_number() over (partition by split_uid, piece_count, piece_index order by batch, file, position) = 1
),

counted as (
    select
        *,
        coalesce(
            count(*) over entry = piece_count and min(piece_index) over entry = 0
            and max(piece_index) over entry = piece_count - 1,
            false
        ) as is_complete
    from first_copies
    window entry as (partition by split_uid, piece_count)
)

select {{ slotbook.all_columns_except(['split_json', 'service_data_json']) }}
from {{ slotbook.log_entries('audit_splits') }} as entries
inner join counted using (batch, file, position)
