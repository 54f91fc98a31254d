{% macro spark__delete_rows_of_jobs(relation, job_keys) -%}
    {#- Plain Parquet has no DELETE. The table is partitioned by batch, so the batches that hold such a job are
        rewritten without it. Only their numbers reach the driver. -#}
    {%- if execute -%}
        {%- set is_touched = 'job_key in (' ~ job_keys ~ ')' -%}
        {%- set batches = run_query('select distinct batch from %s where %s' % (relation, is_touched)) -%}
        {%- set numbers = batches.columns[0].values() | map('int') | list -%}
        {%- if numbers -%}
            {%- set kept = 'from %s as held anti join (%s) as touched on held.job_key = touched.job_key where batch in (%s)'
                % (relation, job_keys, numbers | join(', ')) -%}
            {%- set remaining = run_query('select distinct batch ' ~ kept).columns[0].values() | map('int') | list -%}
            {%- do run_query('insert overwrite table %s select * %s' % (relation, kept)) if remaining -%}
            {#- An overwrite leaves alone a partition for which it has no rows. -#}
            {%- for batch in numbers if batch not in remaining -%}
                {%- do run_query('alter table %s drop partition (batch = %d)' % (relation, batch)) -%}
            {%- endfor -%}
        {%- endif -%}
    {%- endif -%}
{%- endmacro %}


{% macro spark__batch_partitions() -%}
    {{ return(['batch']) }}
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


{% macro spark__day_partitions() -%}
    {{ return(['billing_date']) }}
{%- endmacro %}
