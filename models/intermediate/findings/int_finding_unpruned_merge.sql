{{ config(materialized=slotbook.answer_materialization()) }}

{% set most_changed = 0.01 %}

-- A large MERGE, UPDATE or DELETE that changes few of the rows that it reads from tables.
-- Only dml_statistics tells the rows changed. A stage's written rows do not: DML writes whole files anew.
with

statements as (
    select
        job_key,
        statement_type,
        pricing_model,
        dbt_model,
        billed_bytes,
        target_table,
        changed_rows,
        sum(read_rows) as read_rows,
        max(read_rows) as largest_scan_rows,
        max_by(coalesce(table_name, ''), (read_rows, stage_name)) as largest_table,
        least(coalesce(sum(slot_share), 0), 1) as scan_slot_share
    from {{ ref('int_table_scans') }}
    where statement_type in ('MERGE', 'UPDATE', 'DELETE') and changed_rows is not null
    group by job_key, statement_type, pricing_model, dbt_model, billed_bytes, target_table, changed_rows
),

unpruned as (
    select
        *,
        coalesce(target_table, dbt_model, nullif(largest_table, ''), 'a temporary or unnamed table') as subject,
        cast(changed_rows as double) / nullif(read_rows, 0) as changed_share,
        coalesce(nullif(largest_table, '') != target_table, false) as is_source_larger
    from statements
    where changed_rows < {{ most_changed }} * read_rows and (pricing_model = 'on_demand' or scan_slot_share > 0)
)

select
    job_key,
    subject,
    'ceiling' as kind,
    cast(case when pricing_model = 'on_demand' then 1 - changed_share else scan_slot_share end as double) as share,
    'The latest ' || statement_type || ' billed ' || {{ slotbook.bytes_in_words('billed_bytes') }} || ', read '
    || {{ slotbook.count_in_words('read_rows', 'row') }} || ' from tables and changed '
    || case
        when changed_rows = 0 then 'none. '
        else
            {{ slotbook.number_in_words('changed_rows') }}
            || ' (' || {{ slotbook.percent_in_words('changed_share') }} || '). '
    end
    || case
        when is_source_larger
            then
                'Its largest scan, of ' || {{ slotbook.count_in_words('largest_scan_rows', 'row') }}
                || ', is of the source ' || largest_table || ', which it may need whole. '
        else ''
    end
    || case
        when pricing_model = 'capacity'
            then 'The scans took ' || {{ slotbook.percent_in_words('scan_slot_share') }} || ' of its slot time. '
        else ''
    end
    || 'BigQuery reads whole partitions, so changes that are spread over many of them save less.' as evidence,
    case
        when is_source_larger
            then
                'If only the new rows of ' || {{ slotbook.one_line('largest_table') }} || ' matter, read those with a '
                || 'constant filter on its partition column'
                || case when dbt_model is not null then ', under is_incremental()' else '' end
                || '. A statement that acts on rows missing from the source, as with WHEN NOT MATCHED BY SOURCE, '
                || 'NOT IN or NOT EXISTS, needs the same filter on its target, or it '
                || 'deletes or changes every older row.'
        when statement_type != 'MERGE'
            then
                'Partition the table by a date, or cluster it by the columns that pick the rows, and give the '
                || statement_type || ' a constant filter on them that covers every row that it must change. '
                || 'Put many small changes into one statement.'
        else
            'Partition the table by a date, cluster it by the merge key, and limit the MERGE to the days that can '
            || 'change. Allow enough days: a row that is older is not matched, and is inserted again. '
            || 'Any WHEN NOT MATCHED BY SOURCE clause needs the same filter, or it deletes or changes every older row.'
            || chr(10) || chr(10)
            || case
                when dbt_model is not null
                    then
                        'config:' || chr(10)
                        || '  partition_by: {field: DATE_COLUMN, data_type: date}' || chr(10)
                        || '  cluster_by: [KEY_COLUMN]' || chr(10)
                        || '  incremental_predicates:' || chr(10)
                        || '    - DBT_INTERNAL_DEST.DATE_COLUMN >= DATE_SUB(CURRENT_DATE(), INTERVAL 7 DAY)'
                else
                    '-- Add to the ON clause of MERGE '
                    || coalesce({{ slotbook.name_in_googlesql('target_table') }}, 'TABLE') || ' AS target,' || chr(10)
                    || '-- and to each WHEN NOT MATCHED BY SOURCE:' || chr(10)
                    || 'AND target.DATE_COLUMN >= DATE_SUB(CURRENT_DATE(), INTERVAL 7 DAY)'
            end
    end as fix
from unpruned
