with rejections as (
    select
        batch,
        count(*) as set_aside_count
    from {{ ref('set_aside') }}
    group by batch
)

select
    files.batch,
    max(files.loaded_at) as loaded_at,
    count(*) as file_count,
    min_by(files.path, files.file) as first_path,
    cast(sum(files.record_count) as bigint) as record_count,
    cast(sum(files.skipped_count) as bigint) as skipped_count,
    coalesce(max(rejections.set_aside_count), 0) as set_aside_count,
    max(files.default_region) as default_region,
    max(files.default_project) as default_project,
    bool_or(files.is_demo) as is_demo
from {{ ref('int_loaded_files') }} as files
left join rejections on files.batch = rejections.batch
group by files.batch
