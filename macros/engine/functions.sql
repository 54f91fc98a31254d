{% macro create_functions() -%}
    {{ return(adapter.dispatch('create_functions', 'slotbook')()) }}
{%- endmacro %}

{#- The names are Spark's because its own SQL functions cannot take an array of any type, nor stand in a lambda or in
    explode(). DuckDB's can, and it inlines them. They are stored in the warehouse, so a notebook has them too. -#}
{% macro default__create_functions() -%}
    create or replace macro array_size(items) as len(items);
    create or replace macro array_min(items) as list_min(items);
    create or replace macro array_max(items) as list_max(items);
    create or replace macro array_join(items, separator) as array_to_string(items, separator);
    -- From 1, or from the end if negative. Spark wants an INT, and refuses 0.
    create or replace macro try_element_at(items, place) as list_extract(items, place);
    create or replace macro transform(items, change) as list_transform(items, change);
    -- Spark takes it once in a select list, as a whole column.
    create or replace macro explode(items) as unnest(items);

    create or replace macro div(dividend, divisor) as dividend // divisor;
    create or replace macro format_number(amount, places) as format('{:,.' || places || 'f}', amount::double);
    create or replace macro regexp_like(subject, pattern) as regexp_matches(subject, pattern);

    create or replace macro unix_millis(moment) as epoch_ms(moment);
    create or replace macro timestamp_millis(millis) as make_timestamp(millis * 1000);
    -- Twice as fast as converting from the zone UTC.
    create or replace macro from_utc_timestamp(moment, zone_name) as
        timezone(zone_name, make_timestamptz(epoch_us(moment)))
{%- endmacro %}
