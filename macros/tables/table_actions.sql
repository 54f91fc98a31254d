{% macro tables_read() -%}
    concat(referenced_tables, source_tables)
{%- endmacro %}


{% macro action_on_destination() -%}
    case
        when statement_type = 'DROP_TABLE' then 'drop'
        when statement_type is null then 'write'
        when statement_type in ('SELECT', 'INSERT', 'UPDATE', 'DELETE', 'MERGE', 'TRUNCATE_TABLE') then 'write'
        when statement_type in ('LOAD_DATA', 'CREATE_TABLE', 'CREATE_TABLE_AS_SELECT') then 'write'
    end
{%- endmacro %}


{% macro has_unknown_source() -%}
    (
        job_type in ('COPY', 'EXTRACT') and error_result is null
        and array_size(source_tables) + array_size(referenced_tables) = 0
    )
{%- endmacro %}


{% macro hides_its_tables() -%}
    (
        not has_table_list and coalesce(job_type, 'QUERY') = 'QUERY' and error_result is null
        and not coalesce(cache_hit, false) and {{ slotbook.is_not_script() }}
    )
{%- endmacro %}


{% macro wildcard_covers(wildcard, table_id) -%}
    left({{ table_id }}, length({{ wildcard }}) - 1) || '*' = {{ wildcard }}
{%- endmacro %}


{% macro is_query_result() -%}
    (left(destination_table.dataset_id, 1) = '_' and coalesce(statement_type, 'SELECT') = 'SELECT')
{%- endmacro %}


{% macro is_scheduled_query() -%}
    (left(coalesce(parent_job_id, job_id), 16) = 'scheduled_query_')
{%- endmacro %}


{% macro days_to_find_a_reader() -%}
    7
{%- endmacro %}
