{{ config(materialized=slotbook.answer_materialization()) }}

{% set least_bytes = slotbook.large_query_bytes() %}

-- The stages in which large queries read tables. The step that reads one has three kinds of substep: its columns
-- ($1:state, $2:name), its source (FROM project.dataset.table) and any filter (WHERE equal($1, ...)).
with

large_jobs as (
    select
        job_key,
        pricing_model,
        dbt_model,
        {{ slotbook.table_name_of('destination_table') }} as target_table
    from {{ ref('int_job_work') }}
    where
        billed_bytes >= {{ least_bytes }} and pricing_model in ('on_demand', 'capacity')
        and error_reason is null and not is_unfinished and not is_script
),

-- What is worked out here, a reader can filter on before any stage is unpacked.
plans as (
    select
        *,
        array_min(transform(
            job_stages, {{ slotbook.each('part') }} cast(part.records_written as double) / nullif(part.records_read, 0)
        )) as least_kept_share
    from {{ ref('int_jobs') }}
    where total_bytes_billed >= {{ least_bytes }}
),

stages as (
    select
        jobs.job_key,
        jobs.project_id,
        jobs.statement_type,
        jobs.total_bytes_billed as billed_bytes,
        jobs.destination_table,
        jobs.referenced_tables,
        jobs.dml_statistics,
        jobs.source,
        large_jobs.pricing_model,
        large_jobs.dbt_model,
        large_jobs.target_table,
        jobs.least_kept_share,
        greatest(
            jobs.total_slot_ms,
            {{ slotbook.array_sum('transform(jobs.job_stages, ' ~ slotbook.each('part') ~ ' part.slot_ms)') }}
        ) as job_slot_ms,
        transform(jobs.job_stages, {{ slotbook.each('part') }} {{ slotbook.struct_of({
            'id': 'part.id', 'row_count': 'part.records_written', 'has_input': 'array_size(part.input_stages) > 0',
        }) }}) as outline,
        explode(jobs.job_stages) as stage
    from plans as jobs
    inner join large_jobs on jobs.job_key = large_jobs.job_key
),

steps as (
    select
        *,
        transform(stage.steps, {{ slotbook.each('step') }} step.kind) as kinds,
        {{ slotbook.substeps_of('stage', 'READ') }} as read_lines,
        {{ slotbook.substeps_of('stage', 'FILTER') }} as filter_lines,
        filter(outline, {{ slotbook.each('part') }} array_contains(stage.input_stages, part.id)) as inputs
    from stages
),

sources as (
    select
        *,
        filter(read_lines, {{ slotbook.each('line') }} left(line, 5) = 'FROM ') as from_lines,
        -- What earlier stages wrote is read from names such as __stage00_output.
        filter(read_lines, {{ slotbook.each('line') }} left(line, 5) = 'FROM ' and left(line, 7) != 'FROM __')
            as table_lines
    from steps
),

scans as (
    select
        *,
        try_element_at(table_lines, 1) as table_line,
        -- A federated query stands there in place of a name, with its literals.
        replace(nullif(regexp_extract(
            try_element_at(table_lines, 1), '^FROM ([^(]+?)(?: AS [^ (]+| WITH [^(]+)?$', 1
        ), ''), ':', '.') as name_in_plan,
        array_join(filter(read_lines, {{ slotbook.each('line') }} left(line, 1) = '$'), ',') as column_list,
        array_join(concat(filter(read_lines, {{ slotbook.each('line') }} left(line, 6) = 'WHERE '), filter_lines), ' ')
            as conditions
    from sources
    where
        case
            when array_size(from_lines) > 0 then array_size(table_lines) > 0
            -- The steps are absent or cut short. A stage that no other feeds is then a scan.
            when array_size(stage.input_stages) > 0 or regexp_like(stage.name, 'Repartition|Coalesce') then false
            when array_contains(transform(outline, {{ slotbook.each('part') }} part.has_input), true) then true
            else contains(stage.name, 'Input') or stage.id = (try_element_at(outline, 1)).id
        end
),

named as (
    select
        *,
        filter(referenced_tables, {{ slotbook.each('reference') }} table_line is null or right(
            '.' || replace(reference.project_id, ':', '.') || '.' || reference.dataset_id || '.' || reference.table_id,
            length(name_in_plan) + 1
        ) = '.' || name_in_plan) as matching_tables,
        {{ slotbook.all_matches('column_list', '[$][0-9]+:[^,\\r\\n]+') }} as read_columns,
        -- Quoted text is matched whole, to pass over it. So is the test for NULL that a join adds to its keys.
        {{ slotbook.all_matches(
            'conditions', '(?s)' ~ slotbook.quoted_pattern() ~ '|not[(]is_null[(][$][0-9]+[)][)]|[$][0-9]+'
        ) }} as condition_parts
    from scans
)

select
    job_key,
    statement_type,
    pricing_model,
    dbt_model,
    billed_bytes,
    target_table,
    least_kept_share,
    -- REST leaves out a count of 0, so there an empty record means that no row changed.
    case
        when dml_statistics is not null and source = 'rest' or coalesce(
                dml_statistics.inserted_row_count, dml_statistics.updated_row_count, dml_statistics.deleted_row_count
            ) is not null
            then
                coalesce(dml_statistics.inserted_row_count, 0) + coalesce(dml_statistics.updated_row_count, 0)
                + coalesce(dml_statistics.deleted_row_count, 0)
    end as changed_rows,
    coalesce(array_size(filter(
        referenced_tables, {{ slotbook.each('reference') }} reference is distinct from destination_table
    )), 0) as referenced_table_count,
    coalesce(stage.name, 'a stage') as stage_name,
    case
        when array_size(matching_tables) = 1 then {{ slotbook.table_name_of('(try_element_at(matching_tables, 1))') }}
        when regexp_like(name_in_plan, '^[^.]+[.][^._][^.]*[.][^.]+$') then name_in_plan
        when regexp_like(name_in_plan, '^[^._][^.]*[.][^.]+$') then project_id || '.' || name_in_plan
    end as table_name,
    -- A stage that joins a table to the output of others counts their rows as read too.
    greatest(stage.records_read - coalesce(
        {{ slotbook.array_sum('transform(inputs, ' ~ slotbook.each('part') ~ ' part.row_count)') }}, 0
    ), 0) as read_rows,
    stage.records_written as written_rows,
    cast(stage.slot_ms as double) / nullif(job_slot_ms, 0) as slot_share,
    coalesce(conditions != '' or array_contains(kinds, 'FILTER'), false) as has_filter,
    coalesce(
        array_contains(kinds, 'READ') and array_size(inputs) = 0
        and (array_size(from_lines) = 1 or array_size(from_lines) = 0 and array_contains(kinds, 'WRITE'))
        and array_size(filter(
            kinds,
            {{ slotbook.each('kind') }} kind not in ('READ', 'FILTER', 'COMPUTE', 'USER_DEFINED_FUNCTION', 'WRITE')
        )) = 0,
        false
    ) as is_plain,
    array_size(from_lines) = 0 as is_cut_short,
    transform(
        filter(read_columns, {{ slotbook.each('item') }} array_contains(condition_parts, split_part(item, ':', 1))),
        {{ slotbook.each('item') }} trim(substr(item, instr(item, ':') + 1))
    ) as filter_columns
from named
