{% macro may_touch_chosen_hours(first_time, last_time) -%}
    {%- set hours = slotbook.session_value('slotbook_chosen_hours', slotbook.type_name(['timestamp'])) -%}
    {#- The bounds let the engine skip most of the table. The few jobs that cross an hour are kept unexamined. -#}
    ({{ hours }} is null or (
        {{ last_time }} >= array_min({{ hours }}) and {{ first_time }} < array_max({{ hours }}) + interval '1' hour
        and (
            date_trunc('hour', {{ first_time }}) != date_trunc('hour', {{ last_time }})
            or array_contains({{ hours }}, date_trunc('hour', {{ first_time }}))
        )
    ))
{%- endmacro %}
