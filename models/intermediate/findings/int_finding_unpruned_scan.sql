{{ config(materialized=slotbook.answer_materialization()) }}

{% set most_kept = 0.1 %}
{% set least_bytes_with_no_figure = 100 * 2 ** 30 %}
{% set most_clustering_columns = 4 %}

-- A large query whose filter throws away most of the rows that it reads.
with

scans as (
    select
        *,
        -- Rows written are rows kept only where nothing but a filter can drop any.
        coalesce(is_plain and (has_filter or is_cut_short) and written_rows < read_rows, false) as is_measured,
        -- A filter on _PARTITIONTIME or _TABLE_SUFFIX prunes already.
        filter(filter_columns, {{ slotbook.each('name') }} not regexp_like(name, '^_(PARTITION|TABLE_|FILE_)'))
            as named_columns
    from {{ ref('int_table_scans') }}
    -- The scans together keep no less than the stage that keeps least.
    where least_kept_share <= {{ most_kept }}
),

-- No record tells the bytes of each table, so rows stand in for them, and every other scan counts as kept whole.
with_totals as (
    select
        *,
        row_number() over (partition by job_key order by read_rows desc, stage_name asc) as size_rank,
        count(*) over (partition by job_key) as scan_count,
        sum(read_rows) over (partition by job_key) as all_read_rows,
        sum(case when is_measured then written_rows else read_rows end) over (partition by job_key) as all_kept_rows,
        sum(case when is_measured then slot_share end) over (partition by job_key) as measured_slot_share
    from scans
),

largest_scans as (
    select
        *,
        cast(all_kept_rows as double) / nullif(all_read_rows, 0) as kept_share,
        array_join(named_columns, ', ') as column_names,
        -- Only a top-level column can cluster a table.
        filter(named_columns, {{ slotbook.each('name') }} not contains(name, '.')) as top_columns
    from with_totals
    where
        -- A table that the plan does not show may hold most of the bytes.
        size_rank = 1 and (scan_count >= referenced_table_count or contains(table_name, '*'))
        and table_name is not null and not contains(table_name, 'INFORMATION_SCHEMA')
),

unpruned as (
    select
        *,
        filter(
            top_columns, {{ slotbook.each('name') }} array_position(top_columns, name) <= {{ most_clustering_columns }}
        ) as clustering_columns
    from largest_scans
    where
        case
            when is_measured
                then kept_share < {{ most_kept }} and (pricing_model = 'on_demand' or measured_slot_share > 0)
            else
                not is_plain and array_size(named_columns) > 0 and billed_bytes >= {{ least_bytes_with_no_figure }}
                and all_read_rows - read_rows + written_rows < {{ most_kept }} * all_read_rows
        end
)

select
    job_key,
    table_name as subject,
    'ceiling' as kind,
    cast(case
        when not is_measured then null
        when pricing_model = 'on_demand' then 1 - kept_share
        else least(measured_slot_share, 1)
    end as double) as share,
    'The latest billed ' || {{ slotbook.bytes_in_words('billed_bytes') }} || '. Its stage ' || stage_name || ' read '
    || {{ slotbook.count_in_words('read_rows', 'row') }} || ' of the table, with a filter'
    || case when array_size(named_columns) > 0 then ' on ' || column_names else ' whose column the plan leaves out' end
    || case
        when not is_measured
            then
                '. That stage also aggregates, joins, sorts or limits rows, so the plan does not tell how many the '
                || 'filter kept, and there is no amount. The filter may prune already.'
        else
            ', and kept ' || {{ slotbook.number_in_words('written_rows') }} || '. '
            || case
                when scan_count = 1 then 'That is '
                else 'With rows standing in for bytes, its ' || cast(scan_count as string) || ' scans together kept '
            end
            || {{ slotbook.percent_in_words('kept_share') }} || '. '
            || case
                when pricing_model = 'on_demand' then ''
                else
                    'Filtered scans took ' || {{ slotbook.percent_in_words('least(measured_slot_share, 1)') }}
                    || ' of its slot time. '
            end
            || 'Pruning skips whole partitions and blocks, and cannot help a search inside text.'
    end as evidence,
    case
        when contains(table_name, '*')
            then 'Filter on _TABLE_SUFFIX with constants, or move the shards into one partitioned and clustered table.'
        when array_size(clustering_columns) > 0
            then
                'Have the query compare the bare partition column of the table with a constant, beside its filter on '
                || array_join(clustering_columns, ', ') || '. Only if that cannot be done, ask the owner of the '
                || 'table to cluster it. The statement makes a copy to try, with the same partitions, for the price '
                || 'of one full scan.'
                || chr(10) || chr(10)
                || 'CREATE TABLE ' || {{ slotbook.name_in_googlesql("table_name || '_clustered'") }} || chr(10)
                || 'LIKE ' || {{ slotbook.name_in_googlesql('table_name') }} || chr(10)
                || 'CLUSTER BY ' || array_join(transform(
                    clustering_columns, {{ slotbook.each('name') }} {{ slotbook.name_in_googlesql('name') }}
                ), ', ') || chr(10)
                || 'AS SELECT * FROM ' || {{ slotbook.name_in_googlesql('table_name') }} || ';' || chr(10)
                || '-- If dbt builds the table: cluster_by=["' || array_join(clustering_columns, '", "') || '"]'
        else
            'Partition or cluster the table by what the query filters on, as a top-level column, and compare the bare '
            || 'column with a constant. In dbt, set partition_by or cluster_by.'
    end as fix
from unpruned
