{% macro missing_value(type) -%}
    {%- set is_array = type is not string and type is not mapping -%}
    cast({{ slotbook.array_of([]) if is_array else 'null' }} as {{ slotbook.type_name(type) }})
{%- endmacro %}


{% macro no_rows(columns) -%}
    (
        select
            {%- for name, type in columns.items() %}
            {{ slotbook.missing_value(type) }} as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        limit 0
    )
{%- endmacro %}


{% macro json_type(type, camel_case=false) %}
    {% if type is string %}
        {{ return('string' if type == 'timestamp' else type) }}
    {% elif type is mapping %}
        {% set fields = {} %}
        {% for name, field in type.items() %}
            {% do fields.update({slotbook.json_key(name, camel_case): slotbook.json_type(field, camel_case)}) %}
        {% endfor %}
        {{ return(fields) }}
    {% endif %}
    {{ return([slotbook.json_type(type[0], camel_case)]) }}
{% endmacro %}


{% macro json_key(name, camel_case) %}
    {{ return(name[0] ~ name.title().replace('_', '')[1:] if camel_case else name) }}
{% endmacro %}


{% macro conformed(value, type, camel_case=false, depth=1) -%}
    {%- if type == 'timestamp' -%}
        {{ slotbook.parse_timestamp('cast(' ~ value ~ ' as string)') }}
    {%- elif type is string or not (camel_case or '[' in type | string or 'timestamp' in type | string) -%}
        {{ value }}
    {%- elif type is mapping -%}
        {%- set fields = {} -%}
        {%- for name, field in type.items() -%}
            {%- set member = value ~ '.' ~ slotbook.json_key(name, camel_case) -%}
            {%- do fields.update({name: slotbook.conformed(member, field, camel_case, depth)}) -%}
        {%- endfor -%}
        {%- if value.startswith('item_') and '.' not in value -%}
            {{ slotbook.struct_of(fields) }}
        {%- else -%}
            case when {{ value }} is not null then {{ slotbook.struct_of(fields) }} end
        {%- endif -%}
    {%- else -%}
        {%- set item = 'item_' ~ depth -%}
        {%- set element = slotbook.conformed(item, type[0], camel_case, depth + 1) -%}
        {#- coalesce copies its result, which is cheaper before the transform has widened it. -#}
        {%- set items = 'coalesce(%s, %s)' % (value, slotbook.array_of([])) -%}
        {% if element == item %}{{ items }}{% else %}transform({{ items }}, {{ slotbook.each(item) }} {{ element }}){% endif %}
    {%- endif -%}
{%- endmacro %}


{% macro parsed(text, type) -%}
    {%- set name = text.split('.')[-1] -%}
    {%- if type == 'bigint' -%}
        {#- Node's client can wrap an integer, as it does a time. -#}
        coalesce({{ slotbook.parse_integer(text) }}, case when {{ text }} like '%"value"%' then try_cast(
            regexp_extract({{ text }}, '"value": *"(-?[0-9]+)"', 1) as bigint
        ) end)
    {%- elif type == 'timestamp' -%}
        {{ slotbook.parse_timestamp(text) }}
    {%- elif type in ['string', 'json'] -%}
        {{ slotbook.without_null_word(text, name) }}
    {%- elif type is string -%}
        try_cast({{ slotbook.without_null_word(text, name) }} as {{ type }})
    {%- else -%}
        {{ slotbook.parse_json(slotbook.nested_cell(text, name, type), slotbook.json_type(type)) }}
    {%- endif -%}
{%- endmacro %}


{% macro wrong_type(name, text, value, type) -%}
    {%- set wanted = {'bigint': 'an integer', 'double': 'a number', 'boolean': 'true or false', 'timestamp': 'a time'} -%}
    when {{ value }} is null and not {{ slotbook.is_null_word(text) }}
        {%- if type is not string %}
        and not regexp_like({{ text }}, '(?i)^[{][^!-~]*"{{ name }}" *: *null[^!-~]*[}]$')
        {%- endif %}
        then '{{ name }} is not {{ wanted[type] if type is string else 'a JSON object' if type is mapping else 'a JSON array' }}: '
        || left({{ text }}, 60)
        {%- if type == 'timestamp' %}
        || case
            when regexp_like({{ text }}, '[0-9]:[0-9:.]+ *[(]?[A-Za-z]{2}')
                then '. Its zone is ambiguous or unknown, or changed its clocks in that hour. Write an offset, like -05:00'
            else ''
        end
        {%- elif type is not string %}
        || case
            when contains({{ text }}, chr(39)) or regexp_like({{ text }}, '^.[0-9 ]+.$')
                then '. It looks like a printed Python value. In pandas, save with to_parquet'
            else ''
        end
        {%- endif %}
{%- endmacro %}
