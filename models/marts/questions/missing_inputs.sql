with

jobs as (
    select
        count(user_email) > 0 as has_user_email,
        count(start_time) > 0 as has_start_time,
        count(total_bytes_billed) > 0 as has_total_bytes_billed,
        count(total_slot_ms) > 0 as has_total_slot_ms,
        count(query) > 0 as has_query,
        count(query_info.query_hashes.normalized_literals) > 0 as has_query_info,
        count(error_result.reason) > 0 as has_error_result,
        count(destination_table.table_id) > 0 as has_destination_table,
        count(*) filter (where array_size(job_stages) > 0) > 0 as has_job_stages,
        count(dml_statistics) > 0
        or count(*) filter (where statement_type in ('MERGE', 'UPDATE', 'DELETE')) = 0 as has_dml_statistics,
        count(*) filter (where array_size(labels) > 0) > 0 as has_labels,
        count(*) filter (where array_size(referenced_tables) > 0) > 0 as has_referenced_tables,
        count(*) filter (where array_size(folder_numbers) > 0) > 0 as has_folder_numbers,
        count(*) filter (where source in ('rest', 'audit') and not is_redacted) > 0 as has_whole_records,
        count(*) filter (where source = 'rest' and not is_redacted) > 0
        or count(bi_engine_statistics.bi_engine_mode) + count(search_statistics.index_usage_mode) > 0 as has_statistics
    from {{ ref('int_jobs') }}
),

inputs as (
    select
        table_name,
        column_name
    from {{ ref('table_inputs') }}
    union
    select
        'findings' as table_name,
        explode(split(needed_columns, ' ')) as column_name
    from {{ ref('finding_rules') }}
),

-- A column that was loaded and is empty is an answer: no job failed, or none has a label.
judged as (
    select
        inputs.table_name,
        inputs.column_name,
        case inputs.column_name
            when 'user_email' then jobs.has_user_email
            when 'start_time' then jobs.has_start_time
            when 'total_bytes_billed' then jobs.has_total_bytes_billed
            when 'total_slot_ms' then jobs.has_total_slot_ms
            when 'query' then jobs.has_query
            when 'query_info' then jobs.has_query_info
            when 'folder_numbers' then jobs.has_folder_numbers
            when 'query_identity' then jobs.has_query or jobs.has_query_info or jobs.has_destination_table
            when 'job_stages' then jobs.has_job_stages
            when 'dml_statistics' then jobs.has_dml_statistics
            when 'error_result' then jobs.has_error_result or jobs.has_whole_records
            when 'destination_table' then jobs.has_destination_table or jobs.has_whole_records
            when 'labels' then jobs.has_labels or jobs.has_whole_records
            when 'referenced_tables' then jobs.has_referenced_tables or jobs.has_whole_records
            else jobs.has_statistics and inputs.column_name like '%statistics'
        end as is_in_jobs
    from inputs
    cross join jobs
),

loaded_otherwise as (
    select column_name from {{ ref('int_export_columns') }}
    -- Every query that scans has stages, so an export with none has lost them.
    where is_listed and column_name != 'job_stages'
    union all
    select 'slot_capacity' as column_name from {{ ref('int_held_periods') }}
    union all
    select 'folder_numbers' as column_name from {{ ref('int_project_placements') }}
)

select
    table_name,
    column_name,
    replace(column_name, 'query_identity', 'query_info') || ' was never loaded. ' || case column_name
        when 'query_identity'
            then 'Nor was query or destination_table, and only these tell which jobs are runs of one query.'
        when 'query'
            then 'slotbook pull, audit logs and an export of JOBS_BY_PROJECT have it. JOBS_BY_ORGANIZATION does not.'
        when 'query_info'
            then
                'Only an export of a JOBS view has its query hashes. '
                || 'Without them, only queries with the same text match.'
        when 'job_stages' then 'slotbook pull --details and an export of any JOBS view with that column have it.'
        when 'dml_statistics'
            then 'slotbook pull and an export of JOBS_BY_PROJECT have it. JOBS_BY_ORGANIZATION does not.'
        when 'slot_capacity' then 'An export of RESERVATIONS_TIMELINE or RESERVATION_CHANGES has it.'
        when 'folder_numbers'
            then 'slotbook pull, gcloud projects list and an export of JOBS_BY_FOLDER tell the folder of each project.'
        else
            'slotbook pull' || case when column_name like '%statistics' then '' else ', audit logs' end
            || ' and an export of any JOBS view with that column have it.'
    end as message
from judged
where not is_in_jobs and column_name not in (select loaded_otherwise.column_name from loaded_otherwise)
