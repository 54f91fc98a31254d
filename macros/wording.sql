{% macro number_in_words(number, places=0) -%}
    format_number(round(cast({{ number }} as decimal(38, 9)), {{ places }}), {{ places }})
{%- endmacro %}


{% macro count_in_words(number, noun, plural=none) -%}
    {{ slotbook.number_in_words(number) }}
    || case when {{ number }} = 1 then ' {{ noun }}' else ' {{ plural or noun ~ "s" }}' end
{%- endmacro %}


{% macro dollars_in_words(money) -%}
    case when round({{ money }}, 2) < 0 then '-$' else '$' end || case
        when abs({{ money }}) >= 1000 then {{ slotbook.number_in_words('abs(' ~ money ~ ')') }}
        else {{ slotbook.number_in_words('abs(' ~ money ~ ')', 2) }}
    end
{%- endmacro %}


{% macro money_in_words(money) -%}
    cast(cast(round({{ money }}, 2) as decimal(30, 2)) as string) || ' ' || currency
{%- endmacro %}


{% macro bytes_in_words(bytes) -%}
    case
        when {{ bytes }} >= {{ 2 ** 40 }} then {{ slotbook.number_in_words('(%s) / power(2, 40)' % bytes, 2) }} || ' TiB'
        when {{ bytes }} >= {{ 2 ** 30 }} then {{ slotbook.number_in_words('(%s) / power(2, 30)' % bytes, 1) }} || ' GiB'
        else {{ slotbook.number_in_words('(%s) / power(2, 20)' % bytes, 1) }} || ' MiB'
    end
{%- endmacro %}


{% macro percent_in_words(fraction) -%}
    case
        when {{ fraction }} > 0 and {{ fraction }} < 0.0005 then 'under 0.1'
        else replace({{ slotbook.number_in_words('100 * (%s)' % fraction, 1) }}, '.0', '')
    end || '%'
{%- endmacro %}


{% macro name_in_googlesql(name) -%}
    '`' || replace(replace(replace(replace(
        {{ name }}, chr(92), chr(92) || chr(92)), '`', chr(92) || 'x60'), chr(10), chr(92) || 'n'), chr(13), chr(92) || 'r'
    ) || '`'
{%- endmacro %}


{% macro one_line(text) -%}
    replace(replace({{ text }}, chr(10), ' '), chr(13), ' ')
{%- endmacro %}
