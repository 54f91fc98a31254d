{% macro export_rows(kind, columns) -%}
    {%- set texts = {} -%}
    {%- for name in columns -%}
        {%- do texts.update({name: 'string'}) -%}
    {%- endfor -%}
    (
        select
            {%- for name in columns %}
            {%- if name == 'query' %}
            -- Only a query has a text, so in another job's row a word for NULL is just that.
            case when job_type != 'QUERY' and {{ slotbook.is_null_word(name) }} then null else query end as query,
            {%- else %}
            {{ name }},
            {%- endif %}
            {%- endfor %}
            batch,
            file,
            position,
            case
                {%- for name, type in columns.items() if type not in ['string', 'json'] %}
                {{ slotbook.wrong_type(name, 'texts.' ~ name, name, type) }}
                {%- endfor %}
                {%- for name, type in columns.items() if type is mapping %}
                {%- for field, field_type in type.items() if field_type == 'timestamp' %}
                {%- set path = name ~ '.' ~ field %}
                {{ slotbook.wrong_type(path, path, slotbook.parse_timestamp(path), field_type) }}
                {%- endfor %}
                {%- endfor %}
            end as problem
        from (
            select
                *,
                {%- for name, type in columns.items() %}
                {{ slotbook.parsed('texts.' ~ name, type) }} as {{ name }}{{ ',' if not loop.last }}
                {%- endfor %}
            from (
                select batch, file, position, {{ slotbook.parse_json('record', texts) }} as texts
                from {{ slotbook.archived(kind) }} as archived
            ) as split
        ) as typed
    )
{%- endmacro %}
