{% test has_one_state_at_a_time(model, key) %}
    select *
    from {{ model }}
    qualify
        valid_from > valid_to
        or valid_to != coalesce(
            lead(valid_from) over (partition by {{ key }} order by valid_from, valid_to), {{ slotbook.end_of_time() }}
        )
{% endtest %}
