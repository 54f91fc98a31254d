{% macro null_words() %}
    {#- How R, pandas, spreadsheets and databases write a missing value. Case matters: `na` is a likely name for a
        reservation, and `NONE` is a renewal plan. Landing reads this list too. -#}
    {{ return([
        '', 'null', 'NULL', 'Null', '(null)', 'NA', 'N/A', 'n/a', '#N/A', '<NA>', 'None', 'nan', 'NaN', 'NaT', 'undefined',
    ]) }}
{% endmacro %}


{% macro is_null_word(text) -%}
    {{ text }} in ('{{ slotbook.null_words() | join("', '") }}')
{%- endmacro %}


{% macro without_null_word(text, name) -%}
    {#- People choose a job's id and its text, so any word there may be real. -#}
    {%- if name in ['job_id', 'query'] -%}
        {{ text }}
    {%- else -%}
        case when not {{ slotbook.is_null_word(text) }} then {{ text }} end
    {%- endif -%}
{%- endmacro %}
