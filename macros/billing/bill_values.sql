{% macro bill_text(text) -%}
    case when not {{ slotbook.is_null_word('trim(' ~ text ~ ')') }} then trim({{ text }}) end
{%- endmacro %}


{% macro bill_money(text) -%}
    {#- The limit leaves room to add up any number of rows. -#}
    case when abs(try_cast({{ text }} as double)) < 1e15 then try_cast({{ text }} as decimal(28, 9)) end
{%- endmacro %}


{% macro shortest_float(text) -%}
    {#- Tools print one float with different numbers of digits. -#}
    cast(try_cast({{ text }} as double) as string)
{%- endmacro %}


{% macro bill_month(text) -%}
    case
        when regexp_like(trim({{ text }}), '^2[01][0-9]{2}-?(0[1-9]|1[0-2])([.]0+|-01)?$')
            then left(trim({{ text }}), 4) || '-' || substr(replace(trim({{ text }}), '-', ''), 5, 2)
    end
{%- endmacro %}


{% macro bill_day(text) -%}
    case when regexp_like({{ text }}, '^2[01][0-9]{2}-[0-9]{2}-[0-9]{2}') then try_cast(left({{ text }}, 10) as date) end
{%- endmacro %}


{% macro bill_currency(text) -%}
    case when regexp_like({{ slotbook.bill_text(text) }}, '^[A-Za-z]{3}$') then upper(trim({{ text }})) end
{%- endmacro %}


{% macro bill_number(text) -%}
    case when abs(try_cast({{ text }} as double)) < 1e28 then try_cast({{ text }} as double) end
{%- endmacro %}


{% macro unreadable(name, text, value, wanted, is_required=false) -%}
    when {{ value }} is null and not {{ slotbook.is_null_word('trim(' ~ text ~ ')') }}
        then '{{ name }} is not {{ wanted }}: ' || left({{ text }}, 60)
    {%- if is_required %}
    when {{ value }} is null then 'the row of the bill has no {{ name }}'
    {%- endif %}
{%- endmacro %}


{% macro bytes_per(unit) -%}
    case regexp_extract(lower({{ unit }}), '^(.*?)s?$', 1)
        when 'byte' then 1
        {%- for long, short in [('kibi', 'kib'), ('mebi', 'mib'), ('gibi', 'gib'), ('tebi', 'tib'), ('pebi', 'pib')] %}
        when '{{ long }}byte' then {{ 1024 ** loop.index }}
        when '{{ short }}' then {{ 1024 ** loop.index }}
        {%- endfor %}
    end
{%- endmacro %}


{% macro millis_per(unit) -%}
    case regexp_extract(lower({{ unit }}), '^(slot.)?(.*?)s?$', 2)
        when 'millisecond' then 1
        when 'second' then 1000
        when 'minute' then 60000
        when 'hour' then 3600000
        when 'day' then 86400000
    end
{%- endmacro %}
