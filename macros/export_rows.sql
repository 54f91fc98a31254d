{% macro export_rows(kind, columns) -%}
    {%- set texts = {} -%}
    {%- for name in columns -%}
        {%- do texts.update({name: 'string'}) -%}
    {%- endfor -%}
    (
        select
            {%- for name in columns %}
            {{ name }},
            {%- endfor %}
            batch,
            file,
            position,
            case
                {%- for name, type in columns.items() if type not in ['string', 'json'] %}
                {{ slotbook.wrong_type(name, "nullif(nullif(texts." ~ name ~ ", ''), 'null')", name, type) }}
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
