{% test covers_all_time_once(model, key) %}
    select *
    from {{ model }}
    qualify
        valid_from >= valid_to
        or valid_from != coalesce(
            lag(valid_to) over (partition by {{ key }} order by valid_from), {{ slotbook.beginning_of_time() }}
        )
        or valid_to != coalesce(
            lead(valid_from) over (partition by {{ key }} order by valid_from), {{ slotbook.end_of_time() }}
        )
{% endtest %}
