{% macro wide(integer) -%}
    {{ return(adapter.dispatch('wide', 'slotbook')(integer)) }}
{%- endmacro %}

{% macro default__wide(integer) -%}
    cast({{ integer }} as hugeint)
{%- endmacro %}


{% macro div_by_power_of_two(amount, power) -%}
    {{ return(adapter.dispatch('div_by_power_of_two', 'slotbook')(amount, power)) }}
{%- endmacro %}

{% macro default__div_by_power_of_two(amount, power) -%}
    ({{ amount }}) >> {{ power }}
{%- endmacro %}


{% macro share_of(amount, part, whole) -%}
    {{ return(adapter.dispatch('share_of', 'slotbook')(amount, part, whole)) }}
{%- endmacro %}

{% macro default__share_of(amount, part, whole) -%}
    {#- 128-bit arithmetic is several times slower, and few products need it. -#}
    case
        when {{ amount }} < 2147483648 and {{ part }} < 2147483648 then ({{ amount }}) * ({{ part }}) // ({{ whole }})
        else cast(cast({{ amount }} as hugeint) * ({{ part }}) // ({{ whole }}) as bigint)
    end
{%- endmacro %}


{% macro parse_integer(text) -%}
    {{ return(adapter.dispatch('parse_integer', 'slotbook')(text)) }}
{%- endmacro %}

{% macro default__parse_integer(text) -%}
    case when try_cast({{ text }} as double) % 1 = 0 then try_cast({{ text }} as bigint) end
{%- endmacro %}
