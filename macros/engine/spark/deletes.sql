{% macro spark__delete_rows_of_jobs(relation, job_keys) -%}
    {#- Plain Parquet has no DELETE, so the partitions that hold such a job are rewritten without it. Only their names
        reach the driver. -#}
    {%- if execute and run_query(job_keys ~ ' limit 1').rows -%}
        {%- set touched = slotbook.partitions_of('%s where job_key in (%s)' % (relation, job_keys)) -%}
        {%- if touched -%}
            {%- set kept = '%s as held anti join (%s) as touched on held.job_key = touched.job_key where (%s)'
                % (relation, job_keys, touched | map('join', ' and ') | join(') or (')) -%}
            {%- set remaining = slotbook.partitions_of(kept) -%}
            {%- do run_query('insert overwrite table %s select * from %s' % (relation, kept)) if remaining -%}
            {#- An overwrite leaves alone a partition for which it has no rows. -#}
            {%- for partition in touched if partition not in remaining -%}
                {%- do run_query('alter table %s drop partition (%s)' % (relation, partition | join(', '))) -%}
            {%- endfor -%}
        {%- endif -%}
    {%- endif -%}
{%- endmacro %}


{% macro partitions_of(rows) -%}
    {%- set columns, found = config.get('partition_by'), [] -%}
    {%- for row in run_query('select distinct %s from %s' % (columns | join(', '), rows)) -%}
        {%- set conditions = [] -%}
        {%- for column in columns -%}
            {%- do conditions.append("%s = '%s'" % (column, row[column])) -%}
        {%- endfor -%}
        {%- do found.append(conditions) -%}
    {%- endfor -%}
    {{ return(found) }}
{%- endmacro %}


{% macro spark__delete_other_days(relation, kept_days) -%}
    {%- set kept = run_query(kept_days).columns[0].values() | map('string') | list -%}
    {%- set dropped = [] -%}
    {%- for partition in run_query('show partitions ' ~ relation).columns[0].values() -%}
        {%- set day = partition.partition('=')[2] -%}
        {%- do dropped.append("partition (billing_date = '%s')" % day) if day not in kept -%}
    {%- endfor -%}
    {%- if dropped -%}
        alter table {{ relation }} drop {{ dropped | join(', ') }}
    {%- endif -%}
{%- endmacro %}


{% macro spark__partitions(columns) -%}
    {{ return(columns) }}
{%- endmacro %}


{% macro spark__and_partition_date(time) -%}
    , cast({{ time }} as date) as partition_date
{%- endmacro %}
