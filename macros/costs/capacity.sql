{% macro edition_sku(edition) -%}
    case
        when upper({{ edition }}) in ('STANDARD', 'ENTERPRISE', 'ENTERPRISE_PLUS') then lower({{ edition }})
        else 'unknown_edition'
    end
{%- endmacro %}


{% macro may_borrow(settings) -%}
    case
        when {{ settings }}.ignore_idle_slots or upper({{ settings }}.scaling_mode) = 'AUTOSCALE_ONLY' then false
        when not {{ settings }}.ignore_idle_slots then true
        when upper({{ settings }}.scaling_mode) in ('IDLE_SLOTS_ONLY', 'ALL_SLOTS') then true
    end
{%- endmacro %}


{% macro utilization(among='true') -%}
    {#- Borrowed slots are not the reservation's own, and those that it lent did not go to waste. -#}
    cast(sum(used_slot_ms - borrowed_slot_ms + lent_slot_ms) filter (where {{ among }}) as double)
    / nullif(sum(baseline_slot_ms + autoscaled_slot_ms) filter (where {{ among }}), 0)
{%- endmacro %}


{% macro days_between(first, last) -%}
    div({{ slotbook.millis_between('cast(%s as timestamp)' % first, 'cast(%s as timestamp)' % last) }}, 86400000)
{%- endmacro %}


{% macro millis_between(first, last) -%}
    (unix_millis({{ last }}) - unix_millis({{ first }}))
{%- endmacro %}


{% macro hours_of(period_start, period_end) -%}
    explode(transform(
        {{ slotbook.series(
            'div(unix_millis(' ~ period_start ~ '), 3600000)', 'div(unix_millis(' ~ period_end ~ ') - 1, 3600000)'
        ) }},
        {{ slotbook.each('hour_number') }} timestamp_millis(hour_number * 3600000)
    ))
{%- endmacro %}


{% macro join_adjacent_periods(periods) -%}
    {%- set alike = 'region, admin_project_id, reservation_id, edition, hour_start, baseline_slots, is_standby, may_borrow' -%}
    select
        {{ alike }},
        min(period_start) as period_start,
        max(period_end) as period_end,
        cast(sum(autoscaled_slot_ms) as bigint) as autoscaled_slot_ms,
        cast(sum(borrowed_slot_ms) as bigint) as borrowed_slot_ms,
        cast(sum(lent_slot_ms) as bigint) as lent_slot_ms,
        min(has_seconds) as has_seconds
    from (
        select
            *,
            -- The time left out so far, which stays the same until the next gap.
            unix_millis(period_end) - sum({{ slotbook.millis_between('period_start', 'period_end') }})
                over (partition by {{ alike }} order by period_start rows unbounded preceding) as skipped_ms
        from {{ periods }}
    ) as numbered
    group by {{ alike }}, skipped_ms
{%- endmacro %}
