{% macro priced_plan(commitment) -%}
    {%- set plan = commitment ~ '.commitment_plan' -%}
    coalesce(nullif(regexp_extract(lower({{ plan }}), '^(annual|three_year|monthly|flex|trial)', 1), ''), 'unknown_plan')
    || case when {{ commitment }}.is_flat_rate or {{ plan }} like '%FLAT_RATE' then '_flat_rate' else '' end
{%- endmacro %}


{% macro lapse_time(commitment) -%}
    least(
        {{ commitment }}.missing_since,
        case when {{ commitment }}.renewal_plan = 'NONE' then coalesce(
            {{ commitment }}.commitment_end_time,
            -- An end that had passed before this record was that of an earlier term.
            case
                when {{ commitment }}.known_end_time > {{ commitment }}.change_timestamp
                    then {{ commitment }}.known_end_time
            end
        ) end
    )
{%- endmacro %}
